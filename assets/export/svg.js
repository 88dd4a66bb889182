// A chart as an SVG for a paper: ink on white, with a title, at a size that ignores the window's.
import * as graphs from "../graphs/graph.js";
import { heatmaps, tag } from "./vectors.js";

const [INK, FONT] = ["#1c2130", "Inter, Helvetica, Arial, sans-serif"];
const [PAD, HEAD, KEY] = [12, 40, 24]; // px: the border, the title, the legend
/** @returns {any} an SVG element */
const parse = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

function sizeOf({ layout: { yaxis }, clientWidth, clientHeight }) {
  const aspect = yaxis?.scaleanchor ? 1 : Math.max(0.55, Math.min(clientHeight / clientWidth, 0.8));
  return [600, Math.round(600 * aspect)];
}

// The figure that Plotly is to draw.
function onPaper(plot) {
  // Plotly has fitted the live layout to the window, so this starts from the server's.
  const { data, layout } = structuredClone(graphs.figure(plot.parentElement.id));
  const pageInk = getComputedStyle(document.body).color;
  for (const trace of data) {
    if (trace.textfont?.color === pageInk) trace.textfont.color = INK;
    if (trace.type === "scattergl") trace.type = "scatter";
  }
  layout.font = { ...layout.font, family: FONT, color: INK };
  return [data, layout];
}

// Plotly lets the title under a colour bar rise between the tick labels, where there is a gap.
function lowerBarTitles(plot) {
  for (const bar of plot.querySelectorAll(".colorbar")) {
    const [title, ticks] = [".cbtitle text", ".cbaxis"].map((part) => bar.querySelector(part)?.getBoundingClientRect());
    if (!title || title.top < ticks.top || title.top >= ticks.bottom || ticks.width < ticks.height) continue;
    const text = bar.querySelector(".cbtitle text");
    text.setAttribute("y", +text.getAttribute("y") + ticks.bottom - title.top);
  }
}

// Drawn out of sight, where the theme's stylesheet does not reach.
async function draw(data, layout) {
  const copy = document.body.appendChild(document.createElement("div"));
  copy.style.cssText = "position:fixed;left:-9999px;top:0";
  try {
    await Plotly.newPlot(copy, data, layout, { staticPlot: true, plotGlPixelRatio: 4 });
    heatmaps(copy);
    lowerBarTitles(copy);
    return parse(Plotly.Snapshot.toSVG(copy, "svg"));
  } finally {
    Plotly.purge(copy);
    copy.remove();
  }
}

// A map's paths, arrows and walls are an SVG inside an <image>, which editors treat as a bitmap.
async function inlineImages(drawing) {
  for (const image of drawing.querySelectorAll("image")) {
    if (!image.href.baseVal.startsWith("data:image/svg+xml")) continue;
    const inner = parse(await (await fetch(image.href.baseVal)).text());
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => image.getAttribute(name));
    const box = inner.viewBox.baseVal;
    const group = tag("g", { transform: `translate(${x} ${y}) scale(${width / box.width} ${height / box.height})` });
    group.append(...inner.childNodes);
    image.replaceWith(group);
  }
}

// The legend of state classes is part of the card, not of the figure.
function legend(plot, x, y) {
  const beside = [...(plot.closest(".card")?.querySelectorAll("div.legend > span") ?? [])];
  const line = tag("text", { x, y, "font-size": 12, "text-anchor": "middle", fill: INK });
  for (const [index, item] of beside.filter(({ offsetParent }) => offsetParent).entries()) {
    const fill = getComputedStyle(item, "::before").color;
    line.append(tag("tspan", { fill }, `${index ? "\u2003" : ""}● `), item.textContent);
  }
  return line.firstChild ? [line] : [];
}

function metadata({ title, link, software }) {
  const record = parse(
    '<metadata xmlns="http://www.w3.org/2000/svg"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" ' +
      'xmlns:dc="http://purl.org/dc/elements/1.1/"><rdf:Description><dc:title/><dc:source/><dc:creator/>' +
      "</rdf:Description></rdf:RDF></metadata>",
  );
  [title, link, software].forEach((text, index) => (record.firstChild.firstChild.children[index].textContent = text));
  return record;
}

// Resolves to the SVG's `text`, `width` and `height`.
export async function toSvg(plot, about) {
  const [across, down] = sizeOf(plot);
  const width = across + 2 * PAD;
  const key = legend(plot, width / 2, HEAD + down + KEY / 2);
  const height = HEAD + down + key.length * KEY + PAD;
  const [data, layout] = onPaper(plot);
  const drawing = await draw(data, { ...layout, width: across, height: down });
  await inlineImages(drawing);

  const body = tag("g", { transform: `translate(${PAD} ${HEAD})` });
  body.append(...drawing.childNodes);
  const size = Math.min(16, (1.8 * across) / about.title.length); // a long title shrinks to fit
  const look = { "font-size": size, "font-weight": 600, "text-anchor": "middle", fill: INK };
  const page = tag("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT });
  page.append(tag("title", {}, about.title), metadata(about), tag("rect", { width, height, fill: "#fff" }));
  page.append(tag("text", { x: width / 2, y: HEAD - 12, ...look }, about.title), body, ...key);
  return { text: new XMLSerializer().serializeToString(page), width, height };
}
