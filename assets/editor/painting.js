// Paint and erase with the chosen brush on any map of the grid, by pointer or keyboard.
//
// Changes are shown at once on a preview layer, which goes when the map has caught up.
import { on } from "../runtime/events.js";
import * as view from "../runtime/view.js";
import * as world from "../runtime/world.js";
import { brush, BRUSHES } from "./brushes.js";
import { along, distance, tiling } from "./tiling.js";

/** @import { Brush, Target } from "./brushes.js" */

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LINGER = 250; // ms from a map's reply until its picture is surely on screen
const STEP = 0.1; // cells between the points that a stroke is cut into
/** @type {Map<string, {tool: Brush, target: Target}>} What the maps do not show yet. */
const recent = new Map();
const voice = Object.assign(document.createElement("p"), { className: "unseen", ariaLive: "polite" });
let stroke = null;
let cursor = [0, 0];
let anchor = null; // the first of a side's two cells, once the keyboard has chosen it
let clearing;

export const offered = () => Boolean(document.querySelector('[data-control="click"]'));
export const drawing = () => offered() && world.isGrid() && view.get("click") === "wall";
const sides = () => ["rows", "cols"].map((key) => +view.get(key));
const area = (plot) => plot.querySelector(".nsewdrag").getBoundingClientRect();
const frame = (plot) => plot.closest(".graph");

// A map that gives clicks a meaning of its own, or is of an earlier size, takes no paint.
function paintable(plot) {
  const { picture, click, rows, cols } = plot?.layout?.meta ?? {};
  const fits = `${[rows, cols]}` === `${sides()}` && plot.querySelector(".nsewdrag");
  return picture === "map" && click == null && fits && drawing();
}

const maps = () => [...document.querySelectorAll(".graph .js-plotly-plot")].filter(paintable);

/** @param {Target} target An SVG path round a cell, or along a side. */
function shape([cell, beyond]) {
  const { outline, centre } = tiling();
  const corners = outline(cell).filter((corner) => !beyond || distance(corner, centre(beyond)) < 1);
  return `M${corners.join("L")}z`;
}

function show() {
  for (const layer of document.querySelectorAll(".paint-preview")) layer.remove();
  const path = (name, targets) => `<path class="${name}" d="${targets.map(shape).join("")}"/>`;
  const strokes = Object.entries(BRUSHES).flatMap(([name, tool]) => {
    const targets = [...recent.values()].filter((each) => each.tool === tool).map(({ target }) => target);
    if (!targets.length) return [];
    const painted = tool.painted();
    const erased = targets.filter((target) => !painted(target));
    return [path(`${name} erased`, erased), path(name, targets.filter(painted))];
  });
  const { width, height } = tiling();
  for (const plot of maps()) {
    const focused = frame(plot).matches(":focus-visible");
    if (!recent.size && !focused) continue;
    const [inner, outer] = [area(plot), frame(plot).getBoundingClientRect()];
    const place = `left:${inner.left - outer.left}px;top:${inner.top - outer.top}px`;
    const size = `width="${inner.width}" height="${inner.height}" viewBox="0 0 ${width} ${height}"`;
    const chosen = [cursor, anchor].filter(Boolean).map((cell) => [cell]);
    const marker = focused ? ["halo", "cursor"].map((name) => path(name, chosen)) : [];
    const layer = `<svg class="paint-preview" style="${place}" ${size}>${[...strokes, ...marker].join("")}</svg>`;
    frame(plot).insertAdjacentHTML("beforeend", layer);
  }
}

function clearWhenDrawn() {
  clearTimeout(clearing);
  const waiting = (plot) => ["asking", "pending"].includes(plot.closest("[data-panel]")?.dataset.state);
  if (recent.size && !stroke && !maps().some(waiting)) clearing = setTimeout(() => (recent.clear(), show()), LINGER);
}

/** @type {(targets: Target[], paints: boolean, options?: object) => void} */
function apply(targets, paints, options) {
  const tool = brush();
  const before = tool.painted();
  view.set(tool.changes(targets, paints), { ...options, whole: true });
  const after = tool.painted();
  for (const target of targets) if (before(target) !== after(target)) recent.set(`${target}`, { tool, target });
  show();
  clearWhenDrawn();
}

