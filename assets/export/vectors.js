// Heatmaps as vectors, which Plotly would export as bitmaps.

const SHADES = 1024;
const short = (number) => +number.toFixed(2);

// An SVG element, with its numbers rounded.
export function tag(name, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, typeof value === "number" ? short(value) : value);
  }
  element.textContent = text ?? "";
  return element;
}

// A function from value to colour. A canvas does the mixing, as it reads every CSS colour.
function ramp(scale, low, high, reversed) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(SHADES, 1).getContext("2d"));
  pen.fillStyle = "#fff"; // the paper, under a scale that is partly clear
  pen.fillRect(0, 0, SHADES, 1);
  pen.fillStyle = pen.createLinearGradient(0.5, 0, SHADES - 0.5, 0);
  for (const [at, colour] of scale) pen.fillStyle.addColorStop(reversed ? 1 - at : at, colour);
  pen.fillRect(0, 0, SHADES, 1);
  const { data } = pen.getImageData(0, 0, SHADES, 1);
  return (value) => {
    const index = 4 * Math.round(Math.max(0, Math.min((value - low) / (high - low || 1), 1)) * (SHADES - 1));
    return `rgb(${data.slice(index, index + 3)})`;
  };
}

// Replace each heatmap's bitmap in a drawn `plot` by a rectangle for each cell.
export function heatmaps(plot) {
  for (const group of plot.querySelectorAll("g.hm")) {
    const [{ x, y, z, trace }] = group.__data__; // x and y are the cells' edges
    const { colorscale, zmin, zmax, reversescale, xgap = 0, ygap = 0 } = trace;
    if (trace.zsmooth || !colorscale) continue;
    const colour = ramp(colorscale, zmin, zmax, reversescale);
    const spans = (edges, name, gap) => {
      const axis = plot._fullLayout[name.replace(/^./, "$&axis")];
      const pixels = Array.from(edges, (edge) => short(axis.c2p(edge)));
      return pixels.slice(1).map((end, i) => [Math.min(end, pixels[i]) + gap / 2, Math.abs(end - pixels[i]) - gap]);
    };
    const [across, down] = [spans(x, trace.xaxis, xgap), spans(y, trace.yaxis, ygap)];
    // Without this, viewers show hairlines between cells that touch.
    const cells = tag("g", { class: "cells", "shape-rendering": xgap ? "auto" : "crispEdges" });
    down.forEach(([top, height], row) =>
      across.forEach(([left, width], col) => {
        const value = z[row]?.[col];
        if (Number.isFinite(value)) cells.append(tag("rect", { x: left, y: top, width, height, fill: colour(value) }));
      }),
    );
    group.querySelector("image")?.replaceWith(cells);
  }
}
