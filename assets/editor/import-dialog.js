// The import dialog. components/pages/common/importing.py reads the map; the view changes only on Apply.
import { Dialog } from "../runtime/dialog.js";
import { on } from "../runtime/events.js";
import { base64 } from "../runtime/files.js";
import * as panels from "../runtime/panels.js";
import { Fragment, h, useEffect, useLive, useState } from "../runtime/react.js";
import { sentence } from "../runtime/status.js";
import * as view from "../runtime/view.js";
import { Layout, Rules, WallChoices } from "./import-options.js";
import { recall, remember } from "./last-import.js";

/**
 * A chosen file or pasted `text`, the `name` of one maze in it, the roles given to its symbols,
 * and the other `options` for reading it.
 * @typedef {{blob?: any, text?: string, name?: string, roles: Record<string, string>, options?: any}} Source
 */

const TYPING = 250; // ms of rest before pasted or typed text is read
const EXAMPLES = "Or paste a map, such as\nS..#....\n.#...#.G\nor a graph, such as\nfrom,to\nHome,Park";

// What the server makes of `source`. A reading belongs to the source that it names.
function useReading(source, limit, tooLarge) {
  const [reading, setReading] = useState(/** @type {Record<string, any>} */ ({}));
  useEffect(() => {
    const { blob, name, roles, options } = source;
    if (!blob) return setReading({ source });
    if (blob.size > limit) return setReading({ source, error: tooLarge });
    const over = new AbortController();
    const hear = (reply) =>
      reply.name === "read_map" &&
      setReading({ source, error: reply.error, .../** @type {any} */ (reply.updates?.[0])?.detail });
    function ask(data) {
      if (over.signal.aborted) return;
      over.signal.onabort = on("reply", hear);
      panels.act("read_map", { data, filename: blob.name ?? "", name, roles, ...options });
    }
    const unreadable = () => setReading({ source, error: "That file cannot be opened." });
    const timer = setTimeout(() => base64(blob).then(ask, unreadable), blob.name ? 0 : TYPING);
    return () => (over.abort(), clearTimeout(timer));
  }, [source]);
  return reading;
}

function Legend({ legend, roles, chosen, choose }) {
  const rows = legend.map(({ text, role, count, colour }) => {
    const symbol = text.trim() || (text ? "space" : "empty");
    const options = [
      !role && h("option", { key: "", value: "" }, "unknown"),
      roles.map((r) => h("option", { key: r }, r)),
    ];
    const value = Object.hasOwn(chosen, text) ? chosen[text] : (role ?? "");
    const onChange = ({ target }) => target.value && choose({ ...chosen, [text]: target.value });
    return h(
      "li",
      { key: text, style: { "--dot": colour ?? "transparent" } },
      h("code", null, symbol),
      h("span", { className: "reading" }, `× ${count.toLocaleString("en-GB")}`),
      h("select", { value, onChange, "aria-label": `Role of ${symbol}`, "aria-invalid": !role }, ...options),
    );
  });
  return h("ul", { className: "symbols", "aria-label": "Legend" }, rows);
}

function Preview({ reading, source, setSource, roles, children }) {
  const { name, names, aspect, summary, picture, legend } = reading;
  const onChange = ({ target }) => setSource({ ...source, name: target.value });
  const options = names.map((each) => h("option", { key: each, value: each }, each));
  const mazes = h("label", null, "Maze ", h("select", { value: source.name ?? name, onChange }, options));
  const choose = (chosen) => setSource({ ...source, roles: chosen });
  return h(
    "div",
    { className: "map-preview" },
    h(
      "figure",
      null,
      picture && h("img", { src: picture, alt: "The map as it is read", style: { "--aspect": aspect } }),
      h("figcaption", { className: "reading" }, [name, ...summary].filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      { className: "stack" },
      names.length > 1 && mazes,
      children,
      legend && h(Legend, { legend, roles, chosen: source.roles, choose }),
    ),
  );
}

function ImportDialog({ roles, separators, limit, tooLarge, first, onClose }) {
  const [source, setSource] = useState(/** @type {Source} */ (first ?? { roles: {} }));
  const reading = useReading(source, limit, tooLarge);
  const fresh = reading.source === source;
  const open = (blob) => blob && setSource({ blob, roles: {} });
  const options = source.options ?? {};
  const choose = (changes) => setSource({ ...source, options: { ...options, ...changes } });
  function type({ target: { value: text } }) {
    // Choices outlive an edit of the text, except which digit is the wall, which is asked again.
    const kept = source.text ? { roles: source.roles, options: { ...options, walls: undefined } } : { roles: {} };
    setSource({ text, blob: text.trim() && new Blob([text]), ...kept });
  }
  // Emptying the input lets a corrected file be chosen again.
  const onChange = ({ target }) => (open(target.files[0]), (target.value = ""));
  const actions = (close) => {
    const onClick = () => (remember(source, reading.changes), view.set(reading.changes, { whole: true }), close());
    return [
      h("span", { className: "reading", role: "status" }, fresh ? "Undo brings the present world back." : "Reading…"),
      h("button", { type: "button", onClick: close }, "Cancel"),
      h("button", { type: "button", className: "primary", disabled: !fresh || !reading.changes, onClick }, "Apply"),
    ];
  };
  const dropping = {
    onDragOver: (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
    onDrop: (event) => event.dataTransfer.files.length && (event.preventDefault(), open(event.dataTransfer.files[0])),
  };
  const picker = h("input", { type: "file", className: "unseen", onChange });
  const formats =
    "or drop one here: a grid (text, Moving AI .map, CSV, .npy, JSON, a picture), a graph (edge list, matrix, GraphML, node-link JSON) or a saved world";
  const box = { rows: 6, wrap: "off", spellCheck: false, "aria-label": "Paste a map" };
  return h(
    Dialog,
    { title: "Import a world", onClose, actions, ...dropping },
    h(
      "div",
      { className: "file-picker" },
      h("label", { className: "button" }, picker, "Choose a file…"),
      h("span", { className: "reading" }, source.blob?.name ?? formats),
    ),
    h("textarea", {
      ...box,
      placeholder: EXAMPLES,
      value: source.text ?? "",
      onChange: type,
    }),
    source.blob && reading.source?.blob && h(Layout, { format: reading.format, separators, options, choose }),
    reading.summary &&
      h(
        Preview,
        { reading, source, setSource, roles },
        reading.rules && h(Rules, { rules: reading.rules, options, choose }),
      ),
    reading.error && h("p", { role: "alert", className: "refusal" }, sentence(reading.error)),
    h(WallChoices, { symbols: reading.wallChoices ?? [], choose }),
    h(
      "ul",
      { className: "notices reading" },
      reading.notices?.map((notice, key) => h("li", { key }, notice)),
    ),
  );
}

export function Importer(props) {
  const [open, setOpen] = useState(false);
  const first = useLive(() => (props.again ? recall() : undefined));
  const label = props.again ? "Change its rules…" : "Import…";
  const button = (first || !props.again) && h("button", { type: "button", onClick: () => setOpen(true) }, label);
  return h(Fragment, null, button, open && h(ImportDialog, { ...props, first, onClose: () => setOpen(false) }));
}