/** @param {Target} target */
const toggle = (target) => apply([target], !brush().painted()(target));

function pointAt(plot, { clientX, clientY }) {
  const [{ width, height }, box] = [tiling(), area(plot)];
  return [((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height];
}

// The first target of a stroke decides whether it paints or erases.
function extend(event) {
  if (event.pointerId !== stroke?.pointer || !area(stroke.plot).width) return;
  const points = [stroke.at];
  for (const to of [...(event.getCoalescedEvents?.() ?? []), event].map((each) => pointAt(stroke.plot, each))) {
    const count = Math.ceil(distance(stroke.at, to) / STEP);
    for (let done = 1; done <= count; done++) points.push(along(stroke.at, to, done / count));
    stroke.at = to;
  }
  const targets = brush().along(points);
  if (!targets.length) return;
  stroke.paints ??= !brush().painted()(targets[0]);
  apply(targets, stroke.paints, { continuous: true });
}

function begin(event) {
  const plot = event.target.closest?.(".js-plotly-plot");
  if (event.button !== 0 || !event.isPrimary || !paintable(plot)) return;
  const [{ inside, nearestSide }, at] = [tiling(), pointAt(plot, event)];
  if (!inside(nearestSide(at)[0])) return;
  stroke = { plot, pointer: event.pointerId, at };
  document.documentElement.classList.add("stroking");
  extend(event);
}

function end({ pointerId, type }) {
  if (pointerId !== stroke?.pointer) return;
  // A click that has touched no side means the nearest one.
  const side = tiling().nearestSide(stroke.at);
  if (type === "pointerup" && stroke.paints === undefined && tiling().isSide(side)) toggle(side);
  stroke = null;
  document.documentElement.classList.remove("stroking");
  clearWhenDrawn();
}

/** Paint at the keyboard's cursor, and say what is there now. A side takes two presses. */
function mark() {
  const tool = brush();
  const target = tool.cells === 1 ? [cursor] : [anchor, cursor];
  if (tool.cells === 2 && !(anchor && tiling().isSide(target))) {
    anchor = cursor;
    return "chosen. Now choose a cell beside it";
  }
  anchor = null;
  toggle(target);
  return tool.cells === 1 ? contents() : `${tool.name} ${tool.painted()(target) ? "drawn" : "erased"}`;
}

function contents() {
  const role = ["start", "goal"].find((key) => world.states(key).includes(tiling().state(cursor)));
  return role ?? [BRUSHES.wall, BRUSHES.mud].find((tool) => tool.painted()([cursor]))?.name ?? "floor";
}

function press(event) {
  const plot = event.target.matches?.(".graph") && event.target.querySelector(".js-plotly-plot");
  if (!paintable(plot) || !(event.key in ARROWS || [" ", "Enter"].includes(event.key))) return;
  event.preventDefault();
  const step = ARROWS[event.key] ?? [0, 0];
  cursor = sides().map((side, axis) => Math.max(0, Math.min(cursor[axis] + step[axis], side - 1)));
  voice.textContent = `Row ${cursor[0]}, column ${cursor[1]}: ${event.key in ARROWS ? contents() : mark()}`;
  show();
}

function follow() {
  for (const map of document.querySelectorAll(".graph.map")) {
    const takes = drawing() && /** @type {any} */ (map.querySelector(".js-plotly-plot"))?.layout?.meta?.click == null;
    map.classList.toggle("paintable", takes);
    if (takes) map.tabIndex = 0;
    else map.removeAttribute("tabindex");
  }
  cursor = sides().map((side, axis) => Math.min(cursor[axis], side - 1));
  clearWhenDrawn();
}

document.body.prepend(voice);
document.addEventListener("pointerdown", begin, true);
document.addEventListener("pointermove", extend, true);
// Last of all listeners, so that a stroke is still under way when picking.js reports its click.
window.addEventListener("pointerup", end);
window.addEventListener("pointercancel", end);
on("paint", (state) => {
  if (!stroke && brush().cells === 1) toggle([[Math.floor(state / sides()[1]), state % sides()[1]]]);
});
document.addEventListener("keydown", press);
for (const name of ["focusin", "focusout"]) document.addEventListener(name, () => setTimeout(show));
on("view", () => ((anchor = null), follow(), show()));
on(["status", "drawn"], follow);
