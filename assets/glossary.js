// Open the glossary at the link's `term`.
(() => {
  const { createElement: h, useEffect, useRef } = window.React;

  function Term({ slug, children }) {
    const current = cogeo.useLive(() => cogeo.view.get("term").toLowerCase() === slug);
    const entry = useRef();
    useEffect(() => {
      // Later than the page's own scroll to its top.
      const show = () => (entry.current.focus({ preventScroll: true }), entry.current.scrollIntoView({ block: "center" }));
      const timer = current && setTimeout(show);
      return () => clearTimeout(timer);
    }, [current]);
    return h("article", { id: `term-${slug}`, ref: entry, tabIndex: -1, "aria-current": current || null }, children);
  }

  (window.cogeo_ui ??= {}).Term = Term;

  // Links between pages carry the whole view. A term left in it would send every later visit to
  // Lessons down to the glossary, so it goes, with no new entry in the history.
  document.addEventListener("cogeo:page", () => {
    const { term, ...rest } = cogeo.view.query();
    if (!term || cogeo.view.page() === "lessons") return;
    history.replaceState(null, "", cogeo.view.address(cogeo.view.page(), rest));
    dispatchEvent(new PopStateEvent("popstate"));
  });
})();
