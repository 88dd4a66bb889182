// Play's picture of the world with the walk on it, and the pad of moves beside it.
import { button, h } from "../runtime/react.js";
import { actionTowards } from "./moves.js";

/** @import { Board, Walk } from "./rules.js" */
/** @import { Move } from "./moves.js" */

const WHOLE = 15; // the longest side that is shown whole; of a larger world, this much around the walk
const STAR = Array.from({ length: 10 }, (_, n) =>
  [Math.sin, (turn) => -Math.cos(turn)].map((wave) => wave((n * Math.PI) / 5) * (n % 2 ? 0.11 : 0.25)),
);

/** @type {(board: Board, points: number[][]) => number[]} An SVG viewBox. */
function framing({ size }, points) {
  const spans = size.map((side, axis) => {
    const along = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...along), Math.max(...along)];
    const length = Math.min(side, Math.max(WHOLE, high - low + 3));
    const middle = (along[0] + along[1]) / 2;
    const first = Math.min(Math.max(middle - length / 2, high + 1.5 - length), low - 1.5);
    return [Math.min(Math.max(first, 0), side - length), length];
  });
  return [spans[0][0], spans[1][0], spans[0][1], spans[1][1]];
}

/** @param {{board: Board, walk: Walk, moves: Move[], take: (action: number) => void}} props */
export function Picture({ board, walk, moves, take }) {
  const { states, outline, kind } = board;
  const trail = walk.states.filter((state) => state in states);
  const [state, points] = [trail[trail.length - 1], trail.map((each) => states[each].at)];
  const box = framing(board, [states[walk.goal].at, ...points]);
  const moved = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)` });
  // A step across a torus's seam is neither drawn nor glided along.
  const jumps = points.map(
    ([x, y], n) => !n || (kind !== "nodes" && Math.hypot(x - points[n - 1][0], y - points[n - 1][1]) > 1.5),
  );
  const cell = ({ at: [x, y] }) => `M${outline.map(([across, down]) => [x + across, y + down]).join("L")}z`;
  const bumped = trail.length > 1 && trail.at(-2) === state;

  // On a graph, each neighbour shows the keys that lead to it.
  const hints = new Map();
  for (const { action, key } of kind === "nodes" && !walk.ending ? moves : []) {
    const end = states[state].outcomes[action][0]?.[0];
    if (end !== state && end in states) hints.set(end, [...(hints.get(end) ?? []), key]);
  }
  function onClick({ clientX, clientY, currentTarget }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    const action = actionTowards(board, state, [x, y]);
    if (action !== undefined) take(action);
  }
  return h(
    "svg",
    { viewBox: box.join(" "), onClick, style: { "--aspect": box[2] / box[3] }, className: kind, "aria-hidden": true },
    h("image", { href: board.picture, width: board.size[0], height: board.size[1], preserveAspectRatio: "none" }),
    kind !== "nodes" && h("path", { className: "cells", d: Object.values(states).map(cell).join("") }),
    h("path", { className: "trail", d: points.map((point, n) => `${jumps[n] ? "M" : "L"}${point}`).join("") }),
    h(
      "g",
      { className: "goal", style: moved(states[walk.goal].at), "data-goal": walk.goal },
      h("circle", { r: 0.38 }),
      h("polygon", { points: STAR.join(" ") }),
    ),
    [...hints].map(([end, keys]) =>
      h(
        "g",
        { key: end, className: "hint", style: moved(states[end].at) },
        h("circle", { r: 0.3 }),
        end !== walk.goal && h("text", { y: 0.1 }, keys.slice(0, 2).join(" ")),
      ),
    ),
    h(
      "g",
      { key: jumps.lastIndexOf(true), className: "player", style: moved(states[state].at), "data-at": state },
      h("circle", { key: bumped ? trail.length : 0, r: 0.3, className: bumped ? "bumped" : "" }),
    ),
  );
}

/** @param {{moves: Move[], outcomes?: unknown[][], take: (action: number) => void}} props */
export function Pad({ moves, outcomes, take }) {
  const control = ({ action, name, key }, label, style) =>
    button([label, key && h("kbd", { key: "key" }, key)], () => take(action), {
      key: action,
      style,
      "aria-label": key ? `${name}, key ${key}` : name,
      "aria-disabled": outcomes?.[action].length === 0,
    });
  const arrows = moves.flatMap(({ x, y, ...move }) => {
    if (x === undefined || y === undefined) return [];
    const arrow = h("i", { key: "arrow", style: { rotate: `${Math.atan2(x, -y)}rad` } });
    return control(move, arrow, { gridArea: `${y + 2} / ${x + 2}` });
  });
  const named = moves.filter(({ x }) => x === undefined).map((move) => control(move, move.name));
  return h(
    "div",
    { className: "pad", role: "group", "aria-label": "Moves" },
    arrows.length > 0 && h("div", { className: "compass" }, arrows),
    named.length > 0 && h("div", { className: "named" }, named),
  );
}
