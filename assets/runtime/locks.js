// What a link's `lock` and `hide` cover, and what of a link a reader takes to another view.
//
// Each is a list of keys, groups of keys and `all`. A name with "-" before it is an exception, and
// the narrowest name decides: "all,-beta" covers everything but β.
import { groups, unrestricted } from "./site.js";

/** @import { Query } from "./view.js" */
/** @typedef {"lock" | "hide"} Mode */

const SIZE = ["rows", "cols"];
/** Keys that go with another: the grid's size is one control, a sweep changes β, and `walls` stands for all drawing. */
const PART_OF = {
  cols: "rows",
  sweep: "beta",
  ...Object.fromEntries(["terrain", "barriers", "brush", "mud_cost", "world"].map((key) => [key, "walls"])),
};

/** @param {string} [list] */
export const names = (list = "") => list.split(",").filter(Boolean);

/**
 * The names that may cover `name`, from itself to the widest.
 * @param {string} name A key, a group or `all`.
 * @returns {string[]}
 */
export function scopes(name) {
  if (name === "all") return [name];
  const group = Object.keys(groups).find((each) => groups[each].keys.includes(name));
  return [name, ...scopes(PART_OF[name] ?? group ?? "all")];
}

/**
 * Whether `query` locks or hides a key.
 * @param {Query} query
 * @param {Mode} mode
 * @param {string} key
 */
export function covers(query, mode, key) {
  if (!query[mode] || unrestricted.includes(key)) return false;
  const listed = names(query[mode]);
  const deciding = scopes(key).find((name) => listed.includes(name) || listed.includes(`-${name}`));
  // Walls are drawn by switching what a click does.
  if (key === "click" && deciding !== key && listed.includes("-walls")) return false;
  if (deciding) return listed.includes(deciding);
  // A smaller grid would cut a locked drawing off.
  const drawn = Boolean(query.walls || query.terrain || query.barriers);
  return mode === "lock" && SIZE.includes(key) && drawn && covers(query, mode, "walls");
}

/**
 * The `lock`, `hide` and `only` of a view that is opened from `link`: the link's, and its own.
 * @param {Query} link
 * @param {Query} opened
 */
export function inherited(link, opened) {
  const both = (mode) => [...new Set([...names(link[mode]), ...names(opened[mode])])].join();
  return { lock: both("lock"), hide: both("hide"), only: opened.only ?? link.only };
}

/**
 * `link` without the restrictions that a lesson's `step` put into it.
 * @param {Query} link
 * @param {Query} step
 */
export function withoutStep(link, step) {
  const rest = (mode) => [mode, `${names(link[mode]).filter((name) => !names(step[mode]).includes(name))}`];
  return { ...link, ...Object.fromEntries(["lock", "hide", "only"].map(rest)) };
}
