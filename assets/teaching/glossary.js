// Open the glossary at the link's `term`.
import { on } from "../runtime/events.js";
import { h, useEffect, useLive, useRef } from "../runtime/react.js";
import * as view from "../runtime/view.js";

export function Term({ slug, children }) {
  const current = useLive(() => view.get("term").toLowerCase() === slug);
  const entry = useRef();
  useEffect(() => {
    if (!current) return;
    // Later than the page's own scroll to its top.
    const show = () => (
      entry.current.focus({ preventScroll: true }),
      entry.current.scrollIntoView({ block: "center" })
    );
    const timer = setTimeout(show);
    return () => clearTimeout(timer);
  }, [current]);
  return h("article", { id: `term-${slug}`, ref: entry, tabIndex: -1, "aria-current": current || null }, children);
}

// Links between pages carry the whole view. A term left in it would send every later visit to
// Lessons down to the glossary, so it goes, with no new entry in the history.
on("page", () => {
  if (view.query().term && view.page() !== "lessons") view.set({ term: null }, { replace: true });
});
