// Keep a 3D scene's camera through a redraw. Plotly's uirevision loses the first rotation and the zoom.

/**
 * `layout`, with the camera that `plot` has on screen, if both are 3D.
 * @param {Record<string, any>} layout
 * @param {any} plot The element that Plotly draws in.
 */
export function withCamera(layout, plot) {
  const camera = layout.scene && plot?._fullLayout?.scene?._scene?.getCamera();
  return camera ? { ...layout, scene: { ...layout.scene, camera } } : layout;
}
