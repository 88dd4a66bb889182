// What the colours of a shape's dots stand for.
import { h, useLive } from "../runtime/react.js";
import * as world from "../runtime/world.js";

/** Its children are a grid's legend. Any other world is shown small, in the same colours. */
export function ColourKey({ children }) {
  const [isGrid, src] = [useLive(world.isGrid), useLive(() => world.description()?.colours)];
  const alt = "The map, with each state in the colour of its dot";
  const map = src && h("div", { className: "legend colour-key" }, h("img", { src, alt }), "Colours on the map");
  return h("div", { className: "when" }, h("div", { className: "when", hidden: !isGrid }, children), map);
}
