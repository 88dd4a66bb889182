// What the browser knows of the world's states. It reads a grid from the view's keys, and the
// server describes any other world (components/pages/common/world.py).
import { walls } from "../editor/drawing.js";
import { emit, on } from "./events.js";
import { gridKeys, tasks } from "./site.js";
import * as view from "./view.js";

/**
 * @typedef {object} Description
 * @property {string} title
 * @property {string} summary
 * @property {number} size
 * @property {number[]} absent The numbers below `size` that are no state.
 * @property {string[] | null} names
 * @property {boolean} stochastic
 * @property {string | null} colours A small map of the states, in their colours in a shape.
 */

/** @type {Description | null} */
let described = null;

export const PLACES = ["goals", "via", "goal", "start"]; // the keys that hold states

/** Whether the world is the grid that the view's keys draw. */
export const isGrid = () => !view.get("world");

/** It is null for a grid, and until the server has answered. */
export const description = () => (isGrid() ? null : described);

export const size = () => (isGrid() ? +view.get("rows") * +view.get("cols") : (described?.size ?? 0));
const absent = () => (isGrid() ? walls() : new Set(described?.absent));

/** @param {number} state */
export const has = (state) => Number.isInteger(state) && state >= 0 && state < size() && !absent().has(state);

/** @param {string} text */
export const listed = (text) => text.split(/[ ,]+/).filter(Boolean).map(Number);

/** @param {string} key One of `PLACES`. */
export const states = (key) => listed(view.get(key));

/** The first state from `state` on, counting by `step`. */
export function firstFrom(state, step) {
  const skipped = absent();
  while (skipped.has(state)) state += step || 1;
  return state >= 0 && state < size() ? state : null;
}

/** @param {number} state */
export const name = (state) => description()?.names?.[state] ?? `${state}`;

/**
 * The state that has this name, in any letter case, or else this number.
 * @param {string} text
 */
export function find(text) {
  const names = description()?.names ?? [];
  const byName = [names.indexOf(text), names.findIndex((each) => each.trim().toLowerCase() === text.toLowerCase())];
  return [...byName, text ? +text : -1].find(has) ?? null;
}

/** Whether a move can have several outcomes, so that there is a risk to weigh. */
export const stochastic = () => (isGrid() ? +view.get("slip") > 0 : Boolean(described?.stochastic));

/** @param {string} key Whether it has any bearing on this world. */
export function uses(key) {
  if (key === "both_neighbourhoods") return isGrid() && view.get("neighbourhood") !== "hex" && !+view.get("scramble");
  if (key === "blocked" && tasks.includes(view.get("world"))) return true;
  return isGrid() || !gridKeys.includes(key);
}

on("world", (detail) => ((described = detail), emit("status")));
