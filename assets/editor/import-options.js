// The import dialog's choices of how to read a map. Each sets a field of `Upload` in importing.py,
// and an empty one leaves it to the reader.
import { h } from "../runtime/react.js";

const AUTOMATIC = "auto";
const TEXT = ["text", "table"];
const TABLES = [...TEXT, "edges", "matrix"];
const KINDS = Object.entries({ grid: "a grid", edges: "edges", matrix: "a matrix" });
const BLOCKED = Object.entries({ bump: "is a bump", forbidden: "is forbidden" });
const DIRECTED = Object.entries({ false: "both ways", true: "one way" });
const RULES = { destination: "the node entered", direction: "compass direction", order: "order in the file" };

/** A labelled list of [value, text] pairs. */
function select(label, value, pairs, onChange) {
  const options = pairs.map(([each, text]) => h("option", { key: each, value: each }, text));
  return h("label", { key: label }, label, h("select", { value, onChange, "aria-label": label }, options));
}

/** How the map becomes a world. `rules` has what the server offers, and what it has used. */
export function Rules({ rules, options, choose }) {
  const named = (names, words = {}) => names?.map((name) => [name, Object.hasOwn(words, name) ? words[name] : name]);
  /** @type {[string, string, string[][]][]} */
  const menus = [
    ["moves", "Moves", named(rules.offered.moves)],
    ["actions", "Name each action by", named(rules.offered.actions, RULES)],
    ["cost", "An edge costs", named(rules.offered.cost, { "": "1" })],
    ["directed", "Edges lead", DIRECTED],
    ["blocked", "A move with no edge", BLOCKED],
  ];
  const menu = ([key, label, pairs]) =>
    select(label, `${options[key] ?? rules.used[key]}`, pairs, ({ target }) => choose({ [key]: target.value }));
  return h("div", { className: "map-options rules" }, menus.filter(([key]) => key in rules.used).map(menu));
}

/** The controls that bear on `format`, or all of them if the file could not be read. */
export function Layout({ format, separators, options, choose }) {
  const onChange =
    (key) =>
    ({ target }) =>
      choose({ [key]: target.value || undefined });
  const list = (pairs) => (key, label) => select(label, options[key] ?? "", [["", AUTOMATIC], ...pairs], onChange(key));
  const number = (range) => (key, label) => {
    const input = { type: "number", placeholder: AUTOMATIC, "aria-label": label, ...range };
    return h("label", { key }, label, h("input", { ...input, value: options[key] ?? "", onChange: onChange(key) }));
  };
  /** @type {[string, string, string[], (key: string, label: string) => any][]} */
  const controls = [
    ["kind", "Kind", [...TABLES, "json", "npy"], list(KINDS)],
    ["separator", "Separator", [...TABLES, "thin-walls"], list(separators.map((each) => [each, each]))],
    ["skip", "Lines to skip", TABLES, number({ min: 0 })],
    ["index", "Index column", TEXT, list(["yes", "no"].map((each) => [each, each]))],
    ["digit_costs", "Digits", [...TEXT, "json", "npy", "thin-walls"], list([["yes", "costs"]])],
    ["cell_size", "Cell size, in pixels", ["picture"], number({ min: 1, step: "any" })],
  ];
  const shown = controls.filter(([key, , formats]) => !format || formats.includes(format) || options[key]);
  return h(
    "div",
    { className: "map-options" },
    shown.map(([key, label, , control]) => control(key, label)),
  );
}

/** A button for each symbol that may be the wall, where the file leaves that in doubt. */
export function WallChoices({ symbols, choose }) {
  const button = (symbol) =>
    h("button", { key: symbol, type: "button", onClick: () => choose({ walls: [symbol] }) }, `${symbol} is the wall`);
  return h("div", { className: "map-options" }, symbols.map(button));
}
