// Share's "For teachers": menus that lock or hide controls in the shared link, or show one card alone.
import { covers, names } from "../runtime/locks.js";
import { Fragment, h } from "../runtime/react.js";
import { groups } from "../runtime/site.js";

/** @import { Query } from "../runtime/view.js" */

const MODES = Object.entries({ "": "Free", lock: "Locked", hide: "Hidden" });

/** The distinct values of a data attribute on this page, each with the name that readers see. */
function onPage(attribute, label) {
  const named = new Map();
  for (const element of document.querySelectorAll(`main [data-${attribute}]`)) {
    const title = element.querySelector(label);
    const name = element.dataset.label ?? title?.selectedOptions?.[0].text ?? title?.textContent;
    if (name && !named.has(element.dataset[attribute])) named.set(element.dataset[attribute], name);
  }
  return [...named];
}

/**
 * The list for `mode` in which `name` is covered or not, and which names nothing needlessly.
 * @type {(query: Query, mode: "lock" | "hide", name: string, covered: boolean) => string}
 */
function listWith(query, mode, name, covered) {
  const bare = (entry) => entry.replace(/^-/, "");
  let list = [...names(query[mode]).filter((entry) => bare(entry) !== name), covered ? name : `-${name}`];
  for (const entry of list) {
    const rest = list.filter((other) => other !== entry);
    if (covers({ ...query, [mode]: rest.join() }, mode, bare(entry)) === (entry === bare(entry))) list = rest;
  }
  return list.join();
}

function Menu({ label, value, options, choose }) {
  const items = options.map(([key, name]) => h("option", { key, value: key }, name));
  const select = h("select", { value, onChange: ({ target }) => choose(target.value) }, items);
  return h("label", { className: "control" }, label, select);
}

/** @param {{query: Query, change: (keys: Query) => void}} props The shared link, and how to change it. */
export function Restrictions({ query, change }) {
  /** @param {string[]} entry */
  function menu([name, label]) {
    const value = covers(query, "hide", name) ? "hide" : covers(query, "lock", name) ? "lock" : "";
    // Hiding a control takes no lock off it.
    const lock = (mode) => (mode === "hide" ? (query.lock ?? "") : listWith(query, "lock", name, mode === "lock"));
    const choose = (mode) => change({ lock: lock(mode), hide: listWith(query, "hide", name, mode === "hide") });
    return h(Menu, { key: name, label, value, options: MODES, choose });
  }
  const wide = [["all", "Every control"], ...Object.entries(groups).map(([name, { label }]) => [name, label])];
  const single = onPage("control", ".label, label");
  if (document.querySelector("main .unlocked")) single.push(["walls", "Walls"]);
  const cards = [["", "The whole page"], ...onPage("card", "header :is(h2, select)")];
  return h(
    Fragment,
    null,
    h(Menu, { label: "Show", value: query.only ?? "", options: cards, choose: (only) => change({ only }) }),
    wide.map(menu),
    h("details", { className: "section" }, h("summary", null, "Exceptions"), h("div", null, single.map(menu))),
  );
}
