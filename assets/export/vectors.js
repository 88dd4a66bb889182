// Vector drawings of the two things that Plotly exports as bitmaps: heatmaps and 3D embeddings.

const SHADES = 1024;
const LIGHT = [-0.3, 0.5, 0.81]; // from over the reader's left shoulder
const HALO = { stroke: "#fff", "stroke-width": 2.5, "stroke-linejoin": "round", "paint-order": "stroke" };
const short = (number) => +number.toFixed(2);

// An SVG element, with its numbers rounded.
export function tag(name, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, typeof value === "number" ? short(value) : value);
  }
  element.textContent = text ?? "";
  return element;
}

// A function from value to colour. A canvas does the mixing, as it reads every CSS colour.
function ramp(scale, low, high, reversed) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(SHADES, 1).getContext("2d"));
  pen.fillStyle = "#fff"; // the paper, under a scale that is partly clear
  pen.fillRect(0, 0, SHADES, 1);
  pen.fillStyle = pen.createLinearGradient(0.5, 0, SHADES - 0.5, 0);
  for (const [at, colour] of scale) pen.fillStyle.addColorStop(reversed ? 1 - at : at, colour);
  pen.fillRect(0, 0, SHADES, 1);
  const { data } = pen.getImageData(0, 0, SHADES, 1);
  return (value, brightness = 1) => {
    const index = 4 * Math.round(Math.max(0, Math.min((value - low) / (high - low || 1), 1)) * (SHADES - 1));
    return `rgb(${data.slice(index, index + 3).map((part) => part * brightness)})`;
  };
}

// Replace each heatmap's bitmap in a drawn `plot` by a rectangle for each cell.
export function heatmaps(plot) {
  for (const group of plot.querySelectorAll("g.hm")) {
    const [{ x, y, z, trace }] = group.__data__; // x and y are the cells' edges
    const { colorscale, zmin, zmax, reversescale, xgap = 0, ygap = 0 } = trace;
    if (trace.zsmooth || !colorscale) continue;
    const colour = ramp(colorscale, zmin, zmax, reversescale);
    const spans = (edges, name, gap) => {
      const axis = plot._fullLayout[name.replace(/^./, "$&axis")];
      const pixels = Array.from(edges, (edge) => short(axis.c2p(edge)));
      return pixels.slice(1).map((end, i) => [Math.min(end, pixels[i]) + gap / 2, Math.abs(end - pixels[i]) - gap]);
    };
    const [across, down] = [spans(x, trace.xaxis, xgap), spans(y, trace.yaxis, ygap)];
    // Without this, viewers show hairlines between cells that touch.
    const cells = tag("g", { class: "cells", "shape-rendering": xgap ? "auto" : "crispEdges" });
    down.forEach(([top, height], row) =>
      across.forEach(([left, width], col) => {
        const value = z[row]?.[col];
        if (Number.isFinite(value)) cells.append(tag("rect", { x: left, y: top, width, height, fill: colour(value) }));
      }),
    );
    group.querySelector("image")?.replaceWith(cells);
  }
}

// A function from a point of a scene to its place on screen, and its place before the camera.
function projector(plot) {
  const { glplot, dataScale } = plot._fullLayout.scene._scene;
  const { model, view, projection } = glplot.cameraParams;
  const { width, height } = glplot.canvas.getBoundingClientRect();
  const times = (matrix, point) =>
    [0, 1, 2, 3].map((row) => point.reduce((sum, v, i) => sum + v * matrix[4 * i + row], 0));
  return (point) => {
    if (point.some((value) => value == null)) return null;
    const seen = times(view, times(model, [...point.map((value, axis) => value * dataScale[axis]), 1]));
    const [x, y, , w] = times(projection, seen);
    const visible = Math.abs(x) <= w && Math.abs(y) <= w;
    return w > 0 ? { x: (width * (1 + x / w)) / 2, y: (height * (1 - y / w)) / 2, seen, visible } : null;
  };
}

// How squarely a triangle faces the light, from 0 to 1.
function lit(corners) {
  const [u, v] = [1, 2].map((k) => LIGHT.map((_, axis) => corners[k].seen[axis] - corners[0].seen[axis]));
  const normal = LIGHT.map((_, i) => u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]);
  return Math.abs(normal.reduce((sum, part, i) => sum + part * LIGHT[i], 0)) / (Math.hypot(...normal) || 1);
}

