// Undo and redo for the world. Every change of it is a step, whether it came from a stroke, a
// slider, a preset, a file or a link, so no drawing is lost while the page is open.
import { emit, on } from "../runtime/events.js";
import { groups } from "../runtime/site.js";
import * as view from "../runtime/view.js";
import { PLACES, states } from "../runtime/world.js";
import { decode } from "./drawing.js";

const WORLD = groups.all_world.keys;

/**
 * Earlier and later views. `moved` says whether the step also moved the start, goal or waypoints.
 * @type {Record<string, {query: import("../runtime/view.js").Query, moved: boolean}[]>}
 */
const steps = { undo: [], redo: [] };
let last = view.query();
let lastGesture, travelling;

const differ = (keys, one, other) => keys.some((key) => one[key] !== other[key]);

on("view", ({ gesture }) => {
  const now = view.query();
  if (!travelling && differ(WORLD, last, now)) {
    const step = (gesture && gesture === lastGesture && steps.undo.pop()) || { query: last, moved: false };
    step.moved ||= differ(["world", "rows", "cols", ...PLACES], last, now);
    steps.undo.push(step);
    [steps.redo, lastGesture] = [[], gesture];
    emit("status");
  }
  last = now;
});

/** The keys that a step restores. A start or goal chosen since stays, unless a wall would land on it. */
function restored({ query, moved }) {
  const walls = decode(query.walls ?? "");
  const buried = PLACES.flatMap(states).some((state) => walls.has(state));
  const keys = moved || buried ? [...WORLD, ...PLACES] : WORLD;
  return Object.fromEntries(keys.map((key) => [key, query[key]]));
}

/** @param {string} way "undo" or "redo" */
export function travel(way) {
  const step = steps[way].at(-1);
  if (!step) return;
  const changes = restored(step);
  if (view.refused(changes).length) return emit("refused");
  steps[way].pop();
  steps[way === "undo" ? "redo" : "undo"].push({ query: last, moved: step.moved });
  [travelling, lastGesture] = [true, null];
  view.set(changes);
  travelling = false;
}

/** @param {string} way "undo" or "redo" */
export const can = (way) => steps[way].length > 0;

document.addEventListener("keydown", (event) => {
  const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key?.toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  if (/** @type {Element} */ (event.target).closest("[type=text], [type=number], textarea, dialog")) return;
  event.preventDefault();
  travel(letter === "y" || event.shiftKey ? "redo" : "undo");
});
