// The rules of Play. Each function gives a new game. The board is made by components/pages/behaviour/play.py.

/**
 * @typedef {object} Task A walk that the board sets.
 * @property {string} condition
 * @property {number} start
 * @property {number} goal
 * @property {number} fewest The steps of the shortest route.
 * @property {number | null} seconds
 *
 * @typedef {object} Place
 * @property {[number, number]} at
 * @property {string} name
 * @property {[number, number][][]} outcomes Each action's successors and chances, likeliest first. None if forbidden.
 * @property {number[]} [moves] The move that each action makes here, if they are relabelled.
 *
 * @typedef {object} Board
 * @property {string} digest
 * @property {"squares" | "hexagons" | "nodes"} kind
 * @property {number[]} size
 * @property {number[][]} outline One state's polygon.
 * @property {string} picture
 * @property {string[]} actions
 * @property {number[][]} [directions] A unit vector for each move of a grid.
 * @property {Record<number, Place>} states All of a small world, and the middle of a large one.
 * @property {Task[][]} rounds
 * @property {Record<number, number[]>} traps The states from which each goal is out of reach.
 * @property {string[]} warnings
 *
 * @typedef {object} Walk
 * @property {string} condition
 * @property {number} goal
 * @property {number[]} states
 * @property {number[]} actions
 * @property {number | null} seconds
 * @property {"arrived" | "late" | "trapped" | "lost"} [ending]
 *
 * @typedef {object} Game
 * @property {number} turn How many tasks have been passed, in all rounds.
 * @property {Walk[]} walks Those that are over.
 * @property {Walk} walk The present one.
 * @property {boolean} finished
 */

const MOST_STEPS = 100;

/** @type {(board: Board, turn: number) => Task} */
export function task({ rounds }, turn) {
  const tasks = rounds.flat();
  return tasks[turn % tasks.length];
}

/** @type {(board: Board, turn?: number, walks?: Walk[]) => Game} */
export function begin(board, turn = 0, walks = []) {
  const { condition, goal, start, seconds } = task(board, turn);
  return { turn, walks, walk: { condition, goal, states: [start], actions: [], seconds }, finished: false };
}

/** @type {(game: Game) => number} */
export const here = ({ walk }) => walk.states[walk.states.length - 1];

/** @type {(game: Game) => Walk[]} Every walk that has a step. */
export const allWalks = ({ walks, walk }) => (walk.actions.length ? [...walks, walk] : walks);

/** @type {(game: Game, ending: Walk["ending"]) => Game} */
export const end = (game, ending) => ({ ...game, walk: { ...game.walk, ending } });

/** @type {(board: Board, game: Game, action: number) => Game} A forbidden action changes nothing. */
export function step(board, game, action) {
  const { walk } = game;
  const outcomes = walk.ending ? [] : board.states[here(game)].outcomes[action];
  if (!outcomes.length) return game;
  let draw = Math.random();
  const [state] = outcomes.find(([, chance]) => (draw -= chance) < 0) ?? outcomes[0];
  const moved = { ...game, walk: { ...walk, states: [...walk.states, state], actions: [...walk.actions, action] } };
  if (state === walk.goal) return end(moved, "arrived");
  if (board.traps[walk.goal].includes(state)) return end(moved, "trapped");
  return state in board.states && walk.states.length < MOST_STEPS ? moved : end(moved, "lost");
}

/** @type {(board: Board, game: Game) => Game} On to the next task, or to the end of the round. */
export function advance(board, game) {
  const last = (game.turn + 1) % board.rounds[0].length === 0;
  return last ? { ...game, finished: true } : begin(board, game.turn + 1, allWalks(game));
}

/** @type {(board: Board, game: Game) => Game} */
export function nextRound(board, game) {
  const { length } = board.rounds[0];
  return begin(board, (Math.floor(game.turn / length) + 1) * length, allWalks(game));
}
