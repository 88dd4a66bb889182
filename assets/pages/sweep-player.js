// The sweep's controls on the Geometry page. `sweep=1` in the link fetches the frames, and
// assets/graphs/sweep.js then plays them in the graph that is already there.
import * as graphs from "../graphs/graph.js";
import { createPlayer, pose } from "../graphs/sweep.js";
import { on } from "../runtime/events.js";
import * as panels from "../runtime/panels.js";
import { h, useEffect, useLive, useRef, useState } from "../runtime/react.js";
import { Status } from "../runtime/status.js";
import * as view from "../runtime/view.js";

const NAMED = [100, 10, 1, 0.1, 0.01];
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
const ICONS = { play: "M4 2v12l10-6z", pause: "M4 3h3v10H4zM9 3h3v10H9z" };
const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Lend `graph` to a player of `sweep`. `first` is given the player, to start it.
function usePlayer(graph, sweep, first) {
  const [frame, setFrame] = useState(null);
  const player = useRef();
  useEffect(() => {
    if (!sweep) return;
    let still, posed, latest;
    function draw() {
      const figure = graphs.figure(graph);
      if (figure !== posed) still = figure; // the panel has sent a new one
      if (still) graphs.show(graph, (posed = pose(still, latest.points, latest.playing)));
    }
    const redraw = () => graphs.figure(graph) !== posed && draw();
    player.current = createPlayer(sweep, (now) => ((latest = now), draw(), setFrame(now)));
    first(player.current);
    const unsubscribe = on("reply", redraw);
    return () => {
      unsubscribe();
      player.current.stop();
      if (posed && graphs.figure(graph) === posed) graphs.show(graph, still);
      setFrame(null);
    };
  }, [sweep]);
  return [sweep && frame, player.current];
}

export function SweepPlayer({ id, graph, stops, sweep, children }) {
  const wanted = useLive(() => view.isOn("sweep"));
  const locked = useLive(() => view.restricted("lock", "sweep"));
  const ready = useLive(() => panels.get("sweep")?.state === "ready");
  const beta = useLive(() => +view.get("beta"));
  const wish = useRef(null); // what the reader asked for before the frames came
  const [held, setHeld] = useState(/** @type {number | null} */ (null)); // and where they have dragged to meanwhile
  const [frame, player] = usePlayer(graph, wanted && ready ? sweep : null, (fresh) => {
    const share = wish.current;
    if (typeof share === "number") fresh.seek(share * (sweep.betas.length - 1));
    else if (share === "play" || !calm()) fresh.play();
    else fresh.seek(0);
    wish.current = null;
    setHeld(null);
  });
  useEffect(() => void (wanted || setHeld(null)), [wanted]);

  const betas = frame ? sweep.betas : stops;
  const end = betas.length - 1;
  const gaps = betas.map((stop) => Math.abs(Math.log(stop / beta)));
  const position = frame?.position ?? held ?? gaps.indexOf(Math.min(...gaps));
  function want(what) {
    wish.current = what;
    if (panels.get("sweep")?.state === "cancelled") panels.resume("sweep");
    view.set({ sweep: 1 });
  }
  const toggle = () => (!frame ? want("play") : frame.playing ? player.pause() : player.play());
  const seek = (to) => (frame ? player.seek(to) : (setHeld(to), want(to / end)));
  function onKeyDown(event) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    seek(Math.max(0, Math.min(step > 0 ? Math.floor(position) + 1 : Math.ceil(position) - 1, end)));
  }

  const iconButton = (props, ...inside) => h("button", { type: "button", ...props }, ...inside);
  const icon = h("svg", { viewBox: "0 0 16 16" }, h("path", { d: ICONS[frame?.playing ? "pause" : "play"] }));
  const ticks = betas.map((stop, index) =>
    h("span", { key: stop, style: { "--at": index / end } }, NAMED.includes(stop) ? stop : ""),
  );
  const scrubber = h("input", {
    type: "range",
    role: "slider",
    min: 0,
    max: end,
    step: "any",
    value: position,
    // Near a tick, the thumb settles on the solved frame.
    onChange: ({ target: { value } }) => seek(Math.abs(value - Math.round(value)) < 0.1 ? Math.round(value) : +value),
    onKeyDown,
    disabled: locked && !wanted,
    style: { "--filled": frame ? position / end : -1 },
    "aria-label": "sweep",
    "aria-valuetext": frame ? `${frame.title}. ${frame.caption}` : `β = ${beta}`,
  });
  const ends = h(
    "div",
    { className: "ends" },
    h("span", null, "Thinking is cheap"),
    h("span", null, "Thinking is dear"),
  );
  const take = () => view.set({ ...(frame && { beta: frame.nearest }), sweep: null });
  // Files are made from the link, so the frame on show has to become the link's β first.
  useEffect(() => on("exporting", take));
  return h(
    "div",
    { id, className: "sweep", "data-sweep": frame ? (frame.playing ? "playing" : "paused") : "off" },
    h(
      "div",
      { className: "sweep-stage" },
      children,
      h(
        "div",
        { className: "sweep-beta" },
        h("b", null, frame?.title ?? `β = ${beta}`),
        frame && h("span", null, frame.caption),
        frame && sweep.note && h("span", null, sweep.note),
      ),
      h(
        "div",
        { className: "sweep-exits" },
        frame && !frame.playing && iconButton({ className: "primary", onClick: take }, `Use β = ${frame.nearest}`),
        wanted && iconButton({ onClick: () => view.set({ sweep: null }) }, "Close"),
      ),
      wanted && h(Status, { panel: "sweep" }),
    ),
    h(
      "div",
      { className: "sweep-bar" },
      iconButton(
        { className: "primary", "data-play": "", onClick: toggle, disabled: locked && !wanted },
        icon,
        frame?.playing ? "Pause" : frame ? "Play" : "Sweep β",
      ),
      h("div", null, scrubber, h("div", { className: "sweep-ticks", "aria-hidden": true }, ticks), ends),
    ),
  );
}

// Choosing a β, or another picture, ends the sweep.
on("change", (changes) => {
  if (("beta" in changes || "picture" in changes) && !("sweep" in changes)) changes.sweep = null;
});
