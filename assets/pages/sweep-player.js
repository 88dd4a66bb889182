// The sweep's controls on the Geometry page.
//
// `sweep=1` in the link means that the shape is moving, played or dragged. It fetches the frames, which
// assets/graphs/sweep.js poses in the graph that is already there. Wherever the shape comes to rest,
// that frame's β becomes the view's and the sweep is over, so a still page has only one β.
import * as graphs from "../graphs/graph.js";
import { createPlayer, pose } from "../graphs/sweep.js";
import { on } from "../runtime/events.js";
import * as panels from "../runtime/panels.js";
import { button, Fragment, h, useEffect, useLive, useRef, useState } from "../runtime/react.js";
import { Status } from "../runtime/status.js";
import * as view from "../runtime/view.js";

const NAMED = [100, 10, 1, 0.1, 0.01];
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
const ICONS = { play: "M4 2v12l10-6z", pause: "M4 3h3v10H4zM9 3h3v10H9z" };
const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {(betas: number[], beta: number) => number} */
function nearestIndex(betas, beta) {
  const gaps = betas.map((stop) => Math.abs(Math.log(stop / beta)));
  return gaps.indexOf(Math.min(...gaps));
}

// Pose `graph` with a player of `sweep`. `start` is given each new player.
function usePlayer(graph, sweep, start) {
  const [frame, setFrame] = useState(null);
  const player = useRef();
  useEffect(() => {
    if (!sweep) return;
    let posed, latest;
    function draw() {
      const figure = graphs.figure(graph);
      if (figure) graphs.show(graph, (posed = pose(figure, latest.points, latest.playing)));
    }
    player.current = createPlayer(sweep, (now) => ((latest = now), draw(), setFrame(now)));
    start(player.current);
    const unsubscribe = on("reply", () => graphs.figure(graph) !== posed && draw());
    return () => (unsubscribe(), player.current.stop(), setFrame(null));
  }, [sweep]);
  return sweep && frame ? [frame, player.current] : [];
}

// A slider over `betas`. A pointer drags it through any share of its length, and keys go from tick to tick.
function Scrubber({ betas, position, description, disabled, onDrag, onRest }) {
  const end = betas.length - 1;
  const pressed = useRef(false);
  function onKeyDown(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    onRest(Math.max(0, Math.min(Math.round(position) + STEPS[event.key], end)));
  }
  function release({ target }) {
    if (pressed.current) onRest(Math.round(target.value));
    pressed.current = false;
  }
  const input = h("input", {
    type: "range",
    role: "slider",
    min: 0,
    max: end,
    step: "any",
    value: position,
    disabled,
    onPointerDown: (event) => (pressed.current = event.button === 0 && !disabled),
    onPointerUp: release,
    onPointerCancel: release,
    onChange: ({ target: { value } }) => (pressed.current ? onDrag(value / end) : onRest(Math.round(value))),
    onKeyDown,
    style: { "--filled": position / end },
    "aria-label": "sweep",
    "aria-valuetext": description,
  });
  const ticks = betas.map((stop, index) =>
    h("span", { key: stop, style: { "--at": index / end } }, NAMED.includes(stop) ? stop : ""),
  );
  const ends = ["Thinking is cheap", "Thinking is dear"].map((words) => h("span", { key: words }, words));
  const scale = h("div", { className: "sweep-ticks", "aria-hidden": true }, ticks);
  return h("div", null, input, scale, h("div", { className: "ends" }, ends));
}

export function SweepPlayer({ id, graph, stops, sweep, children }) {
  const moving = useLive(() => view.isOn("sweep"));
  const locked = useLive(() => view.restricted("lock", "sweep"));
  const ready = useLive(() => panels.get("sweep")?.state === "ready");
  const beta = useLive(() => +view.get("beta"));
  const [dragged, setDragged] = useState(/** @type {number | null} */ (null)); // a share of the slider
  const [rested, setRested] = useState(/** @type {number | null} */ (null)); // the β that Play goes on from
  const reached = useRef(null); // the β that new frames take up from, unless a link began the sweep
  const [frame, player] = usePlayer(graph, moving && ready ? sweep : null, (fresh) => {
    if (dragged !== null) return fresh.seek(dragged * (sweep.betas.length - 1));
    const unasked = reached.current === null && calm();
    fresh.seek(nearestIndex(sweep.betas, unasked ? beta : (reached.current ?? stops[0])));
    if (!unasked) fresh.play();
  });
  const betas = frame ? sweep.betas : stops;
  const end = betas.length - 1;
  const position = dragged === null ? (frame?.position ?? nearestIndex(betas, beta)) : dragged * end;
  const resumes = (frame || rested === beta) && position < end;

  function rest(index) {
    player?.seek(index);
    setDragged(null);
    setRested(betas[index]);
    // A link that locks β may still play a sweep, which then waits on its frame.
    if (!locked) view.set({ beta: betas[index], sweep: null }, { replace: moving, continuous: !moving });
  }
  function drag(share) {
    setDragged(share);
    view.set({ sweep: 1 });
  }
  function play() {
    if (frame) return player.play();
    reached.current = resumes ? beta : stops[0];
    view.set({ sweep: 1 });
  }
  const pause = () => (frame ? player.pause() : view.set({ sweep: null }));

  // The pointer may have moved on between a player's making and its first frame.
  useEffect(() => void (dragged === null || player?.seek(position)), [dragged, player]);
  useEffect(() => {
    if (frame) reached.current = frame.nearest;
    if (frame && !frame.playing && dragged === null && !locked) rest(Math.round(position));
  }, [frame]);
  useEffect(() => void (moving || (reached.current = null)), [moving]);
  useEffect(() => {
    document.body.toggleAttribute("data-sweeping", Boolean(frame));
    return () => document.body.removeAttribute("data-sweeping");
  }, [Boolean(frame)]);
  // Files are made from the link, so the shape has to come to rest first.
  useEffect(() => on("exporting", pause));

  const stoppable = frame ? frame.playing : moving && dragged === null;
  const icon = h("svg", { viewBox: "0 0 16 16" }, h("path", { d: ICONS[stoppable ? "pause" : "play"] }));
  const label = h(Fragment, null, icon, stoppable ? "Pause" : resumes ? "Play" : "Sweep β");
  const title = frame?.title ?? `β = ${beta}`;
  const notes = frame ? [frame.caption, sweep.note].map((note, key) => h("span", { key }, note)) : [];
  const description = frame ? `${title}. ${frame.caption}` : title;
  const disabled = locked && !moving;
  return h(
    "div",
    { id, className: "sweep", "data-sweep": frame ? (frame.playing ? "playing" : "held") : "off" },
    h(
      "div",
      { className: "sweep-stage" },
      children,
      h("div", { className: "sweep-beta" }, h("b", null, title), notes),
      moving && h(Status, { panel: "sweep" }),
    ),
    h(
      "div",
      { className: "sweep-bar" },
      button(label, stoppable ? pause : play, { className: "primary", "data-play": "", disabled }),
      h(Scrubber, { betas, position, description, disabled, onDrag: drag, onRest: rest }),
    ),
  );
}

// Choosing a β, or another picture, ends the sweep.
on("change", (changes) => {
  if (("beta" in changes || "picture" in changes) && !("sweep" in changes)) changes.sweep = null;
});
