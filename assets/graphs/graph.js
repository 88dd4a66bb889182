// Draw figures, with the shared marks (start, goal, route) laid over every picture of states.
//
// This calls Plotly itself. dcc.Graph redraws from its own copy of the layout after a rotation,
// which snaps the camera back, and it sends every hover through Dash's store.
import { emit, on } from "../runtime/events.js";
import { h, useEffect, useLive, useRef } from "../runtime/react.js";
import { withCamera } from "./camera.js";
import { ColourBar } from "./colour-bar.js";
import { withLargeType } from "./large-type.js";
import { drawMarks } from "./map-overlay.js";
import { drawOverlay, underOverlay } from "./shape-overlay.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };
const RULES = "rgb(1, 2, 3)"; // stands for the card's colour: see style.css
const figures = new Map(); // graph id → the figure without marks
const marks = new Map(); // group → marks, as made by components/figures/marks.py
const sizes = new WeakMap(); // element → its size, since asking would lay the page out before each map
const dirty = new Set();
let [scheduled, yielded] = [false, false];

/**
 * The element that Plotly draws a graph in.
 * @type {(id: string) => any}
 */
export const plot = (id) => document.getElementById(id)?.firstElementChild;

function heatmap(id) {
  const { data, layout } = figures.get(id) ?? {};
  return layout?.meta?.picture === "map" && data[0].colorbar && data[0].showscale !== false ? data[0] : null;
}

/** A figure's marks that have this part: `places` for maps, or a `trace` for embeddings. */
export function marksWith(part, { meta }) {
  const shown = meta?.marks ? [...marks.keys()].sort().flatMap((name) => marks.get(name)) : (meta?.pinned ?? []);
  return shown.filter((mark) => mark[part]);
}

// Marks lie over a picture, so new ones need no slow redraw of it.
function overlay(id) {
  const { layout } = figures.get(id);
  if (layout.meta?.picture === "shape") drawOverlay(plot(id), marksWith("trace", layout));
  else drawMarks(plot(id), marksWith("places", layout));
}

// Plotly's colour bar and its gaps between cells each take as long as the rest of a map. On the
// page, assets/graphs/colour-bar.js draws the one, and the other is ruled over the cells.
// The image of the nodes' names gives way to node-names.js.
function lighten(id, { data, layout }) {
  const [cells, ...others] = data;
  if (layout.meta?.picture !== "map") return { data, layout };
  const { rows = 1, cols = 1 } = layout.meta;
  const between = (count, line) => Array.from({ length: count - 1 }, (_, index) => line(index + 0.5)).join("");
  const path = between(cols, (x) => `M${x},-0.5V${rows - 0.5}`) + between(rows, (y) => `M-0.5,${y}H${cols - 0.5}`);
  const rules = cells.xgap && path ? [{ type: "path", path, line: { width: 1, color: RULES } }] : [];
  const plain = { ...cells, xgap: 0, ygap: 0, ...(heatmap(id) && { showscale: false }) };
  const images = layout.images.slice(0, 1);
  return { data: [plain, ...others], layout: { ...layout, images, shapes: [...rules, ...(layout.shapes ?? [])] } };
}

function draw(id) {
  const box = document.getElementById(id);
  const { width, height } = (box && sizes.get(box)) ?? {};
  dirty.delete(id);
  if (!box || !width || !height || !figures.has(id)) return; // it is drawn when it comes into sight
  const source = figures.get(id);
  const isShape = source.layout.meta?.picture === "shape";
  const usual = isShape
    ? underOverlay({ data: source.data, layout: withCamera(source.layout, plot(id)) })
    : lighten(id, source);
  const { data, layout } = withLargeType(usual, box);
  // Plotly writes into the layout that it is given.
  Plotly.react(plot(id), data, { ...structuredClone(layout), width, height }, CONFIG);
  overlay(id);
  emit("drawn", id);
}

function flush() {
  scheduled = false;
  // Scenes are slow to draw, so they let flat pictures reach the screen first, unless they
  // have done so already.
  const flat = [...dirty].filter((id) => !figures.get(id)?.layout.scene);
  yielded = !yielded && flat.length > 0 && flat.length < dirty.size;
  if (window.Plotly) (yielded ? flat : [...dirty]).forEach(draw);
  if (dirty.size) schedule();
}

function schedule() {
  if (!scheduled) requestAnimationFrame(flush);
  scheduled = true;
}

function touch(id) {
  dirty.add(id);
  schedule();
}

export function show(id, next) {
  figures.set(id, next);
  touch(id);
  if (!heatmap(id)) return;
  emit("status");
  // A map is drawn while the browser would otherwise be waiting for its next frame.
  if (window.Plotly) queueMicrotask(() => dirty.has(id) && draw(id));
}

export function Graph({ id }) {
  const box = useRef();
  useEffect(() => {
    const canvas = box.current.firstElementChild;
    const observer = new ResizeObserver(([{ target }]) => {
      sizes.set(target, { width: target.clientWidth, height: target.clientHeight });
      touch(id);
    });
    observer.observe(box.current);
    // A browser keeps only a few WebGL scenes, so each is given back.
    return () => (observer.disconnect(), window.Plotly?.purge(canvas));
  }, [id]);
  const scaled = useLive(() => heatmap(id));
  return h("div", { id, ref: box, key: id }, h("div"), scaled && h(ColourBar, scaled));
}

export const figure = (id) => figures.get(id);
export const settled = () =>
  !dirty.size && [...figures.keys()].every((id) => plot(id)?.data || !plot(id)?.offsetParent);

export function setMarks(group, next) {
  if (JSON.stringify(marks.get(group) ?? []) === JSON.stringify(next)) return;
  marks.set(group, next);
  for (const [id, { layout }] of figures) if (layout.meta?.marks && plot(id)?.data && !dirty.has(id)) overlay(id);
}

on("page", () => [figures, marks, dirty].forEach((all) => all.clear()));
