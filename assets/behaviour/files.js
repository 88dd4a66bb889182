// Bring data: the place to drop files, and the controls of the cards that show their results.
import { download, save, useJobs } from "../export/downloads.js";
import { button, h, useEffect, useLive, useRef } from "../runtime/react.js";
import * as dataset from "./dataset.js";
import { Preview } from "./preview.js";

/** Take files that are dropped anywhere on the page, while `element` is in sight. */
function useDrops(element, limit) {
  useEffect(() => {
    function hear(event) {
      const { type, target, dataTransfer } = event;
      if (!element.current?.offsetParent || target.closest("dialog") || !dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      element.current.toggleAttribute("data-dropping", type === "dragover");
      if (type === "drop") dataset.add([...dataTransfer.files], limit);
    }
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"])
      document.addEventListener(type, hear, { signal: stop.signal });
    return () => stop.abort();
  }, []);
}

function Picker({ label, className, limit }) {
  // Emptying the input lets a corrected file be chosen again.
  const onChange = ({ target }) => (dataset.add([...target.files], limit), (target.value = ""));
  const input = h("input", { type: "file", multiple: true, className: "unseen", onChange });
  return h("div", { className: "file-picker" }, h("label", { className }, input, label));
}

function Invitation({ limit }) {
  return h(
    "div",
    { className: "drop-zone" },
    h("b", null, "Drop files of paths here"),
    h("p", null, "A whole class’s downloads from Play, or your own CSV, with a row for each state visited."),
    h("pre", null, "subject,trial,goal,state\nP1,1,2,0\nP1,1,2,1\nP1,1,2,2"),
    h(
      "div",
      { className: "toolbar" },
      h(Picker, { label: "Choose files…", className: "button primary", limit }),
      button("Try a simulated example", () => dataset.take([])),
    ),
    h(
      "p",
      { className: "reading" },
      `The limit is ${limit.files} files, ${limit.words}. The server fits them and keeps nothing, and they are in no link.`,
    ),
  );
}

function Listing({ files, limit }) {
  const [run, jobs] = useJobs();
  const items = files.map((file, key) =>
    h(
      "li",
      { key },
      h("span", null, file.name),
      button("×", () => dataset.remove(file), { className: "icon", "aria-label": `Remove ${file.name}` }),
    ),
  );
  const example = h(
    "p",
    { className: "simulated" },
    h("b", null, "Simulated, not people. "),
    "The paper’s model made these paths. Each subject’s name gives its true β.",
  );
  return h(
    "div",
    { className: "stack" },
    files.length ? h("ul", { className: "file-list", "aria-label": "Files" }, items) : example,
    h(
      "div",
      { className: "toolbar" },
      h(Picker, { label: files.length ? "Add files…" : "Choose files…", className: "button", limit }),
      !files.length && button("Download the example", () => run((job) => download("simulated-paths", "csv", job))),
      button(files.length ? "Remove all" : "Close it", () => dataset.remove(null)),
    ),
    jobs,
  );
}

export function Files({ id, world, limit }) {
  const { files, refusal, preview, fresh, options } = useLive(dataset.current);
  const box = useRef();
  useDrops(box, limit);
  useEffect(() => void (world && dataset.read()), [world?.digest]);
  return h(
    "div",
    { id, ref: box, className: "stack" },
    files ? h(Listing, { files, limit }) : h(Invitation, { limit }),
    refusal && h("p", { role: "alert", className: "refusal" }, refusal),
    preview && h(Preview, { preview, fresh, options, grid: world?.grid }),
  );
}

/** Cards that need files, or with `read`, files that were read without a fault. */
export function WithFiles({ read, children }) {
  const { files, preview, fresh, cleared } = useLive(dataset.current);
  const hidden = read ? !preview || Boolean(preview.error) : !files;
  const marks = { "data-stale": read && !fresh, "data-simulated": files?.length === 0 };
  return h("div", { key: cleared, className: "results", hidden, ...marks }, children);
}

export function FitBy() {
  const { by, preview } = useLive(dataset.current);
  const options = preview?.groupings.map((column) => h("option", { key: column, value: column }, column));
  const onChange = ({ target }) => dataset.fitBy(target.value);
  const whole = h("option", { value: "" }, "all together");
  return h("select", { value: by, onChange, "aria-label": "The column to fit by" }, options, whole);
}

export function SaveTable({ id, name, text }) {
  const simulated = useLive(() => dataset.current().files?.length === 0);
  const onClick = () => save(new Blob([text]), `cogeo-${simulated ? "simulated-" : ""}${name}.csv`);
  return button("CSV", onClick, { id, disabled: !text, "aria-label": `Download the ${name} as CSV` });
}
