// The Export menu: whichever figures the page has, the server's files, and the Python script.
import * as graphs from "../graphs/graph.js";
import { Dialog } from "../runtime/dialog.js";
import { emit, on } from "../runtime/events.js";
import { button, h, useEffect, useRef, useState } from "../runtime/react.js";
import * as view from "../runtime/view.js";
import * as downloads from "./downloads.js";
import * as plotted from "./plotted-data.js";
import { toPng } from "./png.js";
import * as printed from "./printed.js";
import { toSvg } from "./svg.js";

const link = () => location.origin + view.address();

// A graph's own heading; or its card's, if that has no other graph; or else its description.
function titleOf(graph) {
  const card = graph.closest(".card");
  const alone = card?.querySelectorAll(".graph").length === 1;
  const head = alone && card.querySelector(":scope > header > h2, :scope > header > .select option:checked");
  const before = graph.previousElementSibling;
  const title = (before?.matches("h3") ? before : head)?.textContent || graph.getAttribute("aria-label");
  return graph.closest('[data-simulated="true"]') ? `${title} (simulated)` : title;
}

// A figure of earlier settings would not match the link that its file records.
function figures() {
  return [...document.querySelectorAll(".graph > [id]")].flatMap((box) => {
    const plot = graphs.plot(box.id);
    if (!plot?.data?.length || !box.offsetParent) return [];
    const stale = (box.closest('[data-panel]:not([data-panel=""])')?.dataset.state ?? "ready") !== "ready";
    // A heatmap with no colour bar holds colour codes, not quantities.
    const tabular = plotted.has(plot) && !plot.data.some(({ showscale, colorbar }) => showscale === false && !colorbar);
    return { id: box.id, title: titleOf(box.parentElement), stale, tabular };
  });
}

async function saveFigure({ id, title }, format, software, job) {
  const [plot, about] = [graphs.plot(id), { title, software, link: link() }];
  const make = {
    svg: async () => new Blob([(await toSvg(plot, about)).text], { type: "image/svg+xml" }),
    png: async () => toPng(await toSvg(plot, about), about),
    csv: () =>
      downloads.fetchFile({ file: "chart", format, content: { ...about, columns: plotted.columns(plot) } }, job),
  };
  const onServer = format !== "csv" && printed.isPrinted(id);
  const blob = await (onServer ? printed.toFile(id, format, about, job) : make[format]());
  const words = title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [id];
  if (!job.signal.aborted) downloads.save(blob, `cogeo-${words.slice(0, 8).join("-")}.${format}`);
}

function row(key, label, formats, save, disabled) {
  const buttons = formats.map((format) => {
    const name = format.toUpperCase();
    return button(name, () => save(format), { key: name, disabled, "aria-label": `${label} as ${name}` });
  });
  return h("li", { key, "data-export": key }, h("span", null, label), buttons);
}

function Script({ script, onClose }) {
  const box = useRef();
  const [note, setNote] = useState("");
  // There is no clipboard on a page served by plain HTTP from another machine.
  async function copy() {
    try {
      await navigator.clipboard.writeText(script);
      setNote("Copied to the clipboard.");
    } catch {
      box.current?.focus();
      box.current?.select();
      setNote("The script is selected: press Ctrl+C or ⌘C to copy it.");
    }
  }
  useEffect(() => void copy(), []);
  const actions = (close) => [
    h("span", { className: "reading", role: "status" }, note),
    button("Download", () => downloads.save(new Blob([script]), "cogeo_view.py")),
    button("Copy", copy),
    button("Close", close, { className: "primary" }),
  ];
  const text = h("textarea", {
    ref: box,
    value: script,
    readOnly: true,
    rows: 22,
    wrap: "off",
    "aria-label": "The script",
  });
  return h(Dialog, { title: "This world and agent, in Python", onClose, actions }, text);
}

export function ExportMenu({ files, software }) {
  const box = useRef();
  const [listed, setListed] = useState(/** @type {ReturnType<typeof figures>} */ ([]));
  const [script, setScript] = useState(/** @type {string | null} */ (null));
  const [run, jobs] = downloads.useJobs();
  useEffect(() => {
    const menu = box.current.closest("details");
    const list = () => menu.open && setListed(figures());
    menu.addEventListener("toggle", () => (menu.open && emit("exporting"), list()));
    on(["status", "drawn"], list);
  }, []);
  // A failure is shown even if the menu was closed during the wait.
  const failed = jobs.some(({ props }) => props.role === "alert");
  useEffect(() => void (failed && (box.current.closest("details").open = true)), [failed]);

  const pictures = listed.map((figure) => {
    const save = (format) => run((job) => saveFigure(figure, format, software, job));
    const formats = [figure.tabular && "csv", printed.isPrinted(figure.id) && "pdf", "png", "svg"].filter(Boolean);
    return row(figure.id, figure.title, formats, save, figure.stale);
  });
  // Behaviour fits a β of its own, so results at the view's β would pass for the fitted ones.
  const solved = !["thermodynamics", "behaviour"].includes(view.page());
  const offered = files.filter(({ file }) => solved || (file === "world" && view.page() === "behaviour"));
  const tables = offered.map(({ file, label, formats }) =>
    row(`file-${file}`, label, formats, (format) => run((job) => downloads.download(file, format, job))),
  );
  const python = async (job) =>
    setScript(await (await downloads.fetchFile({ file: "script", format: "py" }, job)).text());
  const group = (title, rows) => rows.length > 0 && h("div", null, h("h3", null, title), h("ul", null, rows));
  return h(
    "div",
    { className: "popover", ref: box },
    group("Figures on this page", pictures),
    group("This world, at full precision", tables),
    solved && button("Copy as Python", () => run(python)),
    h("div", { className: "jobs" }, jobs),
    script &&
      h(Script, { script, onClose: () => (setScript(null), box.current.closest("details").firstChild.focus()) }),
  );
}
