// What lies over a shape, as an SVG: the marks, the state numbers and the dot under the pointer.
//
// In a 3D scene the sheet would hide them, and the stylesheet could not reach their text.
import { dotAt, projectDots, statesTrace } from "./dots.js";
import { element, labelPlacer, plain } from "./labels.js";

/** @typedef {{states: number[], trace: Record<string, any>}} Mark See components/figures/marks.py. */

const MARK_RADIUS = 7; // px
const FEW = 30; // dots, which labels can all keep clear of
const [NUMBER_GAPS, MARK_GAPS] = [[1], [3, 12, 24]]; // px between a dot and its label
/** @type {WeakMap<object, {svg: SVGElement, marks: Mark[], pointer?: PointerEvent | null}>} */
const overlays = new WeakMap();
const followed = new WeakSet(); // scenes

const circle = ({ x, y, radius }, look) => element("circle", { cx: x, cy: y, r: radius, ...look });
const label = (box, text, look) => (box ? element("text", { x: box.x, y: box.y, ...look }, text) : []);

/** @type {(mark: Mark, dots: Map<number, import("./dots.js").Dot>) => SVGElement[]} */
function lines({ states, trace: { line } }, dots) {
  const ends = states.slice(1).map((state, index) => [dots.get(states[index]), dots.get(state)]);
  const d = ends.map(([a, b]) => (a && b ? `M${a.x} ${a.y}L${b.x} ${b.y}` : "")).join("");
  return [
    element("path", { d, class: "casing", "stroke-width": line.width / 2 + 3 }),
    element("path", { d, stroke: line.color, "stroke-width": line.width / 2 + 0.5 }),
  ];
}

function tooltip(plot, pointer, fontSize) {
  const dot = pointer && dotAt(plot, pointer);
  plot.classList.toggle("pointing", Boolean(dot));
  if (!dot) return [];
  const ring = { ...dot, radius: Math.max(dot.radius, MARK_RADIUS) + 2 };
  const text = plain(statesTrace(plot.data).hovertext[dot.index]);
  const tip = Object.assign(document.createElement("span"), { textContent: text });
  const y = dot.y > 4 * fontSize ? dot.y - ring.radius - 2.2 * fontSize : dot.y + ring.radius + 4;
  // It slides along its dot, so that it stays inside the plot.
  tip.style.setProperty("--at", `${(100 * dot.x) / plot.clientWidth}%`);
  const row = element("foreignObject", { y, width: "100%", height: 2 * fontSize });
  row.append(tip);
  return [circle(ring, { class: "ring" }), row];
}

function paint(plot) {
  const overlay = overlays.get(plot);
  if (!overlay || plot.layout?.meta?.picture !== "shape") return overlay?.svg.replaceChildren();
  const { svg, marks, pointer } = overlay;
  const { text: numbers } = statesTrace(plot.data);
  const wanted = numbers ? undefined : new Set(marks.flatMap(({ states }) => states));
  const dots = new Map(projectDots(plot, wanted).map((dot) => [dot.state, dot]));
  const having = (mode) => marks.filter(({ trace }) => trace.mode.includes(mode));
  const marked = having("markers").flatMap(({ states, trace }) =>
    states.flatMap((state, index) => {
      const dot = dots.get(state);
      return dot ? { ...dot, radius: MARK_RADIUS, trace, text: plain(trace.text[index]) } : [];
    }),
  );
  const style = getComputedStyle(svg);
  const place = labelPlacer(plot._fullLayout, style, [...marked, ...(dots.size <= FEW ? dots.values() : [])]);
  const names = marked
    .filter(({ text }) => text)
    .flatMap((dot) => label(place(dot, dot.text, dot.trace.textposition, MARK_GAPS), dot.text, { class: "name" }));
  // Where there is no room for every number, those nearest the camera have it.
  const numbered = (numbers ? [...dots.values()] : []).flatMap((dot) => {
    const shown = marked.find(({ state }) => state === dot.state) ?? { ...dot, text: "" };
    const text = plain(numbers[dot.index]);
    if (shown.text === text) return [];
    return label(place(shown, text, "top right", NUMBER_GAPS), text, { class: "number" });
  });
  svg.replaceChildren(
    ...having("lines").flatMap((mark) => lines(mark, dots)),
    ...numbered,
    ...marked.map((dot) => circle(dot, { class: "mark", fill: dot.trace.marker.color, "data-state": dot.state })),
    ...names,
    ...tooltip(plot, pointer, parseFloat(style.fontSize)),
  );
}

/**
 * A shape's figure without what the overlay draws for it.
 * @param {{data: any[], layout: Record<string, any>}} figure
 */
export function underOverlay({ data, layout }) {
  const bare = (trace) => (trace.name === "states" ? { ...trace, mode: "markers" } : trace);
  const scene = layout.scene && { scene: { ...layout.scene, hovermode: false } };
  return { data: data.map(bare), layout: { ...layout, ...scene, hovermode: false } };
}

/**
 * Draw over a shape that Plotly has just drawn, and keep up with its camera.
 * @param {any} plot
 * @param {Mark[]} marks
 */
export function drawOverlay(plot, marks) {
  if (!overlays.has(plot)) {
    overlays.set(plot, { svg: plot.appendChild(element("svg", { class: "shape-overlay" })), marks });
    const point = (pointer) => (Object.assign(overlays.get(plot) ?? {}, { pointer }), paint(plot));
    plot.addEventListener("pointermove", (event) => point(event.buttons ? null : event));
    plot.addEventListener("pointerleave", () => point(null));
  }
  Object.assign(overlays.get(plot) ?? {}, { marks });
  const scene = plot._fullLayout?.scene?._scene?.glplot;
  if (scene && !followed.has(scene)) {
    const { onrender } = scene;
    scene.onrender = () => (onrender(), paint(plot));
    followed.add(scene);
  }
  paint(plot);
}
