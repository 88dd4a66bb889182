// Where a map's cells are on screen.

/**
 * The state under the pointer, or null if there is none or `plot` is not a map.
 * @param {any} plot The element that Plotly draws in.
 * @param {{clientX: number, clientY: number}} pointer
 */
export function cellAt(plot, { clientX, clientY }) {
  const { picture, rows, cols } = plot.layout?.meta ?? {};
  if (picture !== "map") return null;
  const box = plot.querySelector(".nsewdrag").getBoundingClientRect();
  const row = Math.floor(((clientY - box.top) / box.height) * rows);
  const col = Math.floor(((clientX - box.left) / box.width) * cols);
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : null;
}
