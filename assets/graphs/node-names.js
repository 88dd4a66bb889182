// The names beside a map's nodes, in the page's own type and colours, and as many as there is room for.
import { statesTrace } from "./dots.js";
import { element, labelPlacer } from "./labels.js";

const LONGEST = 24; // characters, as in cogeo_core/drawing/labels.py
const RING = 5; // px that a marked node's ring adds to it
const ROOM = 60; // square ems of the picture for each name, short of which only marked nodes have theirs

const shortened = (name) => (name.length > LONGEST ? `${name.slice(0, LONGEST - 1)}…` : name);

/**
 * Name the nodes of a map. The goal and the `ringed` states come first, and of those the last, which is the start.
 * @param {any} plot
 * @param {{project: (place: number[]) => number[], unit: number, ringed: number[]}} map
 */
export function nameNodes(plot, { project, unit, ringed }) {
  const { x, y, customdata, meta: about } = statesTrace(plot.data);
  if (about.numbered && plot.layout.meta.labels) return;
  const marked = [...new Set([...about.goals, ...[...ringed].reverse()])];
  const nodes = customdata.map((state, index) => {
    const [left, top] = project([x[index], y[index]]);
    const radius = about.radius * unit + (ringed.includes(state) ? RING : 0);
    const [text, side] = [shortened(about.names[index]), about.sides?.[index] ?? "top center"];
    return { x: left, y: top, radius, text, side, rank: marked.indexOf(state) };
  });

  const svg = plot.appendChild(element("svg", { class: "map-overlay node-names", style: `--unit: ${unit}px` }));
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
