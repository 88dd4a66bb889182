// A map's numbers as a table, for screen readers and for anyone who wants them exact.
import { Fragment, h, useEffect, useRef, useState } from "../runtime/react.js";
import * as graphs from "./graph.js";

const written = (value) => (value === null ? "–" : `${+value.toPrecision(5)}`);

const head = (scope, text) => h("th", { key: text, scope }, text);

// The heading, the rows and a note: a grid of squares as it lies, and any other world as a list.
function contents([{ name, z }, states]) {
  if (states) {
    const { names, values } = states.meta;
    const row = (state, key) => h("tr", { key }, head("row", state), h("td", null, written(values[key])));
    return [[head("col", "State"), head("col", name)], names.map(row), "A dash has no finite value."];
  }
  const rows = z.map((values, row) => {
    const cell = (value, col) =>
      h("td", { key: col }, h("small", null, `${row * values.length + col}: `), written(value));
    return h("tr", { key: row }, head("row", `Row ${row}`), values.map(cell));
  });
  return [
    [h("td", { key: "corner" }), ...z[0].map((_, col) => head("col", `Column ${col}`))],
    rows,
    "Each cell gives its state number, then its value. A dash is a wall, or has no finite value.",
  ];
}

function MapTable({ figure, onClose }) {
  const dialog = useRef();
  useEffect(() => dialog.current.showModal(), []);
  const { name, colorbar } = figure.data[0];
  const [columns, rows, note] = contents(figure.data);
  const title = `${name} (${colorbar.title.text})`;
  const table = h("table", null, h("thead", null, h("tr", null, columns)), h("tbody", null, rows));
  return h(
    "dialog",
    { ref: dialog, className: "map-table", onClose, "aria-label": title },
    h("form", { method: "dialog" }, h("h2", null, title), h("button", null, "Close")),
    h("p", { className: "reading" }, note),
    h("div", { tabIndex: 0, role: "region", "aria-label": "Values" }, table),
  );
}

export function TableButton({ graph }) {
  const [figure, setFigure] = useState(null);
  const onClick = () => setFigure(graphs.figure(graph)?.data[0]?.z ? graphs.figure(graph) : null);
  const label = "Show as a table";
  const button = h("button", {
    type: "button",
    className: "icon as-table",
    onClick,
    title: label,
    "aria-label": label,
  });
  return h(Fragment, null, button, figure && h(MapTable, { figure, onClose: () => setFigure(null) }));
}
