// Play sampled walks over a map. The walks come from the server; this only moves the dots.
import { button, h, useEffect, useState } from "../runtime/react.js";

const STEP = 260; // ms

// Walkers in one cell are spread on a sunflower's spiral, so that each can be seen.
function Dot({ index, count, centre, spread, size, className }) {
  const [radius, angle] = [spread * Math.sqrt((index + 0.5) / count), index * 2.39996];
  const x = centre[0] + radius * Math.cos(angle);
  const y = centre[1] + radius * Math.sin(angle);
  return h("circle", { className, style: { transform: `translate(${x}px, ${y}px)` }, r: size });
}

export function Walkers({ id, walks, children }) {
  const { width = 1, height = 1, centres, radius: spread, margin = {}, paths = [], cutOff = [] } = walks ?? {};
  const [time, setTime] = useState(0);
  const [playing, setPlaying] = useState(false);
  const end = Math.max(0, ...paths.map((path) => path.length - 1));
  useEffect(() => setTime(0), [walks]);
  useEffect(() => {
    if (time >= end) return void setPlaying(false);
    if (!playing) return;
    const timer = setTimeout(() => setTime(time + 1), STEP);
    return () => clearTimeout(timer);
  }, [playing, time, end]);

  const ended = paths.map((path) => time >= path.length - 1);
  const dots = paths.map((path, index) => {
    const className = ended[index] ? (cutOff[index] ? "cut-off" : "arrived") : "";
    const centre = centres[path[Math.min(time, path.length - 1)]];
    return h(Dot, { key: index, index, count: paths.length, centre, spread, size: 0.04 + width / 220, className });
  });
  const stopped = ended.filter((over, index) => over && cutOff[index]).length;
  const arrived = ended.filter(Boolean).length - stopped;
  const tally = `Move ${time}: ${arrived} of ${paths.length} have arrived${stopped ? `; ${stopped} cut off` : ""}`;
  const padding = [..."trbl"].map((side) => `calc(${margin[side]}px * var(--type-scale, 1))`).join(" ");
  const layer = h("svg", { viewBox: `0 0 ${width} ${height}`, style: { padding }, "aria-hidden": true }, dots);
  return h(
    "div",
    { id, className: "walkers" },
    h("div", { className: "stage" }, children, layer),
    h(
      "div",
      { className: "toolbar" },
      h(
        "button",
        { type: "button", "data-play": "", onClick: () => (time >= end && setTime(0), setPlaying(!playing)) },
        playing ? "Pause" : "Play",
      ),
      button("Step", () => (setPlaying(false), setTime(Math.min(time + 1, end)))),
      button("Reset", () => (setPlaying(false), setTime(0))),
      h("span", { className: "reading" }, tally),
    ),
  );
}
