// Fetch files from components/pages/export/downloads.py, save them, and show how that is going.
import * as panels from "../runtime/panels.js";
import { Fragment, h, useRef, useState } from "../runtime/react.js";
import { sentence } from "../runtime/status.js";
import * as view from "../runtime/view.js";

export function save(blob, filename) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The file is of the view as it was when asked for, however long it takes to make.
export async function fetchFile(payload, { signal, report }) {
  const ask = { name: "download", tab: Math.random().toString(36), query: view.query() };
  ask.payload = { ...payload, page: view.page() };
  signal.onabort = () => panels.post({ ...ask, cancel: true }).catch(() => {});
  for (let repeat = false; ; repeat = true) {
    const response = await panels.post({ ...ask, repeat }, signal).catch(() => null);
    if (response?.status === 413)
      throw new Error("This figure has more points than the server takes. Use one of the tables instead.");
    if (!response?.ok) throw new Error("The server is not answering. Try again.");
    if (!response.headers.get("Content-Type")?.includes("json")) return response.blob();
    // The server holds each request for a moment, or else asks for a pause.
    const { pending, pause, note, error = note } = await response.json();
    if (error) throw new Error(sentence(error));
    report(pending.queued ? "Waiting for a turn" : pending.label, pending.fraction);
    await new Promise((resolve) => setTimeout(resolve, 1000 * pause));
  }
}

export async function download(file, format, job) {
  save(await fetchFile({ file, format }, job), `cogeo-${file}.${format}`);
}

// Returns `run`, which starts a task, and what to show of those that are running or have failed.
export function useJobs() {
  const [jobs, setJobs] = useState(/** @type {Record<string, any>[]} */ ([]));
  const count = useRef(0);
  async function run(task) {
    const [key, stop] = [count.current++, new AbortController()];
    const update = (news) =>
      setJobs((all) => all.flatMap((job) => (job.key !== key ? job : news ? { ...job, ...news } : [])));
    setJobs((all) => [...all.filter(({ error }) => !error), { key, stop, label: "Preparing" }]);
    try {
      await task({ signal: stop.signal, report: (label, fraction) => update({ label, fraction }) });
      update(null);
    } catch (error) {
      update(stop.signal.aborted ? null : { error: /** @type {Error} */ (error).message });
    }
  }
  const shown = jobs.map(({ key, stop, label, fraction, error }) => {
    if (error) return h("p", { key, role: "alert", className: "refusal" }, error);
    const bar = h("progress", { value: fraction || undefined, "aria-label": label });
    const cancel = h("button", { type: "button", onClick: () => stop.abort() }, "Cancel");
    return h("div", { key, role: "status", className: "job reading" }, `${label}…`, bar, cancel);
  });
  return /** @type {const} */ ([run, shown]);
}

export function SaveWorld({ label = "Save" }) {
  const [run, jobs] = useJobs();
  const onClick = () => run((job) => download("world", "json", job));
  return h(Fragment, null, h("button", { type: "button", onClick, title: "Save the world as a file" }, label), jobs);
}
