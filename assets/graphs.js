// Draw figures, with the shared marks (start, goal, route) laid over every picture of states.
(() => {
  const cogeo = (window.cogeo ??= {});
  const figures = new Map(); // graph id → the figure without marks
  const marks = new Map(); // layer name → marks, as made by components/figures/marks.py
  const dirty = new Set();

  const plot = (id) => document.getElementById(id)?.querySelector(".js-plotly-plot");

  // Plotly's uirevision loses the first rotation and the zoom, so the camera is handed back.
  const camera = (id) => plot(id)?._fullLayout?.scene?._scene?.getCamera();

  // A mark's trace, through an embedding's own points.
  function place({ states, trace }, points) {
    const along = (axis) => points[axis] && states.map((state) => points[axis][points.customdata.indexOf(state)]);
    // A scene is drawn on a canvas, where the stylesheet cannot reach its text.
    const textfont = { color: getComputedStyle(document.body).color };
    const position = { type: points.type, x: along("x"), y: along("y"), z: along("z") };
    // It also hides whatever is under a mark from the pointer, so marks answer for their states.
    return { textfont, ...trace, ...position, customdata: states, hoverinfo: "none", showlegend: false };
  }

  function compose(id, { data, layout } = figures.get(id)) {
    const shown = layout.meta?.marks ? [...marks.keys()].sort().flatMap((name) => marks.get(name)) : [];
    if (layout.meta?.picture === "map") {
      const shapes = [...(layout.shapes ?? []), ...shown.flatMap(({ shape }) => shape ?? [])];
      return { data, layout: { ...layout, shapes } };
    }
    const points = data.find(({ name }) => name === "states");
    const traces = shown.filter(({ trace }) => trace).map((mark) => place(mark, points));
    const scene = layout.scene && camera(id) && { scene: { ...layout.scene, camera: camera(id) } };
    return { data: [...data, ...traces], layout: { ...layout, ...scene } };
  }

  function flush() {
    for (const id of dirty) {
      // A graph may have gone with the panel's earlier content.
      if (!window.dash_component_api.getLayout(id)) figures.delete(id);
      else window.dash_clientside.set_props(id, { figure: compose(id) });
    }
    dirty.clear();
  }

  function touch(id) {
    if (!dirty.size) queueMicrotask(flush);
    dirty.add(id);
  }

  function redrawMarks() {
    for (const [id, { layout }] of figures) if (layout.meta?.marks) touch(id);
  }

  function show(id, figure) {
    figures.set(id, figure);
    touch(id);
  }

  cogeo.graphs = { show, plot, compose, figure: (id) => figures.get(id), settled: () => !dirty.size };

  document.addEventListener("cogeo:marks", ({ detail }) => {
    for (const [name, layer] of Object.entries(detail)) {
      if (JSON.stringify(marks.get(name) ?? []) === JSON.stringify(layer)) continue;
      marks.set(name, layer);
      redrawMarks();
    }
  });
  document.addEventListener("cogeo:theme", () => setTimeout(redrawMarks));
  document.addEventListener("cogeo:page", () => [figures, marks, dirty].forEach((all) => all.clear()));
})();
