// From a key or a tap to an action.
import { useEffect, useRef } from "../runtime/react.js";

/** @import { Board } from "./rules.js" */
/** @typedef {{action: number, name: string, key: string, codes: string[], x?: number, y?: number}} Move */

const CHORD = 60; // ms within which two arrows are one diagonal
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
// The keys around S and around the keypad's 5, by their place on the keyboard.
const COMPASS = [
  { names: ["nw"], x: -1, y: -1, codes: ["KeyQ", "Numpad7"] },
  { names: ["n", "north", "up", "forward"], x: 0, y: -1, codes: ["KeyW", "Numpad8"] },
  { names: ["ne"], x: 1, y: -1, codes: ["KeyE", "Numpad9"] },
  { names: ["w", "west", "left"], x: -1, y: 0, codes: ["KeyA", "Numpad4"] },
  { names: ["e", "east", "right"], x: 1, y: 0, codes: ["KeyD", "Numpad6"] },
  { names: ["sw"], x: -1, y: 1, codes: ["KeyZ", "Numpad1"] },
  { names: ["s", "south", "down"], x: 0, y: 1, codes: ["KeyS", "KeyX", "Numpad2"] },
  { names: ["se"], x: 1, y: 1, codes: ["KeyC", "Numpad3"] },
];

/**
 * The actions with their keys: a direction's if they are named after directions, and else a digit.
 * Of more than nine, those that lead on from this state come first, and forbidden ones are left out.
 * @type {(board: Board, state: number) => Move[]}
 */
export function movesFrom({ actions, states }, state) {
  const named = actions.map((name) => COMPASS.find(({ names }) => names.includes(name.toLowerCase())));
  const directed = named.filter(Boolean).length > actions.length / 2;
  const all = actions.map((name, action) => {
    const point = directed && named.indexOf(named[action]) === action ? named[action] : undefined;
    return { action, name, x: point?.x, y: point?.y, codes: point?.codes ?? [], key: point?.codes[0].at(-1) ?? "" };
  });
  let others = all.filter(({ key }) => !key);
  if (others.length > 9) {
    const outcomes = ({ action }) => states[state]?.outcomes[action] ?? [];
    const stays = (move) => +outcomes(move).every(([end]) => end === state);
    others = others.filter((move) => outcomes(move).length).sort((a, b) => stays(a) - stays(b));
  }
  const numbered = (move, n) =>
    n < 9 ? { ...move, key: `${n + 1}`, codes: [`Digit${n + 1}`, `Numpad${n + 1}`] } : move;
  return [...all.filter(({ key }) => key), ...others.map(numbered)];
}

/** @type {(items: any[], score: (item: any) => number) => any} */
const best = (items, score) => items.reduce((a, b) => (score(b) > score(a) ? b : a), items[0]);

/**
 * The action likeliest to lead to the neighbour that was tapped. Further off on a grid, it is the
 * move in that direction, so that a finger need not find a small cell.
 * @type {(board: Board, state: number, point: number[]) => number | undefined}
 */
export function actionTowards({ states, directions }, state, [x, y]) {
  const { at, outcomes, moves } = states[state];
  const gap = (end) => Math.hypot(x - states[end].at[0], y - states[end].at[1]);
  const ways = outcomes.flatMap((ends, action) => ends.map(([end, chance]) => ({ action, end, chance })));
  const leaving = ways.filter(({ end }) => end !== state && end in states);
  const way = best(leaving, ({ end, chance }) => chance * 1e-6 - gap(end));
  if (way && gap(way.end) < (directions ? 0.5 : gap(state))) return way.action;
  if (!directions || gap(state) < 0.5) return undefined;
  const move = directions.indexOf(best(directions, ([across, down]) => across * (x - at[0]) + down * (y - at[1])));
  return moves?.indexOf(move) ?? move;
}

/**
 * Call `take` with the action of each key that is pressed while `element` is in sight. A held key
 * counts once, since its repeats are not choices.
 * @type {(element: {current: HTMLElement}, moves: Move[], take: (action: number) => void) => void}
 */
export function useKeys(element, moves, take) {
  const latest = useRef();
  latest.current = { moves, take };
  useEffect(() => {
    let [x, y, timer] = [0, 0, 0];
    const choose = (test) => latest.current.moves.filter(test).forEach(({ action }) => latest.current.take(action));
    function release() {
      const [across, down] = [x, y];
      [x, y] = [0, 0];
      clearTimeout(timer);
      choose((move) => move.x === across && move.y === down);
    }
    function press(event) {
      const { code, key, target, repeat, ctrlKey, metaKey, altKey } = event;
      const offered = latest.current.moves;
      const typing = target.closest("input, select, textarea, dialog, .menu");
      if (typing || ctrlKey || metaKey || altKey || !element.current?.offsetParent) return;
      const listed = offered.find(({ codes }) => codes.includes(code));
      if (!listed && !(key in ARROWS)) return;
      event.preventDefault();
      if (repeat) return;
      if (listed) return choose((move) => move === listed);
      const [across, down] = ARROWS[key];
      if (across ? x : y) release();
      [x, y] = [x + across, y + down];
      if ((x && y) || !offered.some((move) => move.x && move.y)) release();
      else timer = window.setTimeout(release, CHORD);
    }
    const stop = new AbortController();
    document.addEventListener("keydown", press, { signal: stop.signal });
    document.addEventListener("keyup", release, { signal: stop.signal });
    return () => (stop.abort(), clearTimeout(timer));
  }, []);
}
