// Keep a 3D scene's camera through a redraw, and through a spell in 2D. Plotly's uirevision loses the
// first rotation and the zoom.

const cameras = new WeakMap(); // plot → its last camera

/**
 * `layout`, with the camera that `plot` last had on screen, if it is 3D.
 * @param {Record<string, any>} layout
 * @param {any} plot The element that Plotly draws in.
 */
export function withCamera(layout, plot) {
  const camera = plot?._fullLayout?.scene?._scene?.getCamera() ?? cameras.get(plot);
  if (camera) cameras.set(plot, camera);
  return camera && layout.scene ? { ...layout, scene: { ...layout.scene, camera } } : layout;
}
