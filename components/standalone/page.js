// The standalone page's slider and play button. The slider stops at solved frames only.
(() => {
  const part = (id) => document.getElementById(id);
  const { sweep, shape, maps, opening } = JSON.parse(part("data").textContent);
  const [slider, last] = [part("slider"), sweep.betas.length - 1];
  const config = { displayModeBar: false, showSendToCloud: false, responsive: true };
  let [mapped, running] = [null, false];

  function show({ points, position, playing, title, caption, nearest }) {
    const frame = Math.round(position);
    running = playing;
    slider.value = last - frame; // frames run from high β to low
    slider.ariaValueText = nearest;
    slider.style.setProperty("--filled", slider.value / last);
    part("beta").textContent = title;
    part("caption").textContent = caption;
    part("play").textContent = playing ? "Pause" : "Sweep β";
    if (frame !== mapped) {
      ["information-map", "free-energy-map"].forEach((id, i) => Plotly.react(id, { ...maps[frame][i], config }));
      for (const label of document.querySelectorAll(".at")) label.textContent = `at β = ${nearest}`;
      mapped = frame;
    }
    const { data, layout } = cogeo.sweep.pose(shape, points, playing);
    const camera = part("embedding")._fullLayout?.scene._scene.getCamera() ?? layout.scene.camera;
    const font = { ...layout.font, color: getComputedStyle(document.body).color };
    Plotly.react("embedding", data, { ...layout, font, scene: { ...layout.scene, camera } }, config);
  }

  const player = cogeo.sweep.player(sweep, show);
  slider.max = last;
  slider.oninput = () => player.seek(last - slider.value);
  part("play").onclick = () => {
    if (running) return player.pause();
    if (mapped === opening) player.seek(0);
    player.play();
  };
  player.seek(opening);
})();
