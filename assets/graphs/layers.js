// A graph in two layers that come from different panels, so that a marker can move without the
// figure under it being sent again. `under` is a figure; `over` may hold `data` and `shapes`.
import { on } from "../runtime/events.js";
import * as graphs from "./graph.js";

const layers = new Map(); // graph id → { under, over }

export function showLayer(id, level, content) {
  layers.set(id, { ...layers.get(id), [level]: content });
  const { under, over: { data = [], shapes = [] } = {} } = layers.get(id);
  if (under) graphs.show(id, { data: [...under.data, ...data], layout: { ...under.layout, shapes } });
}

on("page", () => layers.clear());
