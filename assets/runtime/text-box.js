// A box whose text is checked, and applied on Enter or on leaving it.
import { Fragment, h, useEffect, useId, useLive, useState } from "./react.js";
import { schema } from "./site.js";
import * as view from "./view.js";
import * as world from "./world.js";

const MOST_SUGGESTIONS = 1000;

/** @param {string} text */
export const toNumber = (text) => Number(text.replace(/^([+-]?)(inf|∞)$/i, "$1Infinity"));

/**
 * How a box writes its key's value, and reads what is typed. `read` throws if that is not allowed.
 * @typedef {{write: (key: string) => string, read: (key: string, text: string) => string}} Format
 */

/** @type {(key: string, allowed: string, text: string) => never} */
function refuse(key, allowed, text) {
  throw new RangeError(`${schema[key].name} must be ${allowed}, not ${text || "nothing"}.`);
}

/** @type {Format} The server checks it. What it rejects stays in the box, to be corrected. */
const TEXT = { write: (key) => view.query()[key] || view.get(key), read: (_, text) => text };

/** @type {Format} */
const NUMBER = {
  write: view.get,
  read(key, text) {
    const { bounds, whole, allowed } = schema[key];
    const [low, high] = (bounds ?? []).map(toNumber);
    const number = text ? toNumber(text.replace("−", "-")) : NaN;
    if (!(low <= number && number <= high) || (whole && !Number.isInteger(number))) refuse(key, allowed, text);
    return `${number}`.replace("Infinity", "inf");
  },
};

/** @type {Format} */
const STATE = {
  write: (key) => world.states(key).map(world.name).join("; "),
  read(key, text) {
    const kind = world.isGrid()
      ? "a free cell"
      : world.description()?.names
        ? "a state’s name, or a number"
        : "a state";
    return `${world.find(text) ?? refuse(key, `${kind} from 0 to ${world.size() - 1}`, text)}`;
  },
};

/** @type {Format} Names may hold spaces and commas, so semicolons come between them. */
const NAMES = {
  write: STATE.write,
  read(key, text) {
    const ways = [[text], text.split(";"), text.split(","), text.split(/\s/)];
    const lists = ways.map((parts) => parts.map((part) => part.trim()).filter(Boolean));
    const found = lists.map((names) => names.map(world.find)).find((states) => !states.includes(null));
    const unknown = lists[1].find((name) => world.find(name) === null);
    return `${found ?? refuse(key, "states’ names, with semicolons between them", unknown ?? text)}`;
  },
};

/** @param {string} key */
function formatOf(key) {
  if (!world.PLACES.includes(key)) return schema[key].bounds ? NUMBER : TEXT;
  return !schema[key].most ? STATE : world.description()?.names ? NAMES : TEXT;
}

// Text that is not allowed never reaches the view, so the last good picture stays.
export function Box({ setting, lines = 1, ...props }) {
  const value = useLive(() => formatOf(setting).write(setting));
  const names = useLive(() => world.PLACES.includes(setting) && world.description()?.names);
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const [fault, setFault] = useState(/** @type {string | null} */ (null));
  const list = useId();
  useEffect(() => (setDraft(null), setFault(null)), [value]);

  function commit() {
    if (draft === null) return;
    let text;
    try {
      text = formatOf(setting).read(setting, draft.trim());
    } catch (error) {
      return setFault(/** @type {Error} */ (error).message);
    }
    setDraft(null);
    setFault(null);
    view.set({ [setting]: text });
  }

  const suggested = names && !schema[setting].most && names.length <= MOST_SUGGESTIONS ? names : null;
  const input = h(lines > 1 ? "textarea" : "input", {
    ...props,
    ...(lines > 1 ? { rows: lines } : { type: "text" }),
    ...(names && { className: "names", title: value }),
    ...(suggested && { list }),
    value: draft ?? value,
    spellCheck: false,
    autoComplete: "off",
    "aria-invalid": Boolean(fault),
    onChange: ({ target }) => setDraft(target.value),
    onBlur: commit,
    onKeyDown: ({ key }) => key === "Enter" && lines === 1 && commit(),
  });
  const options = suggested?.map((name) => h("option", { key: name, value: name }));
  return h(
    Fragment,
    null,
    input,
    options && h("datalist", { id: list }, options),
    fault && h("p", { role: "alert", className: "fault" }, fault),
  );
}