// [nearness, element] for each triangle, line, dot and label of a trace.
function* pieces(trace, points, ink) {
  const { mode = "", line, marker, opacity } = trace;
  const each = (value, index) => (Array.isArray(value) ? value[index] : value);
  // Paper cannot be turned, so the marks, which are the traces with no name, go in front.
  const front = trace._input.name ? 0 : 1e3;
  const nearness = (corners) => front + Math.min(...corners.map(({ seen }) => seen[2]));
  const d = (corners) => `M${corners.map(({ x, y }) => `${short(x)} ${short(y)}`).join("L")}`;
  const tint =
    trace.i && ramp(trace.intensity ? trace.colorscale : [[0, trace.color ?? ink]], trace.cmin ?? 0, trace.cmax ?? 1);
  for (let index = 0; index < (trace.i?.length ?? 0); index++) {
    const vertices = [trace.i, trace.j, trace.k].map((list) => list[index]);
    const corners = vertices.map((vertex) => points[vertex]);
    if (!corners.every(Boolean)) continue;
    const intensity = vertices.reduce((sum, vertex) => sum + (trace.intensity?.[vertex] ?? 0) / 3, 0);
    const look = {
      fill: tint(intensity, 0.84 + 0.16 * lit(corners)),
      "fill-opacity": opacity,
      "shape-rendering": "crispEdges",
    };
    yield [nearness(corners) - 1e-6, tag("path", { d: `${d(corners)}z`, ...look })];
  }
  const scale = marker?.colorscale && ramp(marker.colorscale, marker.cmin, marker.cmax, marker.reversescale);
  for (const [index, point] of points.entries()) {
    if (!point) continue;
    const ends = [point, points[index + 1]];
    // WebGL draws lines at about half their stated width.
    if (mode.includes("lines") && ends[1]) {
      const look = { stroke: each(line.color, index), "stroke-width": line.width / 2, "stroke-linecap": "round" };
      yield [nearness(ends), tag("path", { d: d(ends), opacity, ...look })];
    }
    if (mode.includes("markers")) {
      const colour = each(marker.color, index);
      const fill = scale ? (Number.isFinite(colour) ? scale(colour) : "none") : colour;
      const rim = marker.line?.width ? { stroke: each(marker.line.color, index) } : {};
      const r = Array.isArray(marker.size) ? marker.size[index] * 0.4 : marker.size * 0.8; // as in Plotly's scenes
      yield [nearness([point]) + r * 2e-3, tag("circle", { cx: point.x, cy: point.y, r, fill, opacity, ...rim })];
    }
    if (mode.includes("text")) {
      const [down, across] = each(trace.textposition, index).split(" ");
      const [dx, anchor] = { left: [-1, "end"], right: [1, "start"] }[across] ?? [0, "middle"];
      const dy = { top: -1, bottom: 1 }[down] ?? 0;
      const reach = dx && dy ? 5 : 10;
      const place = { x: point.x + dx * reach, y: point.y + 4 + dy * (reach + 4) };
      const look = { "text-anchor": anchor, "font-size": trace.textfont.size, fill: ink, ...HALO };
      yield [Number.MAX_VALUE, tag("text", { ...place, ...look }, each(trace.text, index))];
    }
  }
}

// An embedding as the live camera sees it, drawn from back to front, to fill a `width` × `height`.
export function scene(plot, width, height, ink) {
  const project = projector(plot);
  const traces = plot._fullData.filter(({ visible }) => visible === true);
  const seen = traces.map(({ x, y, z }) => x.map((_, index) => project([x[index], y[index], z[index]])));
  const inSight = seen.flat().filter((point) => point?.visible);
  const [[left, right], [top, bottom]] = ["x", "y"].map((axis) =>
    [Math.min, Math.max].map((pick) =>
      inSight.reduce((most, point) => pick(most, point[axis]), inSight[0]?.[axis] ?? 0),
    ),
  );
  const zoom = Math.min((width - 90) / (right - left || 1), (height - 64) / (bottom - top || 1));
  const fit = (point) =>
    point && {
      ...point,
      x: width / 2 + zoom * (point.x - (left + right) / 2),
      y: height / 2 + zoom * (point.y - (top + bottom) / 2),
    };
  const drawn = traces.flatMap((trace, index) => [...pieces(trace, seen[index].map(fit), ink)]);
  const picture = tag("svg", { class: "scene", width, height });
  for (const [, element] of drawn.sort(([a], [b]) => a - b)) picture.append(element);
  return picture;
}
