// The brushes. Each paints or erases its targets, which are cells or the sides between cells.
import * as view from "../runtime/view.js";
import * as world from "../runtime/world.js";
import * as drawing from "./drawing.js";
import { along, COMPASS, distance, tiling } from "./tiling.js";

/** @import { Cell, Point } from "./tiling.js" */
/** @typedef {Cell[]} Target One cell, or the two beside a side, in the order in which a door leads. */

/**
 * @typedef {object} Brush
 * @property {string} name What it draws.
 * @property {1 | 2} cells How many make one target.
 * @property {(points: Point[]) => Target[]} along What a stroke through these close points touches.
 * @property {() => (target: Target) => boolean} painted A test against the present drawing.
 * @property {(targets: Target[], paint: boolean) => Record<string, unknown>} changes
 */

/** @param {Point[]} points The cells under them, side to side: the agent could slip through a diagonal step. */
function cellsAlong(points) {
  const tiles = tiling();
  /** @type {Cell[]} */
  const cells = [];
  for (const [cell] of points.map(tiles.nearestSide)) {
    const last = cells.at(-1);
    if (`${last}` === `${cell}`) continue;
    if (last && !tiles.adjacent(last, cell)) cells.push([last[0], cell[1]]);
    cells.push(cell);
  }
  return cells;
}

const statesOf = (targets) => targets.flat().map(tiling().state);

/** @type {Pick<Brush, "cells" | "along">} */
const ON_CELLS = {
  cells: 1,
  along: (points) =>
    cellsAlong(points)
      .filter(tiling().inside)
      .map((cell) => [cell]),
};

/** @type {Brush} */
const wall = {
  ...ON_CELLS,
  name: "wall",
  painted() {
    const [walls, { state }] = [drawing.walls(), tiling()];
    return ([cell]) => walls.has(state(cell));
  },
  // The start and goal are never covered.
  changes(targets, paint) {
    const [walls, kept] = [drawing.walls(), ["start", "goal"].flatMap(world.states)];
    for (const state of statesOf(targets)) {
      if (!paint) walls.delete(state);
      else if (!kept.includes(state)) walls.add(state);
    }
    if (walls.size >= world.size()) return {};
    return { walls: drawing.encode(walls), via: world.states("via").filter((state) => !walls.has(state)) };
  },
};

/** @type {Brush} */
const mud = {
  ...ON_CELLS,
  name: "mud",
  painted() {
    const [costs, { state }] = [drawing.terrain(), tiling()];
    return ([cell]) => costs[state(cell)] === +view.get("mud_cost");
  },
  changes(targets, paint) {
    const costs = drawing.terrain();
    for (const state of statesOf(targets)) costs[state] = paint ? +view.get("mud_cost") : 1;
    return { terrain: drawing.encodeTerrain(costs) };
  },
};

/**
 * A brush for sides.
 * @param {boolean[]} barred Whether it bars the way from the first cell to the second, and the way back.
 * @returns {Pick<Brush, "cells" | "painted" | "changes">}
 */
function barrier(barred) {
  const direction = (from, to) => COMPASS.findIndex((step) => `${step}` === `${[to[0] - from[0], to[1] - from[1]]}`);
  const bit = (from, to) => 8 * tiling().state(from) + direction(from, to);
  /** @type {(side: Target) => number[]} */
  const bitsOf = ([from, to]) => [bit(from, to), bit(to, from)];
  return {
    cells: 2,
    painted() {
      const bits = drawing.barriers();
      return (side) => bitsOf(side).every((each, way) => bits.has(each) === barred[way]);
    },
    changes(sides, paint) {
      const bits = drawing.barriers();
      for (const side of sides)
        bitsOf(side).forEach((each, way) => bits[paint && barred[way] ? "add" : "delete"](each));
      return { barriers: drawing.encode(bits) };
    },
  };
}

/** @type {Brush} */
const thin = {
  ...barrier([true, true]),
  name: "thin wall",
  // Only the middle of a side counts, so that a stroke along a line passes the sides that meet it.
  along(points) {
    const { nearestSide, centre, isSide, sideLength } = tiling();
    /** @type {(side: Target, index: number) => boolean} */
    const isNear = ([from, to], index) =>
      distance(along(centre(from), centre(to), 0.5), points[index]) < sideLength / 4;
    return points.map(nearestSide).filter(isNear).filter(isSide);
  },
};

/** @type {Brush} */
const door = {
  ...barrier([false, true]),
  name: "one-way door",
  along(points) {
    const cells = cellsAlong(points);
    return cells
      .slice(1)
      .map((cell, index) => [cells[index], cell])
      .filter(tiling().isSide);
  },
};

/** @type {Record<string, Brush>} By the value of the key `brush`. */
export const BRUSHES = { wall, mud, thin, door };

export const brush = () => BRUSHES[view.get("brush").toLowerCase()] ?? wall;
