// Where a map's states are on screen.

const REACH = 0.58; // of the spacing of states: from a hexagon's centre to its corners
const LEAST_REACH = 10; // px

/**
 * The state under the pointer, or null if there is none or `plot` is not a map.
 * @param {any} plot The element that Plotly draws in.
 * @param {{clientX: number, clientY: number}} pointer
 */
export function cellAt(plot, { clientX, clientY }) {
  const { meta, images } = plot.layout ?? {};
  if (meta?.picture !== "map") return null;
  const [{ sizex: width, sizey: height }] = images;
  const box = plot.querySelector(".nsewdrag").getBoundingClientRect();
  const [across, down] = [((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height];
  if (across < 0 || across >= width || down < 0 || down >= height) return null;
  if (meta.cells === "squares") return Math.floor(down) * width + Math.floor(across);
  const { x, y, customdata } = plot.data[1];
  let [nearest, least] = [null, Math.max(REACH, (LEAST_REACH * width) / box.width)];
  customdata.forEach((state, index) => {
    const distance = Math.hypot(x[index] + 0.5 - across, y[index] + 0.5 - down);
    if (distance < least) [nearest, least] = [state, distance];
  });
  return nearest;
}
