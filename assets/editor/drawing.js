// What is drawn on the grid, as its keys hold it. The forms are described in components/view/cells.py.
import * as view from "../runtime/view.js";

export const KEYS = ["walls", "terrain", "barriers"];

/** @param {string} text A bit for each number, in base64. */
export function decode(text) {
  /** @type {Set<number>} */
  const numbers = new Set();
  if (!/^[\w-]*$/.test(text) || text.length % 4 === 1) return numbers;
  [...atob(text.replaceAll("-", "+").replaceAll("_", "/"))].forEach((byte, index) => {
    for (let bit = 0; bit < 8; bit++) if (byte.charCodeAt(0) & (128 >> bit)) numbers.add(8 * index + bit);
  });
  return numbers;
}

/** @param {Iterable<number>} numbers */
export function encode(numbers) {
  const bytes = [];
  for (const number of numbers) bytes[number >> 3] |= 128 >> (number & 7);
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte ?? 0)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * The cost of each state, up to the last that does not cost 1.
 * @param {string} text
 * @param {number} size The grid's, at which a faulty text is cut off.
 */
export function decodeTerrain(text, size) {
  /** @type {number[]} */
  const costs = [];
  for (const [count, cost] of text.split(",").map((run) => run.split("x").map(Number))) {
    for (let done = 0; done < count && costs.length < size; done++) costs.push(cost);
  }
  return costs;
}

/** @param {number[]} costs A gap in the array costs 1. */
export function encodeTerrain(costs) {
  /** @type {number[][]} */
  const runs = [];
  for (const cost of Array.from(costs, (each) => each ?? 1)) {
    if (runs.at(-1)?.[1] === cost) runs[runs.length - 1][0]++;
    else runs.push([1, cost]);
  }
  if (runs.at(-1)?.[1] === 1) runs.pop();
  return runs.map((run) => run.join("x")).join();
}

export const walls = () => decode(view.get("walls"));
export const barriers = () => decode(view.get("barriers"));
export const terrain = () => decodeTerrain(view.get("terrain"), +view.get("rows") * +view.get("cols"));
