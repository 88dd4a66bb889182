// What lies over a map, as an SVG: the start, the route and the nodes' names.
//
// As Plotly's shapes they would add a quarter to a map's time, and each new route would redraw it.
import { statesTrace } from "./dots.js";
import { element } from "./labels.js";
import { nameNodes } from "./node-names.js";

/**
 * See components/figures/marks.py.
 * @typedef {{kind: "line" | "state" | "dot", states: number[], places: number[][], colour: string}} Mark
 */

const RING = 2.5; // px from a node to the middle of its ring

/** @type {(place: number[], radius: string, colour: string) => SVGElement} */
const dot = ([cx, cy], r, fill) => element("circle", { class: "mark", cx, cy, r, fill });
const line = (points, stroke, kind) => element("polyline", { class: kind, points: points.join(" "), stroke });

/** A line that breaks off wherever it would cover a cell's label. */
function route(points, colour, labels) {
  const holes = labels.map(([[left, top], [right, bottom]]) => `M${left} ${top}H${right}V${bottom}H${left}z`);
  const clip = `clip-path: path(evenodd, "M0 0H9999V9999H0z${holes.join("")}") view-box`;
  const group = element("g", holes.length ? { style: clip } : {});
  group.append(line(points, "#fff", "route-casing"), line(points, colour, "route"));
  return [group, dot(points.at(-1), "0.36em", colour)];
}

/** @param {number[]} place */
function badge([cx, cy], fill, state) {
  const rx = `${Math.max(0.86, 0.18 + 0.33 * `${state}`.length)}em`;
  const oval = element("ellipse", { class: "mark", cx, cy, rx, ry: "0.86em", fill });
  return [oval, element("text", { class: "badge", x: cx, y: cy }, state)];
}

/** @param {number[]} place */
function ring([cx, cy], stroke, r) {
  const look = { cx, cy, r, fill: "none" };
  return [element("circle", { ...look, class: "node-casing" }), element("circle", { ...look, class: "node", stroke })];
}

/**
 * Draw over a figure that Plotly has drawn, if it is a map.
 * @param {any} plot
 * @param {Mark[]} marks
 */
export function drawMarks(plot, marks) {
  for (const old of plot.querySelectorAll(":scope > .map-overlay")) old.remove();
  const { meta } = plot.layout;
  if (meta?.picture !== "map") return;
  const { xaxis, yaxis } = plot._fullLayout;
  /** @type {(place: number[]) => number[]} */
  const project = ([x, y]) => [xaxis._offset + xaxis.d2p(x), yaxis._offset + yaxis.d2p(y)];
  const unit = xaxis.d2p(1) - xaxis.d2p(0);
  const radius = meta.cells === "nodes" && statesTrace(plot.data).meta.radius * unit;
  const { size, texts = [] } = meta.labels ?? {};
  const labels = texts.map(([x, y, length]) => [
    project([x - 0.3 * length * size, y - 0.85 * size]),
    project([x + 0.3 * length * size, y + 0.15 * size]),
  ]);

  const [under, over] = [0, 1].map(() => element("svg", { class: "map-overlay" }));
  for (const { kind, states, places, colour } of marks) {
    const points = places.map(project);
    if (kind === "dot") over.append(dot(points[0], "0.45em", colour));
    else if (kind === "state")
      over.append(...(radius ? ring(points[0], colour, radius + RING) : badge(points[0], colour, states[0])));
    // Among nodes a route is a band under the picture, where it hides neither values nor arrows.
    else if (radius) under.append(line(points, colour, "band"));
    else over.append(...route(points, colour, labels));
  }
  plot.prepend(under);
  plot.append(over);
  const ringed = marks.flatMap(({ kind, states }) => (kind === "state" ? states : []));
  if (radius) nameNodes(plot, { project, unit, ringed });
}
