// The World section's own controls: drawing, undo and the presets.
(() => {
  const { createElement: h, useEffect, useRef, useState } = window.React;
  const button = (label, onClick, props) => h("button", { type: "button", onClick, ...props }, label);

  const HINT = "Click or drag on a map to draw and erase. By keyboard, use the arrows and Space.";

  // Tools that change several `keys` at once must change all or none, so one lock disables them.
  function Unlocked({ keys, children }) {
    const disabled = cogeo.useLive(() => keys.some((key) => cogeo.restricted("lock", key)));
    const hidden = cogeo.useLive(() => cogeo.restricted("hide", "walls"));
    return h("fieldset", { className: "unlocked", role: "none", disabled, hidden }, children);
  }

  function Editor() {
    const row = useRef();
    const drawing = cogeo.useLive(cogeo.painting.drawing);
    const [undo, redo] = ["undo", "redo"].map((way) => cogeo.useLive(() => cogeo.undo.can(way)));
    const walls = cogeo.useLive(() => cogeo.view.get("walls"));
    // Whoever starts to draw needs Undo in sight.
    useEffect(() => void (drawing && (row.current.closest("details").open = true)), [drawing]);

    function draw({ detail: clicks }) {
      if (!cogeo.painting.offered()) return cogeo.view.go("", { ...cogeo.view.query(), click: "wall" });
      cogeo.view.set({ click: drawing ? null : "wall" });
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
      tool("Undo", undo, "Ctrl+Z", () => cogeo.undo.travel("undo")),
      tool("Redo", redo, "Ctrl+Shift+Z", () => cogeo.undo.travel("redo")),
      tool("Clear", walls, "Remove every wall", () => cogeo.view.set({ walls: null })),
      drawing && h("p", { className: "reading" }, HINT),
    );
  }

  function Presets({ presets, mostSeed }) {
    const [seed, setSeed] = useState("0");
    const valid = (text) => /^\d+$/.test(text) && +text <= mostSeed;
    const apply = (name, text) => cogeo.panels.act("apply_preset", { name, seed: valid(text) ? +text : 0 });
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

  Object.assign((window.cogeo_ui ??= {}), { Unlocked, Editor, Presets });
})();
