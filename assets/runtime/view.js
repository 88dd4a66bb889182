// The view: the page and the keys in its address. This module reads it and announces each change.
//
// `set` changes some keys and `go` opens a whole view. Both leave locked keys alone, and nothing
// else changes the view but the browser's Back and Forward.
import { emit, on } from "./events.js";
import * as history from "./history.js";
import { covers, inherited, withoutStep } from "./locks.js";
import { keep, readSearch, shortSearch } from "./long-values.js";
import { opening, root, schema } from "./site.js";
import { imposed } from "./webgl.js";

/** @typedef {Record<string, string>} Query A link's keys, as text. */
/** @typedef {Record<string, string | null>} Changes New text for some keys. Null restores the default. */
/** @typedef {Record<string, unknown>} Values As `Changes`, but numbers and lists will do. */

const GESTURE_PAUSE = 700; // ms of rest after which the same control starts a new history entry
const DRAWN = ["walls", "terrain", "barriers"];
const PLACED = [...DRAWN, "goal", "start", "via", "goals"]; // they mean nothing in another world

/** @type {Query} */
let current;
/** @type {string} */
let currentPage;
/** @type {Query} The last view outside a lesson or figure, or else the link as it was opened. */
let outside;
/** @type {{name: string, time: number, id: symbol} | null} */
let gesture = null;
let pointerDown = false;
/** @type {Query} The text of each key that the server could not use. */
const rejected = {};
/** @type {Query} The server's defaults, where those depend on the world. */
const resolved = {};

/** The keys that differ from their defaults. */
export const query = () => current;

/** The page's path, after the site's root. */
export const page = () => currentPage;

/** @param {string} key */
export function get(key) {
  const usable = key in current && rejected[key] !== current[key];
  return usable ? current[key] : (resolved[key] ?? schema[key]?.default);
}

/** @param {string} key */
export const isOn = (key) => /^(1|true)$/i.test(get(key));

/** Every key, but for those left to a default that depends on the world. */
export function snapshot() {
  const keys = Object.keys(schema).filter((key) => !(key in resolved) || key in current);
  return Object.fromEntries(keys.map((key) => [key, get(key)]));
}

/** @param {Values} values Whether this is a view of a lesson or of a gallery's figure. */
export const guided = (values = current) => Boolean(values.lesson || values.figure);

/** The reader's own view from before a lesson or figure. It is empty if the link began in one. */
export const beforeGuide = () => (guided(outside) ? {} : outside);

/**
 * Whether the link locks or hides a key.
 * @param {import("./locks.js").Mode} mode
 * @param {string} key
 */
export const restricted = (mode, key) => Boolean(get(mode)) && covers(current, mode, key);

/** @type {(values: Values) => Changes} */
const asText = (values) => Object.fromEntries(Object.entries(values).map(([k, v]) => [k, `${v ?? ""}` || null]));

/** @type {(values: Values) => Query} */
function withoutDefaults(values) {
  const texts = Object.entries({ ...values, ...imposed }).map(([key, value]) => [key, `${value ?? ""}`]);
  return Object.fromEntries(texts.filter(([key, text]) => text && text !== schema[key]?.default));
}

/**
 * @param {Values} values
 * @param {(query: Query) => string} write By default, a value that is too long stays in this browser.
 */
export function address(toPage = currentPage, values = current, write = shortSearch) {
  const search = write(withoutDefaults(values));
  // The bare address stands for the opening view, so the default view has to say something.
  return root + toPage + (search ? `?${search}` : toPage ? "" : "?v=1");
}

/** @type {(changes: Changes, key: string) => boolean} */
const alters = (changes, key) => key in changes && (changes[key] ?? resolved[key] ?? schema[key]?.default) !== get(key);

/** @param {Values} values The locked keys that setting these would change. */
export function refused(values) {
  const changes = asText(values);
  return Object.keys(changes).filter((key) => restricted("lock", key) && alters(changes, key));
}

/** @param {Values} values The part of them that the locks allow. */
export function permitted(values) {
  const keys = refused(values);
  return Object.fromEntries(Object.entries(asText(values)).filter(([key]) => !keys.includes(key)));
}

/**
 * Add what follows from `changes`.
 * @param {Changes} changes
 */
