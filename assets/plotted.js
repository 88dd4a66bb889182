// The numbers that a graph plots, as a table with a row for each point.
(() => {
  // Tooltips and other markup are no part of a column's name.
  const plain = (title) => `${title?.text ?? title ?? ""}`.replace(/<\/?(sub|sup|i|b|br)>/g, "");
  const isList = (values) => values?.length > 0 && typeof values !== "string";

  // An embedding is drawn to a scale of its own; the Export menu has its true coordinates.
  const traces = ({ data, layout }) =>
    layout.meta?.picture === "shape" ? [] : data.filter(({ x, y, z }) => [x, y, z].some(isList));

  function points({ x, y, z }) {
    const at = (values, index) => values?.[index] ?? (values ? null : index);
    if (isList(z?.[0])) return z.flatMap((line, row) => line.map((value, col) => [at(x, col), at(y, row), value]));
    return Array.from(x ?? y, (_, index) => [at(x, index), at(y, index), z?.[index] ?? null]);
  }

  function table(plot) {
    const { layout } = plot;
    const [first] = traces(plot);
    const value = [plain(first.name), plain(first.colorbar?.title)].filter(Boolean).join(", ") || "z";
    if (layout.meta?.picture === "map") {
      return { heads: ["state", "row", "col", value], rows: points(first).map(([x, y, z], state) => [state, y, x, z]) };
    }
    // Traces on different axes share no title.
    const title = (axis) => {
      const used = new Set(traces(plot).map((trace) => trace[`${axis}axis`]?.slice(1) ?? ""));
      const text = used.size === 1 && plain((layout.scene ?? layout)[`${axis}axis${[...used]}`]?.title);
      return text ? `${axis}: ${text}` : axis;
    };
    const heads = ["series", title("x"), title("y"), ...(traces(plot).some(({ z }) => z) ? [value] : [])];
    const rows = traces(plot).flatMap((trace, index) =>
      points(trace).map((point) => [plain(trace.name) || `series ${index + 1}`, ...point].slice(0, heads.length)),
    );
    return { heads, rows };
  }

  (window.cogeo ??= {}).plotted = { table, has: (plot) => traces(plot).length > 0 };
})();
