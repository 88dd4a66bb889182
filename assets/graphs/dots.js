// Where a shape's dots are on screen, in 2D or 3D.
//
// Plotly's own picking in 3D gives the hit to whatever is in front, even a translucent sheet. So the
// dots are projected here, and the pointer chooses the nearest.

/**
 * @typedef {object} Dot
 * @property {number} state
 * @property {number} index Its place in the trace.
 * @property {number} x Pixels from the plot's left edge.
 * @property {number} y Pixels from its top.
 * @property {number} depth Distance from the camera, or 0 in 2D.
 * @property {number} radius
 */

const REACH = { mouse: 8, touch: 18 }; // px past a dot's edge that still choose it
const SAME_PLACE = 0.5; // px within which the dot in front is chosen

/** @param {{name?: string}[]} traces The one with a dot for each state. */
export const statesTrace = (traces) => /** @type {any} */ (traces.find(({ name }) => name === "states"));

/** @returns {(point: number[]) => number[]} From a point of the data to [x, y, depth]. */
function projection({ scene, xaxis, yaxis, _size: area }) {
  if (!scene) return ([x, y]) => [xaxis._offset + xaxis.d2p(x), yaxis._offset + yaxis.d2p(y), 0];
  const { glplot, dataScale } = scene._scene;
  const { model, view, projection: lens } = glplot.cameraParams;
  const times = (point, matrix) =>
    point.map((_, row) => point.reduce((sum, value, column) => sum + value * matrix[4 * column + row], 0));
  return (point) => {
    const [x, y, , w] = [model, view, lens].reduce(times, [...point.map((v, axis) => v * dataScale[axis]), 1]);
    return [area.l + (area.w * (1 + x / w)) / 2, area.t + (area.h * (1 - y / w)) / 2, w];
  };
}

/**
 * The dots that are in front of the camera, nearest first.
 * @param {any} plot The element that Plotly draws in.
 * @param {Set<number>} [only] The states that are wanted, if not all.
 * @returns {Dot[]}
 */
export function projectDots(plot, only) {
  const { scene } = plot._fullLayout;
  if (scene && !scene._scene?.glplot) return []; // the browser has refused it a WebGL context
  const { x, y, z, customdata, marker } = statesTrace(plot.data);
  const project = projection(plot._fullLayout);
  const dots = customdata.flatMap((state, index) => {
    if (x[index] === null || only?.has(state) === false) return [];
    const [left, top, depth] = project([x[index], y[index], z?.[index]]);
    return depth < 0 ? [] : { state, index, x: left, y: top, depth, radius: marker.size[index] / 2 };
  });
  return dots.sort((a, b) => a.depth - b.depth);
}

/**
 * The dot nearest to the pointer, or null if none is near or `plot` is not a shape.
 * @param {any} plot
 * @param {{clientX: number, clientY: number, pointerType: string}} pointer
 */
export function dotAt(plot, { clientX, clientY, pointerType }) {
  if (plot.layout?.meta?.picture !== "shape") return null;
  const { left, top } = plot.getBoundingClientRect();
  const reach = pointerType === "touch" ? REACH.touch : REACH.mouse;
  const distance = ({ x, y }) => Math.hypot(left + x - clientX, top + y - clientY);
  const near = projectDots(plot).filter((dot) => distance(dot) <= dot.radius + reach);
  const least = Math.min(...near.map(distance));
  return near.find((dot) => distance(dot) <= least + SAME_PLACE) ?? null;
}
