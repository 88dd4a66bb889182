// A table of inputs that lives in one key of the view. Its format is in pages/thermodynamics/sheet.py.
import { on } from "../runtime/events.js";
import { button, h, useEffect, useLive, useState } from "../runtime/react.js";
import * as view from "../runtime/view.js";

const decode = (cell) => cell.replace(/%(25|2C|3B)/gi, decodeURIComponent);
const encode = (cell) => `${cell ?? ""}`.replace(/[%,;]/g, encodeURIComponent);
const parse = (text) => text.split(";").map((row) => row.split(",").map(decode));
const write = (rows) => rows.map((row) => Array.from(row, encode).join().replace(/,+$/, "")).join(";");

function Cell({ value, commit, ...props }) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  useEffect(() => setDraft(null), [value]);
  const finish = () => draft !== null && (setDraft(null), commit(draft.trim()));
  return h("input", {
    ...props,
    type: "text",
    value: draft ?? value,
    spellCheck: false,
    autoComplete: "off",
    onChange: ({ target }) => setDraft(target.value),
    onBlur: finish,
    onKeyDown: ({ key }) => key === "Enter" && finish(),
  });
}

/**
 * Undo for one key while its table is on screen, also by Ctrl+Z.
 * @param {string} key
 * @returns {(() => void) | undefined} A function that undoes the last change, if there is one.
 */
function useUndo(key) {
  const [texts, setTexts] = useState(() => [view.get(key)]);
  const undo = texts.length > 1 ? () => view.set({ [key]: texts.at(-2) }) : undefined;
  // A return to the text before, by whatever means, takes a step off the list.
  const record = (all, now) => (now === all.at(-1) ? all : now === all.at(-2) ? all.slice(0, -1) : [...all, now]);
  useEffect(() => on("view", () => setTexts((all) => record(all, view.get(key)))), [key]);
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    const hear = (event) => {
      const typing = /** @type {Element} */ (event.target).closest("[type=text], dialog");
      if (typing || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.key !== "z") return;
      event.stopPropagation(); // or else the grid, which is not on this page, would be undone
      undo?.();
    };
    window.addEventListener("keydown", hear, true);
    return () => window.removeEventListener("keydown", hear, true);
  });
  return undo;
}

export function Sheet({ id, setting, presets, columns, noun, most, deepest, longest, faults = [] }) {
  const text = useLive(() => view.get(setting));
  const locked = useLive(() => view.restricted("lock", setting));
  const hidden = useLive(() => view.restricted("hide", setting));
  const undo = useUndo(setting);
  const rows = parse(Object.hasOwn(presets, text) ? presets[text] : text);
  const shown = columns.map(([name, blank], index) => ({ name, blank, index })).slice(deepest ? 1 : 0);
  const save = (next) => view.set({ [setting]: write(next) || "," });
  const depth = (at) => (deepest && Number(rows[at]?.[0])) || 0;
  const label = (at) => rows[at][shown[0].index] || `row ${at + 1}`;

  // The row after the last of this one's descendants.
  function end(at) {
    const next = rows.findIndex((_, other) => other > at && depth(other) <= depth(at));
    return next < 0 ? rows.length : next;
  }

  function cell(at, { name, blank, index }) {
    const leaf = end(at) === at + 1;
    const unused = deepest && (at === 0 ? ["prior", "reward"] : leaf ? ["mover", "β"] : []);
    if (unused && unused.includes(name)) return null;
    const commit = (entry) => save(rows.with(at, Object.assign([...rows[at]], { [index]: entry })));
    const props = {
      value: rows[at][index] ?? "",
      "aria-label": `${name} of ${label(at)}`,
      "aria-invalid": faults.some(([row, column]) => row === at && column === name),
    };
    if (name !== "mover") return h(Cell, { ...props, commit, placeholder: blank, maxLength: longest });
    const options = [h("option", { value: "" }, "■ agent"), h("option", { value: "environment" }, "● environment")];
    return h("select", { ...props, onChange: ({ target }) => commit(target.value) }, ...options);
  }

  function tools(at) {
    const tool = (sign, name, disabled, onClick) =>
      h("button", { type: "button", title: name, "aria-label": name, disabled, onClick }, sign);
    const branch = () => save(rows.toSpliced(end(at), 0, [depth(at) + 1, "New"]));
    // The next row moves up under the pointer, so the second click of a double click is ignored.
    const remove = ({ detail: clicks }) => clicks < 2 && save(rows.toSpliced(at, end(at) - at));
    const full = rows.length >= most || depth(at) >= deepest;
    return h(
      "div",
      { className: "row-tools" },
      deepest > 0 && tool("+", `Add a branch after ${label(at)}`, full, branch),
      tool("×", `Remove ${label(at)}`, deepest ? at === 0 : rows.length === 1, remove),
    );
  }

  const head = h("tr", null, ...shown.map(({ name }) => h("th", { scope: "col" }, name)), h("td"));
  // A link may hold far more rows than are allowed: enough are drawn to cut it down.
  const body = rows.slice(0, 2 * most).map((_, at) => {
    const cells = shown.map((column) => h("td", null, cell(at, column)));
    return h("tr", { key: at, style: { "--depth": Math.min(depth(at), deepest) } }, ...cells, h("td", null, tools(at)));
  });
  const add = () => save([...rows, ["New", 0.1, 0]]);
  return h(
    "fieldset",
    {
      id,
      className: "lab-sheet",
      role: "none",
      "data-control": setting,
      "data-label": "The table",
      disabled: locked,
      hidden,
    },
    h("table", null, h("thead", null, head), h("tbody", null, body)),
    !deepest && button(`Add an ${noun}`, add, { disabled: rows.length >= most }),
    button("Undo", () => undo?.(), { disabled: !undo, title: "Undo the last change to the table (Ctrl+Z)" }),
  );
}
