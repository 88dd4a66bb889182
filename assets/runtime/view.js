// The view is the page's address: this file reads and writes it, and announces each change.
import { emit, on } from "./events.js";
import { root, schema } from "./site.js";

/** @typedef {Record<string, string>} Query A link's keys, as text. */
/** @typedef {Record<string, string | null>} Changes New text for some keys. Null restores the default. */

const GESTURE_PAUSE = 700; // ms of rest after which the same control starts a new history entry

/** @type {Query} */
let current;
/** @type {string} */
let currentPage;
let gesture, addressTimer;
let pointerDown = false;
const rejected = {}; // key → the text that the server could not use
const resolved = {}; // key → the server's stand-in, where that depends on the world

function readAddress() {
  current = Object.fromEntries(new URLSearchParams(location.search));
  currentPage = location.pathname.slice(root.length).replace(/\/$/, "");
  gesture = null;
  clearTimeout(addressTimer);
  addressTimer = null;
}

function withoutDefaults(values) {
  const kept = ([key, text]) => text != null && text !== schema[key]?.default;
  return Object.fromEntries(Object.entries(values).filter(kept));
}

/** @param {Record<string, any>} toQuery */
export function address(toPage = currentPage, toQuery = current) {
  const search = new URLSearchParams(withoutDefaults(toQuery)).toString().replaceAll("%2C", ",");
  return root + toPage + (search && `?${search}`);
}

function settleAddress() {
  if (addressTimer) history.replaceState(null, "", address());
  clearTimeout(addressTimer);
  addressTimer = null;
}

export function get(key) {
  const usable = key in current && rejected[key] !== current[key];
  return usable ? current[key] : (resolved[key] ?? schema[key].default);
}

/** Drop a key when a key that it is tied to changes (see components/view/settings.py). */
function dropTied(changes) {
  const changed = (key) => key in changes && (changes[key] ?? schema[key].default) !== get(key);
  for (const [key, { tiedTo }] of Object.entries(schema)) {
    if (!(key in changes) && tiedTo.some(changed)) changes[key] = null;
  }
}

// A drag, or a run of key presses, is one gesture: one step of Back undoes all of it.
export function set(changes, { continuous = false } = {}) {
  const name = Object.keys(changes).join();
  const recent = pointerDown || performance.now() - gesture?.time < GESTURE_PAUSE;
  const continues = continuous && gesture?.name === name && recent;
  const texts = Object.entries(changes).map(([key, value]) => [key, `${value ?? ""}` || null]);
  // Listeners first strike out changes, then add what follows from the rest.
  const step = { changes: Object.fromEntries(texts), gesture: continues ? gesture.id : Symbol() };
  emit("vet", step.changes);
  emit("change", step);
  dropTied(step.changes);
  const next = withoutDefaults({ ...current, ...step.changes });
  if (address(currentPage, next) === address()) return;
  if (!continues) settleAddress();
  current = next;
  // Browsers limit how often history may be rewritten, so a gesture does it at intervals.
  if (continues) addressTimer ??= setTimeout(settleAddress, 350);
  else history.pushState(null, "", address());
  gesture = continuous ? { name, time: performance.now(), id: step.gesture } : null;
  emit("view");
}

export function snapshot() {
  const keys = Object.keys(schema).filter((key) => !(key in resolved) || key in current);
  return Object.fromEntries(keys.map((key) => [key, get(key)]));
}

/** @param {Record<string, any>} toQuery */
export function go(toPage, toQuery = current) {
  settleAddress();
  history.pushState(null, "", address(toPage, toQuery));
  readAddress();
  emit("view");
}

// Take in what the server made of the query `asked`.
export function learn(asked, reply) {
  for (const key of reply.keys ?? []) delete rejected[key];
  for (const key in reply.problems) rejected[key] = asked[key];
  Object.assign(resolved, reply.resolved);
}

export const isOn = (key) => /^(1|true)$/i.test(get(key));

/** The keys that differ from their defaults. */
export const query = () => current;
/** The page's path, after the site's root. */
export const page = () => currentPage;
/** Whether the address bar has caught up with the view. */
export const written = () => !addressTimer;
/** A lesson or a figure sets the whole view, but a presenter stays in presenter mode. */
export const presented = (values) => ({ present: current.present, ...values });

readAddress();

window.addEventListener("popstate", () => {
  readAddress();
  emit("view");
});
window.addEventListener("pointerdown", () => ((pointerDown = true), (gesture = null)), true);
for (const end of ["pointerup", "pointercancel"]) {
  window.addEventListener(end, () => ((pointerDown = false), settleAddress()), true);
}
on("set", (detail) => set(detail));
document.addEventListener("click", ({ target }) => {
  const { command, payload = "null" } = /** @type {Element} */ (target).closest("[data-command]")?.dataset ?? {};
  if (command) emit(/** @type {any} */ (command), JSON.parse(payload));
});
