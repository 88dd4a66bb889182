"""Which rows of a table are steps that can be scored, and why the others are not."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..world import Integers, Mask, World
from .numbering import EMPTY, UNKNOWN, Numbering, action_numbers, state_numbers

# What becomes of the step that ends in a row. A trial's first row has none.
REASONS = (
    "scored",
    "start",
    "the trial has no step",
    "after the goal",
    "a state is missing",
    "a wall, or no state of the world",
    "no such move in the world",
    "the goal is out of reach",
    "a bump, where bumps are hidden",
)
SCORED, START, NO_STEP, AFTER_GOAL, MISSING, NO_STATE, NO_MOVE, OUT_OF_REACH, BUMP = range(9)
IMPOSSIBLE = (NO_STATE, NO_MOVE, OUT_OF_REACH)
_AT_ONCE = 1_000_000  # outcomes compared in one array


class Steps(NamedTuple):
    """One world's rows. `action` is the one taken in the row's state; `fate` indexes REASONS."""

    state: Integers
    goal: Integers
    action: Integers
    fate: Integers
    unfinished: Mask  # True in the first row of a trial that never arrives
    one_short: Mask  # True in the last row of a trial that stops one move from its goal
    restarted: Mask  # True where a trial goes on after its goal and then an impossible move

    @property
    def impossible(self) -> Mask:
        return np.isin(self.fate, IMPOSSIBLE)

    @property
    def misfit(self) -> int:
        """How many signs there are that the table was read wrongly."""
        return int(self.impossible.sum() + self.unfinished.sum())


def check_steps(
    world: World,
    rows: pd.DataFrame,
    starts: Mask,
    numbering: Numbering,
    goal: int | None,
    hidden: bool,
) -> Steps:
    """`rows` are whole trials in this world, each from a row of `starts` to the next.

    If bumps are `hidden`, a state that repeats is no step.
    """
    state = state_numbers(world, rows, "state", numbering)
    goals = np.full(len(rows), goal)
    if goal is None:
        goals = state_numbers(world, rows, "goal", numbering)
    action = np.full(len(rows), EMPTY)
    if "action" in rows:
        action = action_numbers(world, rows["action"], numbering)
    before, taken = np.roll(state, 1), np.roll(action, 1)
    trial, at_goal = starts.cumsum() - 1, (state == goals) & (goals >= 0)
    arrivals = at_goal.cumsum() - at_goal
    fate = np.select(
        [
            starts & np.roll(starts, -1),
            starts,
            arrivals > arrivals[starts][trial],
            (state == EMPTY) | (before == EMPTY),
            (state == UNKNOWN) | (before == UNKNOWN) | (goals < 0),
            (state == before) & hidden,
        ],
        [NO_STEP, START, AFTER_GOAL, MISSING, NO_STATE, BUMP],
        SCORED,
    )
    left = np.flatnonzero(fate == SCORED)
    fate[left[~_in_reach(world, state[left], goals[left])]] = OUT_OF_REACH
    fate[left[~_possible(world, before[left], taken[left], state[left])]] = NO_MOVE
    unfinished = (fate == START) & (np.bincount(trial, at_goal) == 0)[trial]
    last = np.flatnonzero(np.roll(starts, -1) & (state >= 0) & (goals >= 0) & ~at_goal)
    one_short = np.zeros(len(rows), dtype=bool)
    one_short[last] = _possible(world, state[last], np.full(len(last), EMPTY), goals[last])
    late = np.flatnonzero((fate == AFTER_GOAL) & (before >= 0) & (state >= 0))
    jumps = np.zeros(len(rows), dtype=bool)
    jumps[late] = ~_possible(world, before[late], np.full(len(late), EMPTY), state[late])
    earlier = jumps.cumsum() - jumps
    restarted = earlier > earlier[starts][trial]
    return Steps(state, goals, action, fate, unfinished, one_short, restarted)


def _possible(world: World, state: Integers, action: Integers, successor: Integers) -> Mask:
    """Whether each action, or any if it is EMPTY, can lead from its state to its successor."""
    shape = world.size, len(world.actions) + 2, world.size
    codes, distinct = pd.factorize(np.ravel_multi_index((state, action + 2, successor), shape))
    possible = np.empty(len(distinct), dtype=bool)
    count = max(1, _AT_ONCE // world.successors[0].size)
    for first in range(0, len(distinct), count):
        here, chosen, there = np.unravel_index(distinct[first : first + count], shape)
        leads = (world.successors[here] == there[:, None, None]) & (world.chances[here] > 0)
        meant = (chosen[:, None] - 2 == np.arange(len(world.actions))) | (chosen - 2 == EMPTY)[
            :, None
        ]
        possible[first : first + count] = (leads.any(axis=2) & world.allowed[here] & meant).any(1)
    return possible[codes]


def _in_reach(world: World, state: Integers, goal: Integers) -> Mask:
    reach = world.components[state] == world.components[goal]
    for each in np.unique(goal[~reach]):
        reach[goal == each] = np.isfinite(world.shortest_paths([each])[0, state[goal == each]])
    return np.asarray(reach)
