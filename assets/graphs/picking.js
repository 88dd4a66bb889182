// Turn a click on a graph into a change of the view.
//
// Plotly reports a held 3D point many times, and the start of a rotation as a click. So this file
// only notes the point that Plotly finds, and acts when the pointer comes up without having moved.
import * as grid from "../editor/grid.js";
import * as painting from "../editor/painting.js";
import { emit } from "../runtime/events.js";
import * as view from "../runtime/view.js";
import { cellAt } from "./cells.js";

const STILL = 5; // px
const pointed = new WeakMap(); // plot → the point under the pointer
let press = null;

// What a click on a state does is up to the figure, or else to the page's switch.
function pick(state, key = painting.offered() ? view.get("click") : "start") {
  if (key === "wall") return emit("wall", state);
  if (state >= grid.size() || grid.walls().has(state)) return;
  if (key !== "via") return view.set({ [key]: state });
  const via = grid.states("via");
  view.set({ via: via.includes(state) ? via.filter((s) => s !== state) : [...via, state] });
}

function act(plot, event) {
  const { picture, click } = plot.layout?.meta ?? {};
  const point = pointed.get(plot);
  if (picture) {
    const state = picture === "map" ? cellAt(plot, event) : point?.customdata;
    if (Number.isInteger(state) && click !== false) pick(state, click ?? undefined);
  } else if (point?.data.meta?.sets) {
    // A trace's meta may list keys that its customdata holds, and a page to open with them.
    const { sets, page } = point.data.meta;
    const changes = Object.fromEntries(sets.map((key, i) => [key, `${[point.customdata].flat()[i]}`]));
    if (page === undefined) view.set(changes);
    else view.go(page, { ...view.query(), ...changes });
  }
}

function watch({ target }) {
  const plot = target.closest?.(".js-plotly-plot");
  if (!plot?.on || pointed.has(plot)) return plot;
  const note = ({ points: [point] }) =>
    pointed.set(plot, { ...point, customdata: point.customdata ?? point.data.customdata?.[point.pointNumber] });
  pointed.set(plot, null);
  plot.on("plotly_hover", note);
  plot.on("plotly_click", note);
  plot.on("plotly_unhover", () => press || pointed.set(plot, null));
  return plot;
}

function release(event) {
  const { plot, clientX, clientY } = press ?? {};
  const still = plot && Math.hypot(event.clientX - clientX, event.clientY - clientY) <= STILL;
  if (!still) return void (press = null);
  // A scene finds the point under a quick tap only on its next frames.
  const frames = plot.layout.meta?.picture === "map" ? 0 : 3;
  const wait = (left) => (left ? requestAnimationFrame(() => wait(left - 1)) : (act(plot, event), (press = null)));
  wait(frames);
}

document.addEventListener("pointermove", watch, true);
document.addEventListener("pointerup", release, true);
document.addEventListener(
  "pointerdown",
  (event) => {
    const plot = watch(event);
    press = plot && event.button === 0 ? { plot, clientX: event.clientX, clientY: event.clientY } : null;
  },
  true,
);
