// A figure for the back of a room: in Present and in full screen, its text is as large as the page's.

const FONT = /font$/;
const LABEL_WIDTH = 0.68; // ems for each character, with a gap between neighbours
const CELL = 100; // drawing units, as in components/figures/overlay.py

/** @param {Element} element Whether it is in Present or in a full-screen card. */
const isEnlarged = (element) => Boolean(element.closest("[data-presenting], :fullscreen"));

/** A copy of a trace or layout in which no font is smaller than `least`. Arrays of data are shared. */
function withFonts(part, least, key = "") {
  if (Array.isArray(part)) return part[0]?.constructor === Object ? part.map((item) => withFonts(item, least)) : part;
  if (part?.constructor !== Object) return part;
  if (FONT.test(key)) return { ...part, size: Math.max(+part.size || 0, least) };
  return Object.fromEntries(Object.entries(part).map(([name, value]) => [name, withFonts(value, least, name)]));
}

/** A shape whose size is in pixels, such as a waypoint's circle, made to hold its larger label. */
const scaled = (shape, scale) => ({
  ...shape,
  ...Object.fromEntries(["x0", "x1", "y0", "y1"].map((key) => [key, shape[key] * scale])),
});

const SVG = "data:image/svg+xml;base64";
const LABEL = /<text x="(-?\d+)" y="(-?\d+)">([^<]*)<\/text>/g;

/** An overlay, or the same without labels if they would not fit their cells at `size`. */
function inCells(svg, size, alwaysFit = 0) {
  const longest = Math.max(0, ...[...svg.matchAll(LABEL)].map((label) => label[3].length));
  return longest <= alwaysFit || size * Math.max(longest * LABEL_WIDTH, 1.5) <= CELL ? svg : svg.replace(LABEL, "");
}

/** A graph's overlay. Names and two-digit numbers may spill over their nodes, so they get a halo, and none covers another. */
function onNodes(svg, size, width) {
  const placed = [];
  function place(_, x, y, text) {
    const half = 0.45 * LABEL_WIDTH * size * text.length;
    const box = { x: Math.min(Math.max(+x, half), width - half), y: Math.max(+y, 0.8 * size), half };
    const covers = (other) => Math.abs(other.x - box.x) < other.half + half && Math.abs(other.y - box.y) < 0.8 * size;
    if (placed.some(covers)) return "";
    placed.push(box);
    return `<text x="${Math.round(box.x)}" y="${Math.round(box.y)}">${text}</text>`;
  }
  const halo = (group, fill) =>
    `${group} stroke="${fill === "#fff" ? "#000" : "#fff"}" stroke-width="${size / 6}" paint-order="stroke" stroke-linejoin="round"`;
  const [nodes, ...names] = svg.split(/(?=class="names")/);
  return [inCells(nodes, size, 2), ...names]
    .join("")
    .replace(LABEL, place)
    .replace(/<g fill="(#\w+)"(?= font-family)/g, halo);
}

/** A map's overlay, with its labels at `size` drawing units or more. */
function withLabels(image, size, hasNodes) {
  const [header, encoded] = image.source.split(",");
  const svg = header === SVG ? atob(encoded) : "";
  if (!svg.includes("<text")) return image;
  const resized = svg.replace(/font-size="([\d.]+)/g, (_, old) => `font-size="${Math.max(+old, Math.ceil(size))}`);
  const fitted = hasNodes ? onNodes(resized, size, image.sizex * CELL) : inCells(resized, size);
  return { ...image, source: `${header},${btoa(fitted)}` };
}

/**
 * `figure` as it is drawn in `box`.
 * @param {{data: any[], layout: Record<string, any>}} figure
 * @param {HTMLElement} box
 */
export function withLargeType(figure, box) {
  const least = isEnlarged(box) ? parseFloat(getComputedStyle(box).fontSize) : 0;
  const scale = Math.max(1, least / figure.layout.font.size);
  // For styles that must match the figure, such as the walkers' margins and a tree's least size.
  box.closest(".card")?.style.setProperty("--type-scale", `${scale}`);
  if (scale === 1) return figure;

  const layout = withFonts(figure.layout, least);
  layout.hoverlabel = { ...layout.hoverlabel, font: { ...layout.hoverlabel?.font, size: least } };
  for (const side of ["l", "r", "t", "b"]) if (layout.margin?.[side]) layout.margin[side] *= scale;
  if (layout.meta?.picture === "map") {
    const [{ l, r, t, b }, { sizex, sizey }] = [layout.margin, layout.images[0]];
    const cell = Math.min((box.clientWidth - l - r) / sizex, (box.clientHeight - t - b) / sizey);
    layout.shapes = layout.shapes?.map((shape) => (shape.xsizemode === "pixel" ? scaled(shape, scale) : shape));
    layout.images = layout.images.map((image) =>
      withLabels(image, (CELL * least) / cell, layout.meta.cells === "nodes"),
    );
  }
  const data = figure.data.map((trace) => {
    const large = withFonts(trace, least);
    // A marker may have its label inside it.
    const labelled = trace.type !== "scatter3d" && trace.mode?.includes("text") && trace.marker?.size > 0;
    if (labelled) large.marker.size *= scale;
    return large;
  });
  return { data, layout };
}
