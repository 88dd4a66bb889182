// The components that report on panels: progress, failure, and what is wrong with the link.
(() => {
  const { createElement: h, useEffect } = window.React;
  const useRecord = (read) => JSON.parse(cogeo.useLive(() => JSON.stringify(read())));
  const button = (label, onClick) => h("button", { type: "button", onClick }, label);

  // A message starts with a capital, unless it starts with a key such as bump_cost.
  cogeo.sentence = (text) => text.replace(/^[a-z](?![a-z]*_)/, (letter) => letter.toUpperCase());

  function Status({ panel }) {
    const { state, pending, error, note } = useRecord(() => {
      const { state = "idle", pending, error, note } = cogeo.panels.get(panel) ?? {};
      return ["idle", "asking", "ready"].includes(state) ? {} : { state, pending, error, note };
    });
    const box = (role, ...children) => h("div", { className: `status ${state}`, role }, ...children);
    if (state === "failed") return box("alert", cogeo.sentence(error));
    if (state === "inapplicable") return box("status", note);
    if (state === "cancelled") {
      return box("status", "Cancelled.", button("Resume", () => cogeo.panels.resume(panel)));
    }
    if (!state) return null;
    const label = pending.queued ? "Waiting for a turn" : pending.label;
    const bar = h("progress", { value: pending.fraction || undefined, "aria-label": label });
    return box("status", `${label}…`, bar, button("Cancel", cogeo.panels.cancelAll));
  }

  function Alerts() {
    const problems = useRecord(cogeo.panels.problems);
    const unanswered = cogeo.useLive(cogeo.panels.unanswered);
    const alert = (key, ...children) => h("div", { key, role: "alert" }, ...children);
    const items = Object.entries(problems).map(([key, message]) =>
      alert(key, h("span", null, message), button("Dismiss", () => cogeo.view.set({ [key]: null }))),
    );
    const silence = "The server is not answering. Your view is safe, and cogeo keeps trying.";
    return h("div", { className: "alerts" }, items, unanswered && alert(null, silence));
  }

  // Mounted last, when Dash can take requests.
  function Ready() {
    useEffect(() => void setTimeout(() => cogeo.emit("ready")), []);
    return null;
  }

  Object.assign((window.cogeo_ui ??= {}), { Status, Alerts, Ready });
})();
