// The names beside a map's nodes, in the page's own type and colours, and as many as there is room for.
import { statesTrace } from "./dots.js";
import { element, labelPlacer } from "./labels.js";

const LONGEST = 24; // characters, as in cogeo_core/drawing/labels.py
const RING = 5; // px that a marked node's ring adds to it
const ROOM = 60; // square ems of the picture for each name, short of which only marked nodes have theirs

const shortened = (name) => (name.length > LONGEST ? `${name.slice(0, LONGEST - 1)}…` : name);

/**
 * Name the nodes of a figure that Plotly has just drawn, if it has any. The goal and marked nodes come first.
 * @param {any} plot
 * @param {{print: {states: number[], line?: boolean}}[]} marks
 */
export function drawNames(plot, marks) {
  plot.querySelector(".node-names")?.remove();
  const { meta, images } = plot.layout;
  if (meta?.picture !== "map" || meta.cells !== "nodes") return;
  const { x, y, customdata, meta: about } = statesTrace(plot.data);
  if (about.numbered && images[0].name !== "unlabelled") return;

  const { xaxis, yaxis } = plot._fullLayout;
  const unit = xaxis.d2p(1) - xaxis.d2p(0);
  // The last mark is the start's.
  const ringed = [meta.pinned ?? [], marks.map(({ print }) => print)].flat().filter(({ line }) => !line);
  const chosen = ringed.flatMap(({ states }) => states).reverse();
  const marked = [...new Set([...about.goals, ...chosen])];
  const nodes = customdata.map((state, index) => ({
    x: xaxis._offset + xaxis.d2p(x[index]),
    y: yaxis._offset + yaxis.d2p(y[index]),
    radius: about.radius * unit + (chosen.includes(state) ? RING : 0),
    text: shortened(about.names[index]),
    side: about.sides?.[index] ?? "top center",
    rank: marked.indexOf(state),
  }));

  const svg = plot.appendChild(element("svg", { class: "shape-overlay node-names", style: `--unit: ${unit}px` }));
  const leading = nodes.filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank);
  const [style, area] = [getComputedStyle(svg), plot._fullLayout];
  const needed = about.wanted ? 0 : nodes.length * ROOM * parseFloat(style.fontSize) ** 2;
  const roomy = about.sides && area.width * area.height >= needed;
  // In a crowd there is no room between the nodes, so a marked one's name may cover others.
  const place = labelPlacer(area, style, about.sides ? nodes : leading, true);
  for (const node of [...leading, ...nodes.filter(({ rank }) => roomy && rank < 0)]) {
    const weight = node.rank < 0 ? 400 : 700;
    const box = place(node, node.text, node.side, [1, 0.45 * node.radius], weight);
    if (box) svg.append(element("text", { x: box.x, y: box.y, style: `font-weight: ${weight}` }, node.text));
  }
}
