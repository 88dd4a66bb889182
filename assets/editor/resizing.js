// What becomes of the drawing and the chosen states when the grid is resized.
import { on } from "../runtime/events.js";
import { schema } from "../runtime/site.js";
import * as view from "../runtime/view.js";
import { isGrid, listed, PLACES } from "../runtime/world.js";
import { decode, decodeTerrain, encode, encodeTerrain, KEYS } from "./drawing.js";
import { COMPASS } from "./tiling.js";

const isDrawn = (values) => KEYS.some((key) => values[key]);

// The free cell nearest to a row and column.
function nearestFree(row, col, blocked, rows, cols) {
  const distance = (state) => Math.hypot(Math.floor(state / cols) - row, (state % cols) - col);
  const free = [...Array(rows * cols).keys()].filter((state) => !blocked.has(state));
  return free.length ? free.reduce((best, state) => (distance(state) < distance(best) ? state : best)) : null;
}

/** The drawing of the view `before` on a grid of another size, with each part in its row and column. */
function cropped(before, rows, cols) {
  // A cell's new number, in a list that is empty if the cell is cut off.
  const renumbered = (state) => {
    const [row, col] = [Math.floor(state / before.cols), state % before.cols];
    return row < rows && col < cols ? [row * cols + col] : [];
  };
  const costs = [];
  decodeTerrain(before.terrain, before.rows * before.cols).forEach((cost, state) => {
    for (const there of renumbered(state)) costs[there] = cost;
  });
  // A side goes if it is cut off, or lay on a seam that has moved.
  const lasts = (index, from, to) => from === to || (index >= 0 && index < Math.min(from, to));
  const barriers = [...decode(before.barriers)].flatMap((bit) => {
    const [state, [down, right]] = [bit >> 3, COMPASS[bit & 7]];
    const [row, col] = [Math.floor(state / before.cols) + down, (state % before.cols) + right];
    const kept = lasts(row, +before.rows, rows) && lasts(col, +before.cols, cols);
    return kept ? renumbered(state).map((there) => 8 * there + (bit & 7)) : [];
  });
  const walls = [...decode(before.walls)].flatMap(renumbered);
  return {
    walls: encode(walls.length < rows * cols ? walls : []),
    terrain: encodeTerrain(costs),
    barriers: encode(barriers),
  };
}

// In a drawing the chosen states keep their row and column. In an open grid they keep their place
// in proportion, so that a corner stays a corner and the centre stays the centre.
function resize(changes, before) {
  const side = (key) => +(changes[key] ?? schema[key].default);
  const [rows, cols] = [side("rows"), side("cols")];
  if (!Number.isInteger(rows) || !Number.isInteger(cols)) return;
  Object.assign(changes, cropped(before, rows, cols));
  const blocked = decode(changes.walls);
  const scaled = (index, from, to) => (isDrawn(before) ? index : Math.round((index * (to - 1)) / (from - 1 || 1)));
  const moved = (state) => {
    const [row, col] = [Math.floor(state / before.cols), state % before.cols];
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

// A run of resizes starts from the same drawing each time, so growing back restores what was cropped.
const signature = (values) =>
  `${["rows", "cols", ...KEYS, ...PLACES].map((key) => values[key] || schema[key].default)}`;
let original, resized;

on("change", (changes) => {
  if (isGrid() && ("rows" in changes || "cols" in changes) && !("walls" in changes)) {
    const now = view.snapshot();
    // The default start and goal go by the right-hand edge, so in a drawing they have to be written down.
    const ends = isDrawn(now) ? { start: view.get("start"), goal: view.get("goal") } : {};
    if (signature(now) !== resized) original = { ...now, ...ends };
    Object.assign(changes, { rows: now.rows, cols: now.cols, ...changes });
    resize(changes, original);
    resized = signature({ ...now, ...changes });
  }
  if (("start" in changes || "goal" in changes) && !("via" in changes)) changes.via = null;
  if (changes.world && view.get("click") === "wall") changes.click = null;
});
