// A map, shape, atlas or matrix for print. The server draws it again with Matplotlib: see
// components/pages/export/figures.py.
import { withCamera } from "../graphs/camera.js";
import { statesTrace } from "../graphs/dots.js";
import * as graphs from "../graphs/graph.js";
import { plain } from "../graphs/labels.js";
import { on } from "../runtime/events.js";
import * as panels from "../runtime/panels.js";
import { fetchFile } from "./downloads.js";

const makers = new Map(); // graph id → the panel that last drew it

/** @param {string} id Whether the server can draw this graph again. */
export function isPrinted(id) {
  const { picture, printed = Boolean(picture) } = graphs.figure(id)?.layout.meta ?? {};
  return printed;
}

function onMap({ layout }) {
  const marks = graphs.marksWith("places", layout).filter(({ kind }) => kind !== "dot");
  return { marks: marks.map(({ kind, states, colour }) => ({ states, colour, line: kind === "line" })) };
}

function onShape({ data, layout }, plot) {
  const marks = graphs.marksWith("trace", layout).map(({ states, trace: { line, marker, text = [] } }) => ({
    states,
    colour: (marker ?? line).color,
    line: !marker,
    texts: text.map(plain),
  }));
  const { x, y, z } = statesTrace(data);
  return { marks, points: z ? [x, y, z] : [x, y], camera: withCamera(layout, plot).scene?.camera };
}

/** Resolves to a blob of the graph `id`, as it is on screen now. */
export function toFile(id, format, about, job) {
  const [figure, panel] = [graphs.figure(id), makers.get(id)];
  const shown = { map: onMap, shape: onShape }[figure.layout.meta.picture]?.(figure, graphs.plot(id));
  const content = { ...about, ...shown, graph: id, panel, payload: panels.get(panel)?.payload };
  return fetchFile({ file: "figure", format, content }, job);
}

on("reply", ({ name, updates = [] }) => {
  for (const update of updates) if (update.kind === "Plot") makers.set(update.id, name);
});
