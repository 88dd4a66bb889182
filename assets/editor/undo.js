// Undo and redo for the world. Every change of it is a step, whether it came from a stroke, a
// slider, a preset, a file or a link, so no drawing is lost while the page is open.
import { emit, on } from "../runtime/events.js";
import * as view from "../runtime/view.js";
import * as grid from "./grid.js";

const WORLD = ["rows", "cols", "walls", "wrap", "neighbourhood", "slip", "bump_cost", "cut_corners", "world_name"];
/** @type {Record<string, any[]>} */
const steps = { undo: [], redo: [] };
let last, gesture, recorded, travelling;

const differ = (keys, one, other) => keys.some((key) => one[key] !== other[key]);

function record() {
  const now = view.query();
  if (last && !travelling && differ(WORLD, last, now)) {
    if (!gesture || gesture !== recorded) steps.undo.push({ query: last });
    steps.undo.at(-1).moved ||= differ(["rows", "cols", ...grid.PLACES], last, now);
    steps.redo.length = 0;
    recorded = gesture;
    emit("status");
  }
  last = now;
  gesture = null;
}

export function travel(way) {
  if (!steps[way].length) return;
  const { query, moved } = steps[way].pop();
  steps[way === "undo" ? "redo" : "undo"].push({ query: last, moved });
  // A start or goal chosen since stays where it is, unless a wall is about to land on it.
  const walls = grid.decode(query.walls ?? "");
  const buried = grid.PLACES.flatMap(grid.states).some((state) => walls.has(state));
  const keys = moved || buried ? [...WORLD, ...grid.PLACES] : WORLD;
  [travelling, recorded] = [true, null];
  view.set(Object.fromEntries(keys.map((key) => [key, query[key]])));
  travelling = false;
}

export const can = (way) => steps[way].length > 0;

on("change", (detail) => (gesture = detail.gesture));
on("view", record);
on("ready", record);
document.addEventListener("keydown", (event) => {
  const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key?.toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  if (/** @type {Element} */ (event.target).closest("[type=text], [type=number], textarea, dialog")) return;
  event.preventDefault();
  travel(letter === "y" || event.shiftKey ? "redo" : "undo");
});
