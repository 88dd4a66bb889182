// The grid as the browser edits it: its walls, and what becomes of states when it is resized.
(() => {
  const cogeo = (window.cogeo ??= {});
  const PLACES = ["goals", "via", "goal", "start"]; // the keys that hold states
  const size = () => cogeo.view.get("rows") * cogeo.view.get("cols");

  // The format is described in components/view/walls.py.
  function decode(text) {
    const walls = new Set();
    if (!/^[\w-]*$/.test(text) || text.length % 4 === 1) return walls;
    [...atob(text.replaceAll("-", "+").replaceAll("_", "/"))].forEach((byte, index) => {
      for (let bit = 0; bit < 8; bit++) if (byte.charCodeAt() & (128 >> bit)) walls.add(8 * index + bit);
    });
    return walls;
  }

  function encode(walls) {
    const bytes = new Uint8Array((Math.max(-1, ...walls) >> 3) + 1);
    for (const state of walls) bytes[state >> 3] |= 128 >> (state & 7);
    const text = btoa(String.fromCharCode(...bytes));
    return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  }

  const walls = () => decode(cogeo.view.get("walls"));
  const listed = (text) => text.split(/[ ,]+/).filter(Boolean).map(Number);
  const states = (key) => listed(cogeo.view.get(key));

  // The first free cell from `state` on, counting by `step`.
  function freeFrom(state, step, blocked = walls(), count = size()) {
    while (blocked.has(state)) state += step || 1;
    return state >= 0 && state < count ? state : null;
  }

  // Walls keep their row and column. Chosen states keep their place in proportion, so that a
  // corner stays a corner and the centre stays the centre.
  function resize(changes, before) {
    const side = (key) => +(changes[key] ?? cogeo.schema[key].default);
    const [rows, cols] = [side("rows"), side("cols")];
    if (!Number.isInteger(rows) || !Number.isInteger(cols)) return;
    const place = (state) => [Math.floor(state / before.cols), state % before.cols];
    const scaled = (index, from, to) => Math.round((index * (to - 1)) / (from - 1 || 1));
    const inside = [...decode(before.walls)].map(place).filter(([r, c]) => r < rows && c < cols);
    const blocked = new Set(inside.length < rows * cols ? inside.map(([r, c]) => r * cols + c) : []);
    changes.walls = encode(blocked);
    const moved = (state) => {
      const [row, col] = place(state);
      const there = scaled(row, before.rows, rows) * cols + scaled(col, before.cols, cols);
      return freeFrom(there, 1, blocked, rows * cols) ?? freeFrom(there, -1, blocked, rows * cols);
    };
    for (const key of PLACES.filter((key) => before[key] && !(key in changes))) {
      const there = listed(before[key]).map(moved).filter((state) => state !== null);
      changes[key] = [...new Set(there)].join() || null;
      if (key === "goal") blocked.add(there[0]); // the start keeps off it
    }
  }

  // Make `cells` walls, or floor. The start and goal are never covered.
  function paint(cells, solid, options) {
    const [next, kept] = [walls(), ["start", "goal"].flatMap(states)];
    for (const state of cells) {
      if (!solid) next.delete(state);
      else if (!kept.includes(state)) next.add(state);
    }
    if (next.size >= size()) return;
    cogeo.view.set({ walls: encode(next), via: states("via").filter((state) => !next.has(state)) }, options);
  }

  cogeo.grid = { PLACES, size, walls, states, decode, encode, freeFrom, paint };

  // A run of resizes starts from the same drawing each time, so growing back restores cropped walls.
  const drawing = (view) => `${["rows", "cols", "walls", ...PLACES].map((key) => view[key] || cogeo.schema[key].default)}`;
  let original, resized;

  document.addEventListener("cogeo:change", ({ detail: { changes } }) => {
    if (("rows" in changes || "cols" in changes) && !("walls" in changes)) {
      const now = cogeo.view.snapshot();
      if (drawing(now) !== resized) original = now;
      Object.assign(changes, { rows: now.rows, cols: now.cols, ...changes });
      resize(changes, original);
      resized = drawing({ ...now, ...changes });
    }
    if (("start" in changes || "goal" in changes) && !("via" in changes)) changes.via = null;
  });
})();
