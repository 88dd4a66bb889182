// The sweep's controls on the Geometry page. `sweep=1` in the link fetches the frames, and
// assets/sweep.js then plays them in the graph that is already there.
(() => {
  const cogeo = (window.cogeo ??= {});
  const { createElement: h, useEffect, useRef, useState } = window.React;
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
        const figure = cogeo.graphs.figure(graph);
        if (figure !== posed) still = figure; // the panel has sent a new one
        if (still) cogeo.graphs.show(graph, (posed = cogeo.sweep.pose(still, latest.points, latest.playing)));
      }
      const redraw = () => cogeo.graphs.figure(graph) !== posed && draw();
      player.current = cogeo.sweep.player(sweep, (now) => ((latest = now), draw(), setFrame(now)));
      first(player.current);
      document.addEventListener("cogeo:reply", redraw);
      return () => {
        document.removeEventListener("cogeo:reply", redraw);
        player.current.stop();
        if (posed && cogeo.graphs.figure(graph) === posed) cogeo.graphs.show(graph, still);
        setFrame(null);
      };
    }, [sweep]);
    return [sweep && frame, player.current];
  }

  function SweepPlayer({ id, graph, stops, sweep, children }) {
    const on = cogeo.useLive(() => cogeo.view.isOn("sweep"));
    const ready = cogeo.useLive(() => cogeo.panels.get("sweep")?.state === "ready");
    const beta = cogeo.useLive(() => +cogeo.view.get("beta"));
    const wish = useRef(null); // what the reader asked for before the frames came
    const [held, setHeld] = useState(null); // and where they have dragged to meanwhile
    const [frame, player] = usePlayer(graph, on && ready ? sweep : null, (fresh) => {
      const share = wish.current;
      if (typeof share === "number") fresh.seek(share * (sweep.betas.length - 1));
      else if (share === "play" || !calm()) fresh.play();
      else fresh.seek(0);
      wish.current = null;
      setHeld(null);
    });
    useEffect(() => void (on || setHeld(null)), [on]);

    const betas = frame ? sweep.betas : stops;
    const end = betas.length - 1;
    const gaps = betas.map((stop) => Math.abs(Math.log(stop / beta)));
    const position = frame?.position ?? held ?? gaps.indexOf(Math.min(...gaps));
    function want(what) {
      wish.current = what;
      if (cogeo.panels.get("sweep")?.state === "cancelled") cogeo.panels.resume("sweep");
      cogeo.view.set({ sweep: 1 });
    }
    const toggle = () => (!frame ? want("play") : frame.playing ? player.pause() : player.play());
    const seek = (to) => (frame ? player.seek(to) : (setHeld(to), want(to / end)));
    function onKeyDown(event) {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      seek(Math.max(0, Math.min(step > 0 ? Math.floor(position) + 1 : Math.ceil(position) - 1, end)));
    }

    const button = (props, ...inside) => h("button", { type: "button", ...props }, ...inside);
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
      style: { "--filled": frame ? position / end : -1 },
      "aria-label": "sweep",
      "aria-valuetext": frame ? `${frame.title}. ${frame.caption}` : `β = ${beta}`,
    });
    const ends = h("div", { className: "ends" }, h("span", null, "Thinking is cheap"), h("span", null, "Thinking is dear"));
    const take = () => cogeo.view.set({ ...(frame && { beta: frame.nearest }), sweep: null });
    // Files are made from the link, so the frame on show has to become the link's β first.
    useEffect(() => {
      document.addEventListener("cogeo:exporting", take);
      return () => document.removeEventListener("cogeo:exporting", take);
    });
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
          frame && !frame.playing && button({ className: "primary", onClick: take }, `Use β = ${frame.nearest}`),
          on && button({ onClick: () => cogeo.view.set({ sweep: null }) }, "Close"),
        ),
        on && h(cogeo_ui.Status, { panel: "sweep" }),
      ),
      h(
        "div",
        { className: "sweep-bar" },
        button({ className: "primary", "data-play": "", onClick: toggle }, icon, frame?.playing ? "Pause" : frame ? "Play" : "Sweep β"),
        h("div", null, scrubber, h("div", { className: "sweep-ticks", "aria-hidden": true }, ticks), ends),
      ),
    );
  }

  (window.cogeo_ui ??= {}).SweepPlayer = SweepPlayer;

  // Choosing a β, or another picture, ends the sweep.
  document.addEventListener("cogeo:change", ({ detail: { changes } }) => {
    if (("beta" in changes || "picture" in changes) && !("sweep" in changes)) changes.sweep = null;
  });
})();
