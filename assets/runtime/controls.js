// The components behind components/ui/controls.py: native inputs that show and change the view.
import { emit } from "./events.js";
import { h, useId, useLive } from "./react.js";
import { Box, toNumber } from "./text-box.js";
import * as view from "./view.js";
import { imposed } from "./webgl.js";
import * as world from "./world.js";

const useSetting = (key) => useLive(() => view.get(key));
const control = (setting, kind, ...children) => h(Control, { setting, kind }, ...children);

function Control({ setting, kind, children }) {
  const hidden = useLive(() => view.restricted("hide", setting) || !world.uses(setting));
  const disabled = useLive(() => view.restricted("lock", setting)) || hidden || setting in imposed;
  return h(
    "fieldset",
    { className: `control ${kind}`, "data-control": setting, role: "none", hidden, disabled },
    children,
  );
}

function nearest(stops, text) {
  if (stops.includes(text)) return stops.indexOf(text);
  const gaps = stops.map((stop) => Math.abs(toNumber(stop) - toNumber(text)));
  return Math.max(0, gaps.indexOf(Math.min(...gaps)));
}

export function Slider({ setting, label, name, stops, words, span, ends, box, also }) {
  const value = useSetting(setting);
  const second = useLive(() => also && view.get(also));
  const lastState = useLive(() => !stops.length && !span && world.size() - 1);
  const word = useLive(() => (lastState === false ? words[value] : world.name(+value)));
  const [min, max] = stops.length ? [0, stops.length - 1] : (span ?? [0, lastState]);
  const position = stops.length ? nearest(stops, value) : Math.max(min, Math.min(+value, max));
  const text = also ? `${value} × ${second}` : (word ?? value.replace("inf", "∞"));

  function move({ target }) {
    let next = stops.length ? stops[target.value] : target.value;
    if (!stops.length && !span) next = world.firstFrom(+next, Math.sign(next - position)) ?? value;
    view.set({ [setting]: next, ...(also && { [also]: next }) }, { continuous: true });
  }

  return control(
    setting,
    "slider",
    h("span", { className: "label" }, label),
    box ? h(Box, { setting, "aria-label": `exact ${name}` }) : h("span", { className: "value" }, text),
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

export function Entry({ setting, label, placeholder, lines }) {
  const id = useId();
  const name = h("label", { htmlFor: id, className: "label" }, label);
  return control(setting, "entry", name, h(Box, { id, setting, placeholder, lines }));
}

export function Segments({ setting, label, options }) {
  const current = useSetting(setting);
  const name = useId();
  const offered = options.filter(([, word]) => word);
  const radios = offered.map(([value, word]) => {
    const onChange = () => view.set({ [setting]: value });
    const radio = h("input", { type: "radio", name, value, checked: value === current, onChange });
    return h("label", { key: value }, radio, word);
  });
  const group = h("div", { role: "radiogroup", "aria-label": label }, radios);
  return control(setting, "segments", h("span", { className: "label" }, label), group);
}

export function Select({ setting, label, options }) {
  const id = useId();
  const onChange = ({ target }) => view.set({ [setting]: target.value });
  const items = options.map(([value, word]) => h("option", { key: value, value }, word));
  const menu = h("select", { id, value: useSetting(setting), onChange }, items);
  return control(setting, "select", h("label", { htmlFor: id, className: "label" }, label), menu);
}

export function Switch({ setting, label }) {
  const checked = useLive(() => view.isOn(setting));
  const onChange = () => view.set({ [setting]: checked ? "0" : "1" });
  const input = h("input", { type: "checkbox", checked, onChange });
  return control(setting, "switch", h("label", null, input, label));
}

export function When({ setting, values, show, children }) {
  const hidden = values.includes(useSetting(setting).toLowerCase()) !== show;
  return h("div", { className: "when", hidden }, children);
}

/** Shows its children only while a move has several outcomes (or has not, if `show` is false). */
export function WhenStochastic({ show, children }) {
  return h("div", { className: "when", hidden: useLive(world.stochastic) !== show }, children);
}

export function Link({ page, query: given, also, isHome, className, children }) {
  // Under a teacher's link, the logo keeps what is locked or hidden, and clears the rest.
  const restricted = useLive(() => Boolean(view.get("lock") || view.get("hide")));
  const query = isHome && restricted ? {} : given;
  const target = () => (query ? view.destination(query) : { ...view.query(), ...view.permitted(also ?? {}) });
  const href = useLive(() => view.address(page, target() ?? view.query()));
  const here = useLive(() => !query && view.page() === page);
  function onClick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (query) view.go(page, query);
    else view.set(also ?? {}, { page });
  }
  return h("a", { href, className, onClick, "aria-current": here ? "page" : null }, children);
}

// The buttons that `button` makes in components/ui/controls.py.
document.addEventListener("click", ({ target }) => {
  const { command, payload = "null" } = /** @type {Element} */ (target).closest("[data-command]")?.dataset ?? {};
  if (command) emit(/** @type {any} */ (command), JSON.parse(payload));
});
