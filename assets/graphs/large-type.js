// A figure for the back of a room: in Present and in full screen, its text is as large as the page's.

const FONT = /font$/;
const LABEL_WIDTH = 0.68; // ems for each character, with a gap between neighbours
const CELL = 100; // drawing units, as in components/figures/overlay.py
const NODE = 0.66; // cells: the room for a label in a node

/** @param {Element} element Whether it is in Present or in a full-screen card. */
const isEnlarged = (element) => Boolean(element.closest("[data-presenting], :fullscreen"));

/** A copy of a trace or layout in which no font is smaller than `least`. Arrays of data are shared. */
function withFonts(part, least, key = "") {
  if (Array.isArray(part)) return part[0]?.constructor === Object ? part.map((item) => withFonts(item, least)) : part;
  if (part?.constructor !== Object) return part;
  if (FONT.test(key)) return { ...part, size: Math.max(+part.size || 0, least) };
  return Object.fromEntries(Object.entries(part).map(([name, value]) => [name, withFonts(value, least, name)]));
}

const SVG = "data:image/svg+xml;base64";
const LABEL = /<text [^>]*>([^<]*)<\/text>/g;

/** A layout whose image has its labels at `size` cells or more, or has none if they would not fit. */
function withLabels(layout, size) {
  const { images, meta } = layout;
  const [header, encoded] = images[0].source.split(",");
  const svg = header === SVG ? atob(encoded) : "";
  if (!svg.includes("<text")) return layout;
  const longest = Math.max(...[...svg.matchAll(LABEL)].map((label) => label[1].length));
  const fits = size * Math.max(longest * LABEL_WIDTH, 1.5) <= (meta.cells === "nodes" ? NODE : (meta.label_room ?? 1));
  const enlarge = (_, old) => `font-size="${Math.max(+old, Math.ceil(CELL * size))}`;
  const fitted = fits ? svg.replace(/font-size="([\d.]+)/g, enlarge) : svg.replace(LABEL, "");
  const labels = fits && meta.labels ? { ...meta.labels, size: Math.max(meta.labels.size, size) } : null;
  return { ...layout, images: [{ ...images[0], source: `${header},${btoa(fitted)}` }], meta: { ...meta, labels } };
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

  let layout = withFonts(figure.layout, least);
  layout.hoverlabel = { ...layout.hoverlabel, font: { ...layout.hoverlabel?.font, size: least } };
  for (const side of ["l", "r", "t", "b"]) if (layout.margin?.[side]) layout.margin[side] *= scale;
  if (layout.images && layout.meta) {
    const [{ l, r, t, b }, { sizex, sizey }] = [layout.margin, layout.images[0]];
    const cell = Math.min((box.clientWidth - l - r) / sizex, (box.clientHeight - t - b) / sizey);
    layout = withLabels(layout, least / cell);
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
