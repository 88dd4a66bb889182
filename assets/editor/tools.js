// The World section's own controls: drawing, undo and the presets.
import * as panels from "../runtime/panels.js";
import { button, h, useEffect, useLive, useRef, useState } from "../runtime/react.js";
import * as view from "../runtime/view.js";
import * as painting from "./painting.js";
import * as undo from "./undo.js";

const HINT = "Click or drag on a map to draw and erase. By keyboard, use the arrows and Space.";

// Tools that change several `keys` at once must change all or none, so one lock disables them.
export function Unlocked({ keys, children }) {
  const disabled = useLive(() => keys.some((key) => view.restricted("lock", key)));
  const hidden = useLive(() => view.restricted("hide", "walls"));
  return h("fieldset", { className: "unlocked", role: "none", disabled, hidden }, children);
}

export function Editor() {
  const row = useRef();
  const drawing = useLive(painting.drawing);
  const [canUndo, canRedo] = ["undo", "redo"].map((way) => useLive(() => undo.can(way)));
  const walls = useLive(() => view.get("walls"));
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
    button("Draw", draw, { "aria-pressed": drawing, title: "Draw and erase walls on a map" }),
    tool("Undo", canUndo, "Ctrl+Z", () => undo.travel("undo")),
    tool("Redo", canRedo, "Ctrl+Shift+Z", () => undo.travel("redo")),
    tool("Clear", walls, "Remove every wall", () => view.set({ walls: null })),
    drawing && h("p", { className: "reading" }, HINT),
  );
}

export function Presets({ presets, mostSeed }) {
  const [seed, setSeed] = useState("0");
  const valid = (text) => /^\d+$/.test(text) && +text <= mostSeed;
  const apply = (name, text) => panels.act("apply_preset", { name, seed: valid(text) ? +text : 0 });
  const tiles = presets.map(({ name, label, picture, wrap }) => {
    const thumbnail = h("span", { key: 0, className: wrap ? "wraps" : "", style: { "--plan": `url(${picture})` } });
    return button([thumbnail, label], () => apply(name, seed), { key: name });
  });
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
    { className: "presets", role: "group", "aria-label": "Ready-made worlds" },
    tiles,
    h("label", null, box, "Maze seed"),
    seed && !valid(seed) && h("p", { role: "alert", className: "fault" }, fault),
  );
}
