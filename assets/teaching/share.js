// The Share menu: this view's link and its QR code, with a teacher's restrictions if wanted.
import * as panels from "../runtime/panels.js";
import { h, useEffect, useLive, useState } from "../runtime/react.js";
import * as view from "../runtime/view.js";

const MODES = { "": "Free", lock: "Locked", hide: "Hidden" };

// The distinct values of a data attribute on this page, each with the name that readers see.
function onPage(attribute, label) {
  const named = [...document.querySelectorAll(`main [data-${attribute}]`)].map((element) => {
    const name = element.querySelector(label);
    return [element.dataset[attribute], name?.selectedOptions?.[0].text ?? name?.textContent];
  });
  return named.filter(([key, name], index) => name && named.findIndex(([first]) => first === key) === index);
}

function menu(label, value, options, onChange) {
  const items = options.map(([key, name]) => h("option", { key, value: key }, name));
  const select = h("select", { value, onChange: ({ target }) => onChange(target.value) }, items);
  return h("label", { key: label, className: "control" }, label, select);
}

function Copy({ label, text }) {
  const [copied, setCopied] = useState(null);
  const copy = ({ target }) => {
    target.previousSibling.select();
    // The clipboard exists only on secure pages; elsewhere the text is left selected.
    navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => {},
    );
  };
  const box = h("input", { type: "text", readOnly: true, value: text, "aria-label": label });
  const word = copied === text ? "Copied" : navigator.clipboard ? "Copy" : "Select";
  return h("div", { className: "copy" }, box, h("button", { type: "button", onClick: copy }, word));
}

function Sheet({ code }) {
  const listed = (mode) =>
    view
      .get(mode)
      .split(",")
      .filter(Boolean)
      .map((key) => [key, mode]);
  const [modes, setModes] = useState(Object.fromEntries([...listed("lock"), ...listed("hide")]));
  const [only, setOnly] = useState(view.get("only"));
  const having = (mode) =>
    Object.keys(modes)
      .filter((key) => modes[key] === mode)
      .join();
  const extra = { present: null, only, lock: having("lock"), hide: having("hide") };
  const path = useLive(() => view.address(undefined, { ...view.query(), ...extra }));
  const address = location.origin + path;
  useEffect(() => panels.act("qr_code", address), [address]);

  const picture = code?.image
    ? h("img", { src: code.image, alt: "QR code of the link", hidden: code.address !== address })
    : code && h("p", null, "This link is too long for a QR code.");
  const local = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const frame = `<iframe src="${address.replaceAll("&", "&amp;")}" width="640" height="640" title="cogeo"></iframe>`;
  const restrictions = [["all", "Every control"], ...onPage("control", ".label, label")].map(([key, name]) =>
    menu(name, modes[key] ?? "", Object.entries(MODES), (mode) => setModes({ ...modes, [key]: mode })),
  );
  return h(
    "div",
    { className: "popover share" },
    h(Copy, { label: "Link to this view", text: address }),
    h("div", { className: "code" }, picture),
    local &&
      h(
        "p",
        { className: "reading" },
        "This address works on this computer only. For a class, start cogeo with --host 0.0.0.0 and open it at your network address.",
      ),
    h(
      "details",
      { className: "section" },
      h("summary", null, "For teachers"),
      h(
        "div",
        null,
        menu("Show", only, [["", "The whole page"], ...onPage("card", "header :is(h2, select)")], setOnly),
        h(Copy, { label: "Code for a course page", text: frame }),
        restrictions,
      ),
    ),
  );
}

export function Share({ id, code }) {
  const [open, setOpen] = useState(false);
  const props = { id, className: "menu", onToggle: ({ currentTarget }) => setOpen(currentTarget.open) };
  return h("details", props, h("summary", { className: "button" }, "Share"), open && h(Sheet, { code }));
}
