// Draw and erase walls on any map, by pointer or keyboard, while a click sets walls.
//
// Changed cells are shown at once on a layer of "wet paint", which goes when the map has caught up.
import { cellAt } from "../graphs/cells.js";
import { on } from "../runtime/events.js";
import * as view from "../runtime/view.js";
import * as grid from "./grid.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const DRYING = 250; // ms from a map's reply until its picture is surely on screen
const wet = new Set();
const voice = Object.assign(document.createElement("p"), { className: "unseen", ariaLive: "polite" });
let stroke = null;
let cursor = [0, 0];
let drying;

export const offered = () => Boolean(document.querySelector('[data-control="click"]'));
export const drawing = () => offered() && view.get("click") === "wall";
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

function show() {
  for (const layer of document.querySelectorAll(".wet-paint")) layer.remove();
  const [[rows, cols], walls] = [sides(), grid.walls()];
  const square = (state) => `M${state % cols} ${Math.floor(state / cols)}h1v1h-1z`;
  const path = (name, states) => `<path class="${name}" d="${states.map(square).join("")}"/>`;
  const cells = ["floor", "wall"].map((name, solid) =>
    path(
      name,
      [...wet].filter((s) => +walls.has(s) === solid),
    ),
  );
  for (const plot of maps()) {
    const focused = frame(plot).matches(":focus-visible");
    if (!wet.size && !focused) continue;
    const [inner, outer] = [area(plot), frame(plot).getBoundingClientRect()];
    const place = `left:${inner.left - outer.left}px;top:${inner.top - outer.top}px`;
    const size = `width="${inner.width}" height="${inner.height}" viewBox="0 0 ${cols} ${rows}"`;
    const marker = focused ? ["halo", "cursor"].map((name) => path(name, [cursor[0] * cols + cursor[1]])) : [];
    const layer = `<svg class="wet-paint" style="${place}" ${size}>${[...cells, ...marker].join("")}</svg>`;
    frame(plot).insertAdjacentHTML("beforeend", layer);
  }
}

function dry() {
  clearTimeout(drying);
  const waiting = (plot) => ["asking", "pending"].includes(plot.closest("[data-panel]")?.dataset.state);
  if (wet.size && !stroke && !maps().some(waiting)) drying = setTimeout(() => (wet.clear(), show()), DRYING);
}

function paint(cells, solid, options) {
  const before = grid.walls();
  grid.paint(cells, solid, options);
  const after = grid.walls();
  for (const state of cells) if (before.has(state) !== after.has(state)) wet.add(state);
  show();
  dry();
}

const toggle = (state) => paint([state], !grid.walls().has(state));

// The cells between two places, side to side: the agent could slip through a diagonal step.
function* between(from, to) {
  const at = from.map(Math.floor);
  const left = (axis) => Math.floor(to[axis]) - at[axis];
  const crossing = (axis) => (left(axis) ? (at[axis] + (left(axis) > 0) - from[axis]) / (to[axis] - from[axis]) : 2);
  yield [...at];
  while (left(0) || left(1)) {
    const axis = crossing(0) < crossing(1) ? 0 : 1;
    at[axis] += Math.sign(left(axis));
    yield [...at];
  }
}

function extend(event) {
  if (event.pointerId !== stroke?.pointer) return;
  const [[rows, cols], box] = [sides(), area(stroke.plot)];
  /** @type {number[][]} */
  const cells = [];
  if (!box.width) return;
  for (const { clientX, clientY } of [...(event.getCoalescedEvents?.() ?? []), event]) {
    const to = [((clientY - box.top) / box.height) * rows, ((clientX - box.left) / box.width) * cols];
    cells.push(...between(stroke.at ?? to, to));
    stroke.at = to;
  }
  const inside = cells.filter(([row, col]) => row >= 0 && row < rows && col >= 0 && col < cols);
  paint(
    inside.map(([row, col]) => row * cols + col),
    stroke.solid,
    { continuous: true },
  );
}

function begin(event) {
  const plot = event.target.closest?.(".js-plotly-plot");
  const state = event.button === 0 && event.isPrimary && paintable(plot) ? cellAt(plot, event) : null;
  if (state === null) return;
  stroke = { plot, pointer: event.pointerId, solid: !grid.walls().has(state) };
  document.documentElement.classList.add("stroking");
  extend(event);
}

function end({ pointerId }) {
  if (pointerId !== stroke?.pointer) return;
  stroke = null;
  document.documentElement.classList.remove("stroking");
  dry();
}

function press(event) {
  const plot = event.target.matches?.(".graph") && event.target.querySelector(".js-plotly-plot");
  if (!paintable(plot) || !(event.key in ARROWS || [" ", "Enter"].includes(event.key))) return;
  event.preventDefault();
  const step = ARROWS[event.key] ?? [0, 0];
  cursor = sides().map((side, axis) => Math.max(0, Math.min(cursor[axis] + step[axis], side - 1)));
  const state = cursor[0] * sides()[1] + cursor[1];
  if (event.key in ARROWS) show();
  else toggle(state);
  const role = ["start", "goal"].find((key) => grid.states(key).includes(state));
  const what = role ?? (grid.walls().has(state) ? "wall" : "floor");
  voice.textContent = `Row ${cursor[0]}, column ${cursor[1]}: ${what}`;
}

function follow() {
  for (const map of document.querySelectorAll(".graph.map")) {
    const takes = drawing() && /** @type {any} */ (map.querySelector(".js-plotly-plot"))?.layout?.meta?.click == null;
    map.classList.toggle("paintable", takes);
    if (takes) map.tabIndex = 0;
    else map.removeAttribute("tabindex");
  }
  cursor = sides().map((side, axis) => Math.min(cursor[axis], side - 1));
  dry();
}

document.body.prepend(voice);
document.addEventListener("pointerdown", begin, true);
document.addEventListener("pointermove", extend, true);
// Last of all listeners, so that a stroke is still under way when picking.js reports its click.
window.addEventListener("pointerup", end);
window.addEventListener("pointercancel", end);
on("wall", (detail) => stroke || toggle(detail));
document.addEventListener("keydown", press);
for (const name of ["focusin", "focusout"]) document.addEventListener(name, () => setTimeout(show));
on("view", () => (follow(), show()));
on(["status", "drawn"], follow);
