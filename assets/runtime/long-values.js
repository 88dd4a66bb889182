// Values that are too long for an address, such as a large world. The address gets a reference,
// and the browser keeps the text. The view and its requests have the text itself, so the server
// needs no memory of it. A reference that this browser lacks goes to the server, which reports it.
import { storage } from "./storage.js";

export const LONGEST_ADDRESS = 8000; // nginx, Apache and our Dockerfile refuse a request line of over 8 kB
const LONGEST_QUERY = LONGEST_ADDRESS - 100; // leaves room for the path
const BUDGET = 2_000_000; // characters in storage, of the 2.5 million or more that browsers allow
const REFERENCE = /kept\.[0-9a-f]{12}/g; // as in components/view/settings.py

/** @type {Map<string, string>} By reference. */
const texts = new Map();
/** @type {Map<string, string>} By text. */
const references = new Map();

/** @type {(reference: string, text: string) => string} */
const remember = (reference, text) => (texts.set(reference, text), references.set(text, reference), reference);

function newReference() {
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => (byte % 16).toString(16));
  return `kept.${digits.join("")}`;
}

/** @param {Record<string, string>} query */
export const wholeSearch = (query) => new URLSearchParams(query).toString().replaceAll("%2C", ",");

/** @param {Record<string, string>} query Its longest values give way to references until it fits. */
export function shortSearch(query) {
  const short = { ...query };
  for (const [key, text] of Object.entries(query).sort(([, a], [, b]) => b.length - a.length)) {
    if (text.length <= LONGEST_QUERY && wholeSearch(short).length <= LONGEST_QUERY) break;
    short[key] = references.get(text) ?? remember(newReference(), text);
  }
  return wholeSearch(short);
}

/** @param {string} search */
export function readSearch(search) {
  for (const reference of search.match(REFERENCE) ?? []) {
    const text = storage[reference];
    if (text) remember(reference, text);
  }
  return Object.fromEntries([...new URLSearchParams(search)].map(([key, text]) => [key, texts.get(text) ?? text]));
}

/**
 * Store the values that an address refers to, in place of those that were used longest ago.
 * @param {string} search
 */
export function keep(search) {
  const used = [...(search.match(REFERENCE) ?? [])].filter((reference) => texts.has(reference));
  if (!used.length) return;
  const stored = [...new Set([...used, ...(storage.cogeoKept?.split(",") ?? [])])];
  let room = BUDGET;
  for (const reference of stored) {
    room -= (texts.get(reference) ?? storage[reference] ?? "").length;
    if (room < 0) delete storage[reference];
  }
  try {
    for (const reference of used) storage[reference] ??= texts.get(reference);
    storage.cogeoKept = stored.filter((reference) => storage[reference]).join();
  } catch {
    // Storage is full. The tab still has the text, and after a reload an alert says what is missing.
  }
}