function withConsequences(changes) {
  const resizes = alters(changes, "rows") || alters(changes, "cols");
  emit("change", changes);
  // A resize renumbers even locked states, so that they keep their places.
  const all = resizes ? changes : permitted(changes);
  for (const [key, { tiedTo }] of Object.entries(schema)) {
    if (!(key in all) && tiedTo.some((other) => alters(all, other))) all[key] = null;
  }
  return all;
}

/**
 * Change some keys, and perhaps the page.
 * @param {Values} values
 * @param {object} [options]
 * @param {string} [options.page]
 * @param {boolean} [options.whole] Change nothing if any of the keys is locked.
 * @param {boolean} [options.continuous] Part of a drag or a run of key presses, which Back undoes as one.
 * @param {boolean} [options.replace] Make no new entry in the history.
 */
export function set(values, { page: toPage = currentPage, whole = false, continuous = false, replace = false } = {}) {
  const changes = permitted(values);
  if (refused(values).length) {
    emit("refused");
    if (whole || !Object.keys(changes).length) return;
  }
  const name = Object.keys(values).join();
  const recent = gesture?.name === name && (pointerDown || performance.now() - gesture.time < GESTURE_PAUSE);
  const ongoing = continuous && recent ? gesture : null;
  const next = withoutDefaults({ ...current, ...withConsequences(changes) });
  if (address(toPage, next) === address()) return;
  gesture = continuous ? { name, time: performance.now(), id: ongoing?.id ?? Symbol() } : null;
  show(toPage, next, ongoing || replace ? history.replace : history.push);
}

/**
 * The keys that `go` would open, or null if it would refuse.
 *
 * Presenter mode and the link's restrictions come along. So do the values of locked and hidden
 * keys, except into a lesson or figure, whose text is true only of its own view.
 * @param {Values} values
 */
export function destination(values) {
  const opened = withoutDefaults(values);
  const next = withoutDefaults({ present: current.present, ...opened, ...inherited(outside, opened) });
  if (guided(next)) return next;
  const from = guided(outside) ? current : outside;
  const kept = Object.keys(schema).filter((key) => covers(outside, "lock", key) || covers(outside, "hide", key));
  if (kept.some((key) => PLACED.includes(key) && key in from)) kept.push("world", "rows", "cols", ...DRAWN);
  if (!guided() && kept.some((key) => key in opened && opened[key] !== get(key))) return null;
  return withoutDefaults({ ...next, ...Object.fromEntries(kept.map((key) => [key, from[key]])) });
}

/**
 * Open a whole view: the keys that `values` leaves out get their defaults.
 * @param {string} toPage
 * @param {Values} values
 */
export function go(toPage, values = current) {
  const next = destination(values);
  if (!next) return emit("refused");
  gesture = null;
  show(toPage, next, history.push);
}

/** @type {(toPage: string, next: Query, write: (address: string) => void) => void} */
function show(toPage, next, write) {
  [currentPage, current] = [toPage, next];
  if (!outside || !guided()) outside = current;
  write(address());
  emit("view", { gesture: gesture?.id });
}

function readAddress() {
  gesture = null;
  const path = location.pathname.slice(root.length).replace(/\/$/, "");
  if (!path && !location.search) show(path, withoutDefaults(opening), history.replace);
  else show(path, { ...readSearch(location.search), ...imposed }, history.discard);
  emit("address");
}

/**
 * Take in what the server made of a query.
 * @param {Query} asked
 * @param {import("./panels.js").Reply} reply
 */
export function learn(asked, reply) {
  for (const key of reply.keys ?? []) delete rejected[key];
  for (const key in reply.problems) rejected[key] = asked[key];
  Object.assign(resolved, reply.resolved);
}

/**
 * Take in a lesson's step. If the link was opened there, this tells the step's restrictions, which
 * end with it, from the link's, which stay.
 * @param {Query} step
 */
export function learnStep(step) {
  const isFirst = ["lesson", "lesson_step", "figure"].every((key) => step[key] === outside[key]);
  if (isFirst) outside = withoutStep(outside, step);
}

readAddress();

window.addEventListener("popstate", readAddress);
window.addEventListener("pointerdown", () => ((pointerDown = true), (gesture = null)), true);
for (const end of ["pointerup", "pointercancel"]) {
  window.addEventListener(end, () => ((pointerDown = false), history.flush()), true);
}
on("address", () => keep(location.search));
on("set", (values) => set(values, { whole: true }));
