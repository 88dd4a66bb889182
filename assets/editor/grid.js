// The grid as the browser edits it: its walls, and what becomes of states when it is resized.
import { on } from "../runtime/events.js";
import { schema } from "../runtime/site.js";
import * as view from "../runtime/view.js";

export const PLACES = ["goals", "via", "goal", "start"]; // the keys that hold states
export const size = () => +view.get("rows") * +view.get("cols");

// The format is described in components/view/walls.py.
export function decode(text) {
  const walls = new Set();
  if (!/^[\w-]*$/.test(text) || text.length % 4 === 1) return walls;
  [...atob(text.replaceAll("-", "+").replaceAll("_", "/"))].forEach((byte, index) => {
    for (let bit = 0; bit < 8; bit++) if (byte.charCodeAt(0) & (128 >> bit)) walls.add(8 * index + bit);
  });
  return walls;
}

export function encode(walls) {
  const bytes = new Uint8Array((Math.max(-1, ...walls) >> 3) + 1);
  for (const state of walls) bytes[state >> 3] |= 128 >> (state & 7);
  const text = btoa(String.fromCharCode(...bytes));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const walls = () => decode(view.get("walls"));
const listed = (text) => text.split(/[ ,]+/).filter(Boolean).map(Number);
export const states = (key) => listed(view.get(key));

// The first free cell from `state` on, counting by `step`.
export function freeFrom(state, step) {
  const blocked = walls();
  while (blocked.has(state)) state += step || 1;
  return state >= 0 && state < size() ? state : null;
}

// The free cell nearest to a row and column.
function nearestFree(row, col, blocked, rows, cols) {
  const distance = (state) => Math.hypot(Math.floor(state / cols) - row, (state % cols) - col);
  const free = [...Array(rows * cols).keys()].filter((state) => !blocked.has(state));
  return free.length ? free.reduce((best, state) => (distance(state) < distance(best) ? state : best)) : null;
}

// Walls keep their row and column, and so do the chosen states among them. In an open grid those
// keep their place in proportion, so that a corner stays a corner and the centre stays the centre.
function resize(changes, before) {
  const side = (key) => +(changes[key] ?? schema[key].default);
  const [rows, cols] = [side("rows"), side("cols")];
  if (!Number.isInteger(rows) || !Number.isInteger(cols)) return;
  const place = (state) => [Math.floor(state / before.cols), state % before.cols];
  const scaled = (index, from, to) => Math.round((index * (to - 1)) / (from - 1 || 1));
  const inside = [...decode(before.walls)].map(place).filter(([r, c]) => r < rows && c < cols);
  const blocked = new Set(inside.length < rows * cols ? inside.map(([r, c]) => r * cols + c) : []);
  changes.walls = encode(blocked);
  const moved = (state) => {
    const [row, col] = place(state);
    if (before.walls) return nearestFree(row, col, blocked, rows, cols);
    return nearestFree(scaled(row, before.rows, rows), scaled(col, before.cols, cols), blocked, rows, cols);
  };
  for (const key of PLACES.filter((name) => before[name] && !(name in changes))) {
    const there = listed(before[key])
      .map(moved)
      .filter((state) => state !== null);
    changes[key] = [...new Set(there)].join() || null;
    if (key === "goal") blocked.add(there[0]); // the start keeps off it
  }
}

// Make `cells` walls, or floor. The start and goal are never covered.
export function paint(cells, solid, options) {
  const [next, kept] = [walls(), ["start", "goal"].flatMap(states)];
  for (const state of cells) {
    if (!solid) next.delete(state);
    else if (!kept.includes(state)) next.add(state);
  }
  if (next.size >= size()) return;
  view.set(
    { walls: encode(next), via: states("via").filter((state) => !next.has(state)) },
    { ...options, whole: true },
  );
}

// A run of resizes starts from the same drawing each time, so growing back restores cropped walls.
const drawing = (values) => `${["rows", "cols", "walls", ...PLACES].map((key) => values[key] || schema[key].default)}`;
let original, resized;

on("change", (changes) => {
  if (("rows" in changes || "cols" in changes) && !("walls" in changes)) {
    const now = view.snapshot();
    // The default start and goal go by the right-hand edge, so among walls they have to be written down.
    const ends = now.walls ? { start: view.get("start"), goal: view.get("goal") } : {};
    if (drawing(now) !== resized) original = { ...now, ...ends };
    Object.assign(changes, { rows: now.rows, cols: now.cols, ...changes });
    resize(changes, original);
    resized = drawing({ ...now, ...changes });
  }
  if (("start" in changes || "goal" in changes) && !("via" in changes)) changes.via = null;
});
