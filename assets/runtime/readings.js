// A card's one-line reading. Its text does not go through Dash, which would visit every component
// on the page for it, and so add a tenth to the time that the maps take.
import { emit, on } from "./events.js";
import { h, useLive } from "./react.js";

const UNBROKEN = /(\d %|[βε] = \d)/; // where a line must not end
/** @type {Map<string, string>} */
const texts = new Map();

const unbroken = (text) =>
  text?.split(UNBROKEN).map((part, key) => (key % 2 ? h("span", { key, className: "unbroken" }, part) : part));

/** Its children show while it has no plain text. */
export function Reading({ id, children }) {
  const text = useLive(() => texts.get(id));
  return h("p", { id, className: "reading", "data-reading": "" }, unbroken(text) ?? children);
}

/**
 * Show `content`, if it is text and `id` is a reading on the page. Otherwise leave it to Dash.
 * @param {string} id
 * @param {unknown} [content]
 */
export function write(id, content) {
  const taken = typeof content === "string" && document.getElementById(id)?.hasAttribute("data-reading");
  if (taken) texts.set(id, content);
  if (taken || texts.delete(id)) emit("status");
  return taken;
}

on("page", () => texts.clear());
