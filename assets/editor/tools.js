// The World section's own controls: drawing, undo and the presets.
import { Segments } from "../runtime/controls.js";
import * as panels from "../runtime/panels.js";
import { button, h, useEffect, useLive, useRef, useState } from "../runtime/react.js";
import * as view from "../runtime/view.js";
import * as world from "../runtime/world.js";
import { KEYS } from "./drawing.js";
import * as painting from "./painting.js";
import * as undo from "./undo.js";

const AT_CELLS = "By keyboard, use the arrows and Space.";
const AT_SIDES = "By keyboard, press Space on a cell, then on the next.";
const HINTS = {
  wall: `Click or drag on a map to draw and erase. ${AT_CELLS}`,
  mud: `Click or drag on a map to paint and erase. ${AT_CELLS}`,
  thin: `Click or drag along the lines between cells. ${AT_SIDES}`,
  door: `Drag from a cell to the next, the way that the door leads; again to erase. ${AT_SIDES}`,
};

// Tools that change several `keys` at once must change all or none, so one lock disables them.
export function Unlocked({ keys, children }) {
  const disabled = useLive(() => keys.some((key) => view.restricted("lock", key)));
  const hidden = useLive(() => view.restricted("hide", "walls"));
  return h("fieldset", { className: "unlocked", role: "none", disabled, hidden }, children);
}

/** Its children choose the brush. */
export function Editor({ children }) {
  const row = useRef();
  const drawing = useLive(painting.drawing);
  const [canUndo, canRedo] = ["undo", "redo"].map((way) => useLive(() => undo.can(way)));
  const [isGrid, drawn] = [useLive(world.isGrid), useLive(() => KEYS.some(view.get))];
  const hint = useLive(() => HINTS[view.get("brush")]);
  const clear = () => view.set(Object.fromEntries(KEYS.map((key) => [key, null])));
  // Whoever starts to draw needs Undo in sight.
  useEffect(() => void (drawing && (row.current.closest("details").open = true)), [drawing]);

  function draw({ detail: clicks }) {
    if (!painting.offered()) return view.set({ click: "wall" }, { page: "" });
    view.set({ click: drawing ? null : "wall" });
    const map = document.querySelector(".graph.paintable");
    map?.scrollIntoView({ block: "nearest" });
    if (!clicks) map?.focus();
  }

  // A disabled button would drop the keyboard's focus at the last step.
  const tool = (label, able, title, run) => button(label, run, { "aria-disabled": !able, title });
  return h(
    "div",
    { className: "button-row", ref: row },
    isGrid && button("Draw", draw, { "aria-pressed": drawing, title: "Draw walls, mud and doors on a map" }),
    tool("Undo", canUndo, "Ctrl+Z", () => undo.travel("undo")),
    tool("Redo", canRedo, "Ctrl+Shift+Z", () => undo.travel("redo")),
    isGrid && tool("Clear", drawn, "Remove all that is drawn", clear),
    h("div", { className: "stack", hidden: !drawing }, children, h("p", { className: "reading" }, hint)),
  );
}

/** The switch for what a click does. Its last choice is the brush, where there is a grid to paint. */
export function ClickSwitch({ options, brushes, ...props }) {
  const brush = useLive(() => world.isGrid() && brushes[view.get("brush")]);
  return h(Segments, { ...props, options: options.map(([value, word]) => [value, value === "wall" ? brush : word]) });
}

// The picture is a mask, so that it takes the theme's colours.
function Tile({ label, picture, wrap, bare, ...props }) {
  const thumbnail = h("span", {
    className: bare ? "bare" : wrap ? "wraps" : "",
    style: { "--plan": `url("${picture}")` },
  });
  return h("button", { type: "button", ...props }, thumbnail, label);
}

export function Tasks({ tasks }) {
  const open = useLive(() => view.get("world"));
  const tiles = tasks.map(({ name, changes, ...tile }) =>
    h(Tile, { ...tile, key: name, "aria-current": name === open, onClick: () => view.set(changes, { whole: true }) }),
  );
  return h("div", { className: "presets tasks", role: "group", "aria-label": "Tasks" }, tiles);
}

/** In place of the grid's sliders: which world this is, and its children, which change it. */
export function WorldTitle({ children }) {
  const described = useLive(world.description);
  const own = useLive(() => view.get("world_name"));
  if (!described) return null;
  const summary = h("p", { className: "reading" }, described.summary);
  return h("div", { className: "world-title" }, h("b", null, own || described.title), summary, children);
}

export function Presets({ presets, mostSeed }) {
  const [seed, setSeed] = useState("0");
  const valid = (text) => /^\d+$/.test(text) && +text <= mostSeed;
  const apply = (name, text) => panels.act("apply_preset", { name, seed: valid(text) ? +text : 0 });
  const tiles = presets.map(({ name, ...tile }) => h(Tile, { ...tile, key: name, onClick: () => apply(name, seed) }));
  const box = h("input", {
    type: "number",
    min: 0,
    max: mostSeed,
    value: seed,
    "aria-invalid": !valid(seed),
    onChange: ({ target: { value } }) => (setSeed(value), valid(value) && apply("maze", value)),
  });
  const fault = `The seed must be a whole number from 0 to ${mostSeed.toLocaleString("en-GB")}.`;
  return h(
    "div",
    { className: "presets", role: "group", "aria-label": "Ready-made grids" },
    tiles,
    h("label", null, box, "Maze seed"),
    seed && !valid(seed) && h("p", { role: "alert", className: "fault" }, fault),
  );
}
