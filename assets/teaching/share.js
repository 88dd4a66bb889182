// The Share menu: this view's link and its QR code, with a teacher's restrictions if wanted.
import { SaveWorld } from "../export/downloads.js";
import { LONGEST_ADDRESS, wholeSearch } from "../runtime/long-values.js";
import * as panels from "../runtime/panels.js";
import { button, Fragment, h, useEffect, useLive, useState } from "../runtime/react.js";
import { tabStorage } from "../runtime/storage.js";
import * as view from "../runtime/view.js";
import { Restrictions } from "./restrictions.js";

const LOCAL =
  "This address works on this computer only. For a class, start cogeo with --host 0.0.0.0 and open it at your network address.";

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
  return h("div", { className: "copy" }, box, button(word, copy));
}

function LinkAndCode({ address, code }) {
  useEffect(() => panels.act("qr_code", address), [address]);
  const picture = code?.image
    ? h("img", { src: code.image, alt: "QR code of the link", hidden: code.address !== address })
    : code && h("p", null, "This link is too long for a QR code.");
  return h(
    Fragment,
    null,
    h(Copy, { label: "Link to this view", text: address }),
    h("div", { className: "code" }, picture),
    /^(localhost|127\.|\[::1\])/.test(location.hostname) && h("p", { className: "reading" }, LOCAL),
  );
}

function TooLong({ length }) {
  const [has, most] = [length, LONGEST_ADDRESS].map((count) => count.toLocaleString("en-GB"));
  const reason = `This view cannot be shared as a link. It needs ${has} characters, and many servers refuse more than ${most}.`;
  const remedy =
    "Send the world as a file, to import under World. If it is small, unpin a comparison or shorten a table.";
  const refusal = h("p", { role: "alert", className: "refusal" }, `${reason} ${remedy}`);
  return h(Fragment, null, refusal, h(SaveWorld, { label: "Save the world as a file" }));
}

function Popover({ code }) {
  // They outlast the menu and a reload, so that a latecomer gets the same link.
  const [chosen, setChosen] = useState(() => JSON.parse(tabStorage.cogeoRestrictions ?? "{}"));
  useEffect(() => void (tabStorage.cogeoRestrictions = JSON.stringify(chosen)), [chosen]);
  const query = { ...useLive(view.query), present: "", ...chosen };
  if (chosen.only && !document.querySelector(`[data-card="${chosen.only}"]`)) query.only = "";
  const address = location.origin + view.address(view.page(), query, wholeSearch);
  const fits = address.length <= LONGEST_ADDRESS;
  const [restricted] = useState(Boolean(query.lock || query.hide || query.only));
  const frame = `<iframe src="${address.replaceAll("&", "&amp;")}" width="640" height="640" title="cogeo"></iframe>`;
  return h(
    "div",
    { className: "popover share" },
    fits ? h(LinkAndCode, { address, code }) : h(TooLong, { length: address.length }),
    h(
      "details",
      { className: "section", open: restricted },
      h("summary", null, "For teachers"),
      h(
        "div",
        null,
        fits && h(Copy, { label: "Code for a course page", text: frame }),
        h(Restrictions, { query, change: (keys) => setChosen({ ...chosen, ...keys }) }),
      ),
    ),
  );
}

export function Share({ id, code }) {
  const [open, setOpen] = useState(false);
  const props = { id, className: "menu", onToggle: ({ currentTarget }) => setOpen(currentTarget.open) };
  return h("details", props, h("summary", { className: "button" }, "Share"), open && h(Popover, { code }));
}
