// Explore's lists. They change with every stop of a slider, so they are drawn here from plain data:
// as Dash components, their hundreds of elements would cost more than the maps.
import { on } from "../runtime/events.js";
import * as panels from "../runtime/panels.js";
import { Fragment, h, useLive } from "../runtime/react.js";
import { revealer } from "../runtime/scrolling.js";
import * as view from "../runtime/view.js";
import * as world from "../runtime/world.js";

function RouteRow({ states, names, colours, gap, detail, chosen }) {
  const stops = states.map((state, index) =>
    h(Fragment, { key: state }, index ? " → " : "", h("b", { style: { "--dot": colours[index] } }, names[index])),
  );
  const onClick = () => view.set({ via: states.slice(1, -1) });
  const props = { type: "button", onClick, title: detail, "aria-pressed": chosen };
  return h("li", null, h("button", props, h("span", null, stops), " ", h("span", null, gap)));
}

// The direct trip and the chosen route as bars on one scale, with a part for each leg.
function Costs({ trips }) {
  const rows = trips.map(({ name, shares, cost }) => {
    const legs = shares.map((share, key) => h("i", { key, style: { "--share": share } }));
    return h(Fragment, { key: name }, h("span", null, name), h("div", null, legs, h("b", null, cost)));
  });
  // The card's reading says the same in words.
  return h("div", { className: "costs", "aria-hidden": true }, rows);
}

export function RouteList({ id, trips = [], columns = [] }) {
  const named = useLive(() => Boolean(world.description()?.names));
  const list = (rows, className) =>
    h(
      "ol",
      { className },
      rows.map((row, key) => h(RouteRow, { ...row, key })),
    );
  const lists = columns.map(({ title, routes, misses }) => {
    const summary = h("summary", null, routes.length ? "Nearest misses" : "None within ε");
    const folded = misses.length > 0 && h("details", null, summary, list(misses, "misses"));
    return h("div", { key: title }, h("h3", null, title), list(routes, "found"), folded);
  });
  const className = `routes ${named ? "with-names" : ""}`;
  return h(Fragment, null, trips.length > 0 && h(Costs, { trips }), h("div", { id, className }, lists));
}

export function Sum({ terms }) {
  const parts = terms.map(([sign, value, name]) =>
    h(Fragment, { key: name }, sign && h("i", null, ` ${sign} `), h("div", null, h("b", null, value), " ", name)),
  );
  return h("div", { className: "sum" }, parts);
}

export function StateNumbers({ id, numbers }) {
  const { note, terms = [], actions = [], scope, standing = {} } = numbers ?? {};
  const bars = actions.map(([name, chance, habit, written]) => {
    const bar = h("span", { className: "bar", style: { "--chance": chance, "--habit": habit } });
    return h("li", { key: name }, h("b", null, written), bar, h("span", { title: name }, name));
  });
  const key = h("p", { className: "reading" }, `Bars: ${scope ?? "each move’s chance"}. Ticks: the habit.`);
  const className = `chances ${actions.some(([name]) => name.length > 9) ? "wordy" : ""}`;
  const body = [h(Sum, { terms }), h("ul", { className }, bars), key];
  const onClick = () => view.set(standing.sets);
  const offer = standing.button && h("button", { type: "button", onClick }, standing.button);
  const line = h("p", { className: "reading standing" }, standing.text, " ", offer);
  return h("div", { id, className: "state-numbers" }, ...(note ? [h("p", null, note)] : body), line);
}

// Bring the closer look into sight when the reader has asked for another kind.
let way, reveal;
function expect() {
  if (way !== (way = view.get("closer"))) reveal = revealer();
}
on("page", () => ((way = null), expect()));
on("view", expect);
on("reply", ({ name, updates }) => {
  if (name !== "closer" || !updates || panels.get(name).waiting) return;
  // By the next frame, Dash has laid the answer out.
  requestAnimationFrame(() => (reveal?.(document.querySelector('[data-card="closer"]')), (reveal = null)));
});
