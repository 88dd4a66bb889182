// The standalone page's slider and play button. The slider stops at solved frames only.
import { withCamera } from "../../assets/graphs/camera.js";
import { drawOverlay, underOverlay } from "../../assets/graphs/shape-overlay.js";
import { createPlayer, pose } from "../../assets/graphs/sweep.js";
import "../../assets/runtime/theme.js";
import { imposed } from "../../assets/runtime/webgl.js";

/** @returns {any} */
const part = (id) => document.getElementById(id);
const { sweep, shapes, marks, maps, opening } = JSON.parse(part("data").textContent);
const shape = shapes.at(imposed.dimensions ? -1 : 0);
const [slider, last] = [part("slider"), sweep.betas.length - 1];
const config = { displayModeBar: false, showSendToCloud: false, responsive: true };
let [mapped, running] = [-1, false];

function show({ points, position, playing, title, caption, nearest }) {
  const frame = Math.round(position);
  running = playing;
  slider.value = last - frame; // frames run from high β to low
  slider.ariaValueText = nearest;
  slider.style.setProperty("--filled", slider.value / last);
  part("beta").textContent = shape ? title : `β = ${nearest}`;
  part("caption").textContent = shape ? caption : "This measure gives no distances, so there is no geometry.";
  part("play").textContent = playing ? "Pause" : "Sweep β";
  if (frame !== mapped) {
    ["information-map", "free-energy-map"].forEach((id, i) => Plotly.react(id, { ...maps[frame][i], config }));
    for (const label of document.querySelectorAll(".at")) label.textContent = `at β = ${nearest}`;
    mapped = frame;
  }
  if (!shape) return;
  const { data, layout } = underOverlay(pose(shape, points.slice(0, shape.layout.scene ? 3 : 2), playing));
  const font = { ...layout.font, color: getComputedStyle(document.body).color };
  Plotly.react("embedding", data, withCamera({ ...layout, font }, part("embedding")), config);
  drawOverlay(part("embedding"), marks);
}

part("geometry").hidden = !shape;
if (shapes.length > 1) {
  const flat = "3D needs WebGL, which this browser lacks, so the shape is seen from above.";
  part("shape-note").textContent = shape.layout.scene ? "Drag the shape to rotate it." : flat;
}
const player = createPlayer(sweep, show);
slider.max = last;
slider.oninput = () => player.seek(last - slider.value);
part("play").onclick = () => {
  if (running) return player.pause();
  if (mapped === opening) player.seek(0);
  player.play();
};
player.seek(opening);
