// A map's colour bar, drawn from its heatmap. Plotly's own takes as long to draw as the map itself,
// so it is used only in exports and notebooks.
import { h } from "../runtime/react.js";

// Round numbers from `low` to `high`, at most six of them.
function ticks(low, high) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = unit * ([1, 2, 5].find((times) => (high - low) / (unit * times) < 5.5) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step);
}

export function ColourBar({ zmin, zmax, colorscale, colorbar }) {
  const stops = colorscale.map(([at, colour]) => `${colour} ${100 * at}%`);
  const style = colorbar.tickformat?.endsWith("%") ? "percent" : "decimal";
  const labels = ticks(zmin, zmax).map((value, key) => {
    const text = (value + 0).toLocaleString("en-GB", { style, maximumSignificantDigits: 6 }).replace("-", "−");
    return h("span", { key, style: { left: `${(100 * (value - zmin)) / (zmax - zmin)}%` } }, text);
  });
  const bar = h("div", { style: { background: `linear-gradient(to right, ${stops})` } }, labels);
  return h("div", { className: "scale" }, bar, colorbar.title.text);
}
