// Turn a click on a graph into a change of the view.
import * as painting from "../editor/painting.js";
import { emit, on } from "../runtime/events.js";
import { schema } from "../runtime/site.js";
import * as view from "../runtime/view.js";
import * as world from "../runtime/world.js";
import { cellAt } from "./cells.js";
import { dotAt } from "./dots.js";
import * as graphs from "./graph.js";

const STILL = 5; // px that a press may move, and still be a click and not a drag
const charts = new WeakSet(); // the plots whose clicks are heard
/** @type {{plot: any, event: PointerEvent} | null} */
let press = null;

// A full route stays as it is, and its reading says why.
function toggleWaypoint(state) {
  const via = world.states("via");
  if (via.includes(state)) view.set({ via: via.filter((other) => other !== state) });
  else if (via.length < schema.via.most) view.set({ via: [...via, state] });
}

// A figure may name the key that a click sets. Otherwise the page's switch says what it does.
function pickState(plot, event) {
  const { click } = plot.layout?.meta ?? {};
  const state = cellAt(plot, event) ?? dotAt(plot, event)?.state;
  if (state === undefined || click === false) return;
  if (!click && painting.drawing()) return emit("paint", state);
  if (!world.has(state)) return;
  const key = click ?? (painting.offered() && view.get("click") !== "wall" ? view.get("click") : "start");
  if (key === "via" && !click) toggleWaypoint(state);
  else view.set({ [key]: state });
}

// A chart's trace may list, in its meta, keys that its customdata holds, and a page to open with them.
function pickPoint({ points: [point], event }) {
  const { sets, page } = point.data.meta ?? {};
  if (!sets || event.button) return;
  const values = [point.customdata ?? point.data.customdata[point.pointNumber]].flat();
  const changes = Object.fromEntries(sets.map((key, index) => [key, `${values[index]}`]));
  view.set(changes, { page });
}

/** @param {PointerEvent} event */
function begin(event) {
  const plot = /** @type {Element} */ (event.target).closest(".js-plotly-plot");
  press = plot && event.button === 0 && event.isPrimary ? { plot, event } : null;
}

/** @param {PointerEvent} event */
function move({ clientX, clientY }) {
  if (press && Math.hypot(clientX - press.event.clientX, clientY - press.event.clientY) > STILL) press = null;
}

function end() {
  if (press) pickState(press.plot, press.event);
  press = null;
}

document.addEventListener("pointerdown", begin, true);
document.addEventListener("pointermove", move, true);
document.addEventListener("pointerup", end, true);
on("drawn", (id) => {
  const plot = graphs.plot(id);
  if (!charts.has(plot)) plot.on("plotly_click", pickPoint);
  charts.add(plot);
});
