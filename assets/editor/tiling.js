// The geometry of the grid's squares or hexagons, as in cogeo_core/drawing/diagram.py: the origin is
// at the top left, and neighbours are 1 apart.
import * as view from "../runtime/view.js";

/** @typedef {number[]} Cell A row and a column, which may lie beyond the edge. */
/** @typedef {number[]} Point An x and a y. */

/** Steps in rows and columns, clockwise from north. A barrier's direction is an index in this. */
// prettier-ignore
export const COMPASS = [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];

export function tiling() {
  const [rows, cols] = ["rows", "cols"].map((key) => +view.get(key));
  const [hexagons, wraps] = [view.get("neighbourhood") === "hex", view.isOn("wrap")];
  const [corners, radius, pitch] = hexagons ? [6, 3 ** -0.5, 0.75 ** 0.5] : [4, 0.5 ** 0.5, 1];
  const [top, shift] = hexagons ? [radius, 0.5] : [0.5, 0];

  /** @type {(cell: Cell) => Point} */
  const centre = ([row, col]) => [col + 0.5 + shift * (row & 1), top + row * pitch];
  /** @type {(cell: Cell) => boolean} */
  const inside = ([row, col]) => row >= 0 && row < rows && col >= 0 && col < cols;
  /** @type {(one: Cell, other: Cell) => boolean} */
  const adjacent = (one, other) => Math.abs(distance(centre(one), centre(other)) - 1) < 1e-6;

  return {
    width: cols + shift * +(rows > 1),
    height: 2 * top + (rows - 1) * pitch,
    sideLength: hexagons ? radius : 1,
    centre,
    inside,
    adjacent,

    /** @type {(cell: Cell) => number} */
    state: ([row, col]) => ((row + rows) % rows) * cols + ((col + cols) % cols),

    /** @type {(side: Cell[]) => boolean} Whether a move can cross from the first cell to the second. */
    isSide: ([from, to]) => inside(from) && (wraps || inside(to)) && adjacent(from, to),

    /** @type {(point: Point) => Cell[]} The cell at a point, and the one across its nearest side. */
    nearestSide(point) {
      const [row, col] = [Math.round((point[1] - top) / pitch), Math.floor(point[0])];
      const near = [[0, 0], ...COMPASS].map(([down, right]) => [row + down, col + right]);
      return near.sort((a, b) => distance(centre(a), point) - distance(centre(b), point)).slice(0, 2);
    },

    /** @type {(cell: Cell) => Point[]} */
    outline(cell) {
      const [x, y] = centre(cell);
      const angles = Array.from({ length: corners }, (_, n) => (2 * Math.PI * (n + (hexagons ? 0 : 0.5))) / corners);
      return angles.map((angle) => [x + radius * Math.sin(angle), y - radius * Math.cos(angle)]);
    },
  };
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Point, b: Point, share: number) => Point} */
export const along = (a, b, share) => a.map((start, axis) => start + share * (b[axis] - start));
