// Play: a round of walks, at leisure and against the clock. No step needs the server.
import { button, h, useEffect, useLive, useRef, useState } from "../runtime/react.js";
import * as view from "../runtime/view.js";
import { Pad, Picture } from "./board.js";
import { movesFrom, useKeys } from "./moves.js";
import { Finished, Privacy, Withheld } from "./outcome.js";
import * as record from "./record.js";
import * as rules from "./rules.js";

const BETWEEN = 650; // ms from the end of one walk to the next

/** @type {(walk: rules.Walk, task: rules.Task) => string | undefined} */
function remark({ ending, actions }, { fewest }) {
  const arrived = actions.length > fewest ? `${actions.length} steps; ${fewest} would do` : "A shortest way!";
  const said = { arrived, late: "Out of time", trapped: "No way to the goal from here", lost: "On to the next" };
  return ending && said[ending];
}

function keyHint({ kind }, moves) {
  const directed = moves.some(({ x }) => x !== undefined);
  const tap = kind === "nodes" ? "the state that you want next" : "the way that you want to go";
  if (matchMedia("(pointer: coarse)").matches) return `Tap a move, or on the map ${tap}.`;
  const diagonals = moves.some(({ x, y }) => x && y) ? " (two at once for a diagonal)" : "";
  return `Use ${directed ? `the arrow keys${diagonals} or the letters` : "the number keys"}, or click ${tap}.`;
}

// For screen readers.
function whereabouts({ states, kind }, state, goal) {
  if (kind === "nodes" || !states[state]) return `At ${states[state]?.name}. The goal is ${states[goal].name}.`;
  const [across, down] = states[goal].at.map((end, axis) => +(end - states[state].at[axis]).toFixed(1));
  const way = (gap, less, more) => `${Math.abs(gap)} ${gap < 0 ? less : more}`;
  return `The goal is ${way(across, "left", "right")}, ${way(down, "up", "down")}.`;
}

function Stages({ board, game, conditions }) {
  const [tasks] = board.rounds;
  const now = game.turn % tasks.length;
  const stages = [...new Set(tasks.map(({ condition }) => condition))].map((condition) => {
    const label = conditions[condition];
    const dots = tasks.map(
      (task, n) =>
        task.condition === condition && h("i", { key: n, className: n < now ? "done" : n > now ? "" : "now" }),
    );
    const current = condition === game.walk.condition ? "step" : null;
    return h("li", { key: condition, className: condition, "aria-current": current }, label, h("span", null, dots));
  });
  return h("ol", { className: "stages", "aria-label": `Walk ${now + 1} of ${tasks.length}` }, stages);
}

function Invitation({ board, game, conditions, start }) {
  const timed = game.walk.condition === "clock";
  const fresh = !game.walk.actions.length && game.turn % (board.rounds[0].length / 2) === 0;
  const second = game.turn % board.rounds[0].length > 0;
  const pace = timed ? "with a few seconds for each walk" : "and as long as you like";
  const title = second ? `Now ${conditions[game.walk.condition].toLowerCase()}` : "Walk to the star";
  const text = `${second ? "The same walks again. " : ""}Take as few steps as you can, ${pace}.`;
  return h(
    "div",
    { className: "invitation" },
    h("b", null, fresh ? title : "Paused"),
    fresh && h("p", null, text),
    button(fresh ? "Start" : "Continue", start, { className: "primary", "data-play": "", autoFocus: timed || second }),
  );
}

function Round({ board, conditions }) {
  const game = useLive(() => record.game(board.digest)) ?? rules.begin(board);
  const { walk, turn } = game;
  const [task, state] = [rules.task(board, turn), rules.here(game)];
  const current = () => record.game(board.digest) ?? game; // two keys may come before one redraw
  const save = (next) => record.save(board.digest, next);
  // The condition that has been started. After a reload, only the clock waits to be started again.
  const [started, setStarted] = useState(turn || walk.actions.length ? "leisure" : "");
  const running = started === walk.condition;
  const inSight = useLive(() => view.get("paths") === "play");
  const stage = useRef();
  const moves = movesFrom(board, state);
  const take = (action) => running && save(rules.step(board, current(), action));
  useKeys(stage, moves, take);

  useEffect(() => {
    let timer;
    // Someone who lets the clock run out with no step has probably looked away.
    const late = () => (current().walk.actions.length ? save(rules.end(current(), "late")) : setStarted(""));
    if (walk.ending) timer = setTimeout(() => save(rules.advance(board, current())), BETWEEN);
    else if (running && walk.seconds) timer = inSight ? setTimeout(late, 1000 * walk.seconds) : setStarted("");
    return () => clearTimeout(timer);
  }, [turn, walk.ending, running, inSight]);

  function start() {
    setStarted(walk.condition);
    stage.current.focus({ preventScroll: true });
    // On a phone, a lesson's bar covers the foot of the window.
    stage.current.parentElement.scrollIntoView({ block: innerWidth < 760 ? "start" : "nearest" });
  }
  const ticking = running && walk.seconds && { "--seconds": `${walk.seconds}s` };
  const said = remark(walk, task);
  return h(
    "div",
    { className: `round ${walk.condition}`, "data-turn": turn, "data-running": running && !walk.ending },
    h(Stages, { board, game, conditions }),
    h(
      "div",
      { className: "board", ref: stage, tabIndex: -1 },
      h("div", { className: "clock-bar" }, ticking && h("i", { key: turn, style: ticking })),
      h(Picture, { key: turn, board, walk, moves, take }),
      !running && h(Invitation, { key: walk.condition, board, game, conditions, start }),
      h("p", { role: "status", className: said ? "ending" : "unseen" }, said ?? whereabouts(board, state, walk.goal)),
    ),
    h(
      "div",
      { className: "beside" },
      h(Pad, { moves, outcomes: board.states[state]?.outcomes, take }),
      h("p", null, keyHint(board, moves), board.warnings.length > 0 && h("b", null, ` ${board.warnings.join(" ")}`)),
      h(
        "div",
        { className: "toolbar", hidden: !rules.allWalks(game).length },
        button("Stop, and show my β", () => save({ ...current(), finished: true })),
        button("Delete my paths", record.erase),
      ),
      h(Privacy),
    ),
  );
}

export function Play({ id, board, conditions }) {
  const withheld = useLive(record.withheld);
  const finished = useLive(() => record.game(board?.digest)?.finished);
  const Shown = withheld ? Withheld : finished ? Finished : Round;
  return h("div", { id }, board && h(Shown, { key: board.digest, board, conditions }));
}
