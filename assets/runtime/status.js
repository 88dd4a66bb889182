// The components that report on panels: progress, failure, and what is wrong with the link.
import { emit, on } from "./events.js";
import * as panels from "./panels.js";
import { button, h, Fragment, useEffect, useLive, useState } from "./react.js";
import * as view from "./view.js";

const NOTICE_TIME = 4000; // ms

const useRecord = (read) => JSON.parse(useLive(() => JSON.stringify(read())));

// A message starts with a capital, unless it starts with a key such as bump_cost.
export const sentence = (text) => text.replace(/^[a-z](?![a-z]*_)/, (letter) => letter.toUpperCase());

export function Status({ panel }) {
  const { state, pending, drafted, error, note } = useRecord(() => {
    const now = panels.get(panel);
    if (!now || ["idle", "asking", "ready"].includes(now.state)) return {};
    return { state: now.state, pending: now.pending, drafted: now.drafted, error: now.error, note: now.note };
  });
  const box = (role, ...children) => h("div", { className: `status ${state}`, role }, ...children);
  if (state === "failed") return box("alert", sentence(error));
  if (state === "inapplicable") return box("status", note);
  if (state === "cancelled") {
    return box("status", "Cancelled.", button("Resume", panels.resumeAll));
  }
  if (!state) return null;
  const label = pending.queued ? "Waiting for a turn" : pending.label;
  const bar = h("progress", { value: pending.fraction || undefined, "aria-label": label });
  return box("status", drafted && h("strong", null, "Draft"), `${label}…`, bar, button("Cancel", panels.cancelAll));
}

/** Says why nothing happened, for a few seconds. */
function LockNotice() {
  const [refusals, setRefusals] = useState(0);
  useEffect(() => on("refused", () => setRefusals((count) => count + 1)), []);
  useEffect(() => {
    const timer = setTimeout(() => setRefusals(0), NOTICE_TIME);
    return () => clearTimeout(timer);
  }, [refusals]);
  return h(
    "div",
    { className: "lock-notice", role: "status" },
    refusals > 0 && h("p", null, "This link has locked that setting."),
  );
}

export function Alerts() {
  const enlarged = useLive(() => document.fullscreenElement);
  const problems = useRecord(panels.problems);
  const unanswered = useLive(panels.unanswered);
  const alert = (key, ...children) => h("div", { key, role: "alert" }, ...children);
  const items = Object.entries(problems).map(([key, message]) =>
    alert(
      key,
      h("span", null, message),
      button("Dismiss", () => view.set({ [key]: null })),
    ),
  );
  const silence = "The server is not answering. Your view is safe, and cogeo keeps trying.";
  const list = h("div", { className: "alerts" }, items, unanswered && alert(null, silence));
  const all = h(Fragment, null, list, h(LockNotice));
  // Nothing outside a full-screen card can be seen.
  return enlarged ? ReactDOM.createPortal(all, enlarged) : all;
}

document.addEventListener("fullscreenchange", () => emit("status"));

// Mounted last, when Dash can take requests.
export function Ready() {
  useEffect(() => void setTimeout(() => emit("ready")), []);
  return null;
}
