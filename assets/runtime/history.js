// Write the view's address into the browser's history.
//
// WebKit throws after 100 writes in 10 s. So a drag writes at intervals, and a write that is
// refused is tried again later. The view itself never waits for its address, and a new
// entry waits for the maps, since the browser's work on it would delay them by a quarter.
import { emit } from "./events.js";

const INTERVAL = 350; // ms

/** @type {{address: string, isNew: boolean} | null} */
let unwritten = null;
let timer = 0;

/** Forget what has not been written, as when the reader goes Back. */
export function discard() {
  clearTimeout(timer);
  [unwritten, timer] = [null, 0];
}

/** Write now whatever is waiting. */
export function flush() {
  if (!unwritten) return;
  const entry = unwritten;
  discard();
  try {
    history[entry.isNew ? "pushState" : "replaceState"](null, "", entry.address);
  } catch {
    [unwritten, timer] = [entry, setTimeout(flush, INTERVAL)];
  }
  emit("address");
}

/** Write a new entry that is waiting. A drag's later addresses keep to their intervals. */
export const flushNew = () => unwritten?.isNew && flush();

/** @param {string} address A new entry, which Back leaves. It waits for `flushNew`, or a short while. */
export function push(address) {
  flush();
  unwritten = { address, isNew: true };
  timer ||= setTimeout(flush, INTERVAL);
}

/** @param {string} address It takes the place of the current entry's, after a short wait. */
export function replace(address) {
  unwritten = { address, isNew: unwritten?.isNew ?? false };
  timer ||= setTimeout(flush, INTERVAL);
}

/** Whether the address bar has caught up with the view. */
export const written = () => !unwritten;
