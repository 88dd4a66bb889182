// Play a sweep over β: frames in, figures out. It needs nothing else of cogeo, nor a server.
//
// A sweep is {betas, stresses, frames, seconds}, made by `sweep_frames` in components/figures/shapes.py.
// Frames are [frame][axis][state], and seconds lie between them. A position counts frames, and only
// a whole one has been solved.

const CROWD = 500; // states
const LONGEST_STEP = 250; // ms, so that a hidden tab takes up where it left off

// The picture at `position`, on a Catmull-Rom spline, which passes through every solved frame.
function at({ betas, stresses, frames }, position) {
  const [low, high, nearest] = [Math.floor(position), Math.ceil(position), Math.round(position)];
  const t = position - low;
  const four = [-1, 0, 1, 2].map((step) => frames[Math.max(0, Math.min(low + step, frames.length - 1))]);
  const weights = [(2 - t) * t - 1, 3 * t * t - 5 * t, (4 - 3 * t) * t + 1, t * t - t].map((w) => (w * t) / 2);
  const blend = (axis) => (here, state) =>
    here === null ? null : four.reduce((sum, frame, i) => sum + weights[i] * frame[axis][state], here);
  const solved = low === high;
  const beta = solved ? betas[low] : betas[low] ** (1 - t) * betas[high] ** t;
  return {
    points: frames[low].map((along, axis) => along.map(blend(axis))),
    nearest: betas[nearest],
    solved,
    title: solved ? `β = ${beta}` : `β ≈ ${beta >= 10 ? beta.toFixed(0) : beta.toPrecision(2)}`,
    caption: solved
      ? `Solved, with stress ${stresses[low].toFixed(3)}`
      : `Interpolated between ${betas[low]} and ${betas[high]}`,
  };
}

// The figure with its states moved to `points`. Each trace lists its states in `customdata`.
// A crowd of dots is slow to draw, so it is left out while `playing`.
export function pose({ data, layout }, points, playing = false) {
  const visible = ({ name }) => !(playing && name === "states" && points[0].length > CROWD);
  const moved = (trace) => points.map((along, axis) => ["xyz"[axis], trace.customdata.map((s) => along[s] ?? null)]);
  return {
    data: data.map((trace) => ({ ...trace, ...Object.fromEntries(moved(trace)), visible: visible(trace) })),
    layout,
  };
}

// A player, paused at the first frame. It calls `show` with `at`'s answer, `position` and `playing`.
export function createPlayer(sweep, show) {
  const end = sweep.frames.length - 1;
  let [position, request] = [0, 0];
  const tell = () => show({ ...at(sweep, position), position, playing: request !== 0 });
  const stop = () => (cancelAnimationFrame(request), (request = 0));

  function advance(before) {
    request = requestAnimationFrame((now) => {
      const elapsed = Math.min(now - (before ?? now), LONGEST_STEP) / 1000;
      position = Math.min(end, position + elapsed / sweep.seconds[Math.floor(position)]);
      if (position < end) advance(now);
      else stop();
      tell();
    });
  }

  function seek(to) {
    stop();
    position = Math.max(0, Math.min(to, end));
    tell();
  }

  function play() {
    stop();
    if (position === end) position = 0;
    advance();
    tell();
  }

  // It pauses on a solved frame, so a still picture is never a guess unless it was dragged to.
  return { play, seek, stop, pause: () => seek(Math.round(position)) };
}
