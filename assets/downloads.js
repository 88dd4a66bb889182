// Fetch files from components/tools/downloads.py, save them, and show how that is going.
(() => {
  const cogeo = (window.cogeo ??= {});
  const { createElement: h, Fragment, useRef, useState } = window.React;

  function save(blob, filename) {
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  // The file is of the view as it was when asked for, however long it takes to make.
  async function fetchFile(payload, { signal, report }) {
    const ask = { name: "download", tab: Math.random().toString(36), query: cogeo.view.query() };
    ask.payload = { ...payload, page: cogeo.view.page() };
    signal.onabort = () => cogeo.panels.post({ ...ask, cancel: true }).catch(() => {});
    for (;;) {
      const response = await cogeo.panels.post(ask, signal).catch(() => null);
      if (response?.status === 413) throw new Error("This figure has more points than the server takes. Use one of the tables instead.");
      if (!response?.ok) throw new Error("The server is not answering. Try again.");
      if (!response.headers.get("Content-Type").includes("json")) return response.blob();
      // The server holds each request for a moment, so this loop needs no pause.
      const { pending, note, error = note } = await response.json();
      if (error) throw new Error(cogeo.sentence(error));
      report(pending.queued ? "Waiting for a turn" : pending.label, pending.fraction);
    }
  }

  async function download(file, format, job) {
    save(await fetchFile({ file, format }, job), `cogeo-${file}.${format}`);
  }

  // Returns `run`, which starts a task, and what to show of those that are running or have failed.
  function useJobs() {
    const [jobs, setJobs] = useState([]);
    const count = useRef(0);
    async function run(task) {
      const [key, stop] = [count.current++, new AbortController()];
      const update = (news) => setJobs((all) => all.flatMap((job) => (job.key !== key ? job : news ? { ...job, ...news } : [])));
      setJobs((all) => [...all.filter(({ error }) => !error), { key, stop, label: "Preparing" }]);
      try {
        await task({ signal: stop.signal, report: (label, fraction) => update({ label, fraction }) });
        update(null);
      } catch ({ message }) {
        update(stop.signal.aborted ? null : { error: message });
      }
    }
    const shown = jobs.map(({ key, stop, label, fraction, error }) => {
      if (error) return h("p", { key, role: "alert", className: "refusal" }, error);
      const bar = h("progress", { value: fraction || undefined, "aria-label": label });
      const cancel = h("button", { type: "button", onClick: () => stop.abort() }, "Cancel");
      return h("div", { key, role: "status", className: "job reading" }, `${label}…`, bar, cancel);
    });
    return [run, shown];
  }

  function SaveWorld() {
    const [run, jobs] = useJobs();
    const onClick = () => run((job) => download("world", "json", job));
    return h(Fragment, null, h("button", { type: "button", onClick, title: "Save the world as a file" }, "Save"), jobs);
  }

  cogeo.downloads = { save, fetchFile, download, useJobs };
  (window.cogeo_ui ??= {}).SaveWorld = SaveWorld;
})();
