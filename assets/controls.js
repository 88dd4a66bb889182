// The components behind components/controls.py: native inputs that show and change the view.
(() => {
  const cogeo = (window.cogeo ??= {});
  const { createElement: h, useEffect, useId, useState, useSyncExternalStore } = window.React;

  const listeners = new Set();
  const subscribe = (listener) => (listeners.add(listener), () => listeners.delete(listener));
  let due = false;

  function notify() {
    due = false;
    listeners.forEach((listener) => listener());
  }

  // An input must have its new value before its event ends. One answer's statuses can be told at once.
  document.addEventListener("cogeo:view", notify);
  document.addEventListener("cogeo:status", () => due || ((due = true), queueMicrotask(() => due && notify())));

  // The current result of `read`, which must not be made anew. A change draws the component again.
  const useLive = (cogeo.useLive = (read) => useSyncExternalStore(subscribe, read));
  const useSetting = (key) => useLive(() => cogeo.view.get(key));
  const toNumber = (text) => Number(text.replace(/^([+-]?)(inf|∞)$/i, "$1Infinity"));
  const control = (setting, kind, ...children) => h(Control, { setting, kind }, ...children);

  function Control({ setting, kind, children }) {
    const hidden = useLive(() => cogeo.restricted("hide", setting));
    const disabled = useLive(() => cogeo.restricted("lock", setting));
    return h("fieldset", { className: `control ${kind}`, "data-control": setting, role: "none", hidden, disabled }, children);
  }

  function nearest(stops, text) {
    if (stops.includes(text)) return stops.indexOf(text);
    const gaps = stops.map((stop) => Math.abs(toNumber(stop) - toNumber(text)));
    return Math.max(0, gaps.indexOf(Math.min(...gaps)));
  }

  // A number past its limits never reaches the view, so the last good picture stays.
  function Box({ setting, lines = 1, lastState = false, ...props }) {
    const freeCell = { bounds: ["0", `${lastState}`], whole: true, allowed: `a free cell from 0 to ${lastState}` };
    const { bounds, whole, allowed } = lastState === false ? cogeo.schema[setting] : freeCell;
    const fits = (number) =>
      number >= toNumber(bounds[0]) &&
      number <= toNumber(bounds[1]) &&
      (!whole || Number.isInteger(number)) &&
      (lastState === false || !cogeo.grid.walls().has(number));
    const value = useLive(() => (!bounds && cogeo.view.query()[setting]) || cogeo.view.get(setting));
    const [draft, setDraft] = useState(null);
    const [fault, setFault] = useState(null);
    useEffect(() => (setDraft(null), setFault(null)), [value]);

    function commit() {
      if (draft === null) return;
      const text = bounds ? draft.trim().replace("−", "-") || "nothing" : draft.trim();
      if (bounds && !fits(toNumber(text))) return setFault(`${setting} must be ${allowed}, not ${text}.`);
      setDraft(null);
      setFault(null);
      cogeo.view.set({ [setting]: bounds ? `${toNumber(text)}`.replace("Infinity", "inf") : text });
    }

    const input = h(lines > 1 ? "textarea" : "input", {
      ...props,
      ...(lines > 1 ? { rows: lines } : { type: "text" }),
      value: draft ?? value,
      spellCheck: false,
      autoComplete: "off",
      "aria-invalid": Boolean(fault),
      onChange: ({ target }) => setDraft(target.value),
      onBlur: commit,
      onKeyDown: ({ key }) => key === "Enter" && lines === 1 && commit(),
    });
    return h(React.Fragment, null, input, fault && h("p", { role: "alert", className: "fault" }, fault));
  }

  function Slider({ setting, label, name, stops, words, span, ends, box, also }) {
    const value = useSetting(setting);
    const second = useLive(() => also && cogeo.view.get(also));
    const lastState = useLive(() => !stops.length && !span && cogeo.grid.size() - 1);
    const [min, max] = stops.length ? [0, stops.length - 1] : (span ?? [0, lastState]);
    const position = stops.length ? nearest(stops, value) : Math.max(min, Math.min(+value, max));
    const text = also ? `${value} × ${second}` : (words[value] ?? value.replace("inf", "∞"));

    function move({ target }) {
      let next = stops.length ? stops[target.value] : target.value;
      if (!stops.length && !span) next = cogeo.grid.freeFrom(+next, Math.sign(next - position)) ?? value;
      cogeo.view.set({ [setting]: next, ...(also && { [also]: next }) }, { continuous: true });
    }

    return control(
      setting,
      "slider",
      h("span", { className: "label" }, label),
      box ? h(Box, { setting, lastState, "aria-label": `exact ${name}` }) : h("span", { className: "value" }, text),
      h("input", {
        type: "range",
        role: "slider",
        min,
        max,
        value: position,
        onChange: move,
        style: { "--filled": (position - min) / (max - min || 1) },
        "aria-label": name,
        "aria-valuenow": position,
        "aria-valuetext": text,
      }),
      ends && h("div", { className: "ends" }, h("span", null, ends[0]), h("span", null, ends[1])),
    );
  }

  function Entry({ setting, label, placeholder, lines }) {
    const id = useId();
    const name = h("label", { htmlFor: id, className: "label" }, label);
    return control(setting, "entry", name, h(Box, { id, setting, placeholder, lines }));
  }

  function Segments({ setting, label, options }) {
    const current = useSetting(setting);
    const name = useId();
    const radios = options.map(([value, word]) => {
      const onChange = () => cogeo.view.set({ [setting]: value });
      const radio = h("input", { type: "radio", name, value, checked: value === current, onChange });
      return h("label", { key: value }, radio, word);
    });
    const group = h("div", { role: "radiogroup", "aria-label": label }, radios);
    return control(setting, "segments", h("span", { className: "label" }, label), group);
  }

  function Select({ setting, label, options }) {
    const id = useId();
    const onChange = ({ target }) => cogeo.view.set({ [setting]: target.value });
    const items = options.map(([value, word]) => h("option", { key: value, value }, word));
    const menu = h("select", { id, value: useSetting(setting), onChange }, items);
    return control(setting, "select", h("label", { htmlFor: id, className: "label" }, label), menu);
  }

  function Switch({ setting, label }) {
    const checked = useLive(() => cogeo.view.isOn(setting));
    const onChange = () => cogeo.view.set({ [setting]: checked ? "0" : "1" });
    const input = h("input", { type: "checkbox", checked, onChange });
    return control(setting, "switch", h("label", null, input, label));
  }

  function When({ setting, values, show, children }) {
    const hidden = values.includes(useSetting(setting).toLowerCase()) !== show;
    return h("div", { className: "when", hidden }, children);
  }

  function Link({ page, query, also, className, children }) {
    const target = () => cogeo.presented(query ?? { ...cogeo.view.query(), ...also });
    const href = useLive(() => cogeo.view.address(page, target()));
    const here = useLive(() => !query && cogeo.view.page() === page);
    function onClick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      cogeo.view.go(page, target());
    }
    return h("a", { href, className, onClick, "aria-current": here ? "page" : null }, children);
  }

  Object.assign((window.cogeo_ui ??= {}), { Slider, Entry, Segments, Select, Switch, When, Link });
})();
