// The numbers that a graph plots, as a table with a row for each point.
import { plain } from "../graphs/labels.js";

// Whatever lies over a heatmap only marks it. Diagrams and embeddings, which have no axes, are
// drawn to a scale of their own.
function traces({ data, layout }) {
  const heatmaps = data.filter(({ type }) => type === "heatmap");
  if (heatmaps.length || (layout.scene ?? layout).xaxis?.visible === false) return heatmaps;
  return data.filter(({ x, y }) => (x ?? y)?.length);
}

// The name of the column for x or y, and its values. An axis with tick labels of its own holds
// either named things, or positions that are not the quantity in its title.
function along(letter, trace, layout, count) {
  const axis = (layout.scene ?? layout)[`${letter}axis${trace[`${letter}axis`]?.slice(1) ?? ""}`] ?? {};
  const values = trace[letter] ?? Array.from({ length: count }, (_, index) => index);
  const title = plain(axis.title?.text);
  const name = title ? `${letter}: ${title}` : letter;
  if (!axis.ticktext || ["category", "log"].includes(axis.type)) return [name, values];
  const words = new Map(axis.tickvals.map((value, index) => [value, plain(axis.ticktext[index])]));
  const named = values.every((value) => value === null || words.has(value));
  return named ? [name, values.map((value) => words.get(value))] : [`${letter} position`, values];
}

function* records(trace, number, layout) {
  const grid = Array.isArray(trace.z?.[0]);
  const counts = grid ? [trace.z[0].length, trace.z.length] : Array(2).fill((trace.x ?? trace.y).length);
  const [[x, xs], [y, ys]] = ["x", "y"].map((letter, index) => along(letter, trace, layout, counts[index]));
  const z = [trace.name, trace.colorbar?.title?.text].map(plain).filter(Boolean).join(", ") || "z";
  // What a point stands for, under the keys that a click on it sets, if there are any.
  const details = (data) =>
    Object.fromEntries(
      [data ?? []].flat().map((value, index) => [trace.meta?.sets?.[index] ?? `detail ${index + 1}`, value]),
    );
  if (!grid) {
    const series = plain(trace.name) || `series ${number + 1}`;
    for (const [index, across] of xs.entries()) {
      const point = { series, [x]: across, [y]: ys[index], ...(trace.z && { [z]: trace.z[index] }) };
      if (across != null || ys[index] != null) yield { ...point, ...details(trace.customdata?.[index]) };
    }
    return;
  }
  for (const [row, line] of trace.z.entries()) {
    for (const [col, value] of line.entries()) {
      if (layout.meta?.picture === "map") yield { state: row * line.length + col, row, col, [z]: value };
      else yield { [x]: xs[col], [y]: ys[row], [z]: value, ...details(trace.customdata?.[row][col]) };
    }
  }
}

// Column name → values.
export function columns(plot) {
  const [scale, states] = plot.data;
  if (states?.meta?.values) {
    const { names, values } = states.meta;
    return { state: states.customdata, state_name: names, [`${scale.name}, ${scale.colorbar.title.text}`]: values };
  }
  const rows = traces(plot).flatMap((trace, number) => [...records(trace, number, plot.layout)]);
  const names = new Set(rows.flatMap(Object.keys));
  return Object.fromEntries([...names].map((name) => [name, rows.map((row) => row[name] ?? null)]));
}

export const has = (plot) => traces(plot).length > 0;
