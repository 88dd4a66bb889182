// A graph in two layers that come from different panels, so that a marker can move without the
// figure under it being sent again. `under` is a figure; `over` may hold `data` and `shapes`.
(() => {
  const layers = new Map(); // graph id → { under, over }

  document.addEventListener("cogeo:layers", ({ detail }) => {
    for (const [id, sent] of Object.entries(detail)) {
      const { under, over: { data = [], shapes = [] } = {} } = layers.set(id, { ...layers.get(id), ...sent }).get(id);
      if (under) cogeo.graphs.show(id, { data: [...under.data, ...data], layout: { ...under.layout, shapes } });
    }
  });
  document.addEventListener("cogeo:page", () => layers.clear());
})();
