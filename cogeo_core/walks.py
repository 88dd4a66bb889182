"""Seeded walkers that follow one policy, or a chain of policies from subgoal to subgoal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import checks
from .solver import Solution
from .world import Floats, GridWorld, Integers, Mask

MAX_LEGS = 100
MAX_WALK_STEPS = 1_000_000
MAX_TOTAL_STEPS = 20_000_000  # count × max_steps


@dataclass(frozen=True)
class Walks:
    """Sampled walks, padded to the longest. Step t leads from `states[:, t]` to the next column."""

    world: GridWorld
    states: NDArray[np.int32]  # [walk, time]; a walker that has finished stays where it is
    legs: NDArray[np.int8]  # [walk, step]: whose policy took the step; -1 once finished
    lengths: Integers  # [walk]: the steps taken, bumps included
    cut_off: Mask  # [walk]: True if it had not arrived after `max_steps`

    @property
    def visit_shares(self) -> Floats:
        """[state]: the share of these walks that pass through each state; NaN at a wall."""
        ordered = np.sort(self.states, axis=1)
        first_visits = ordered[np.diff(ordered, axis=1, prepend=np.int32(-1)) != 0]
        counts = np.bincount(first_visits, minlength=self.world.size)
        return np.where(self.world.free, counts / len(ordered), np.nan)


def sample_walks(
    solutions: Solution | Sequence[Solution],
    start: int,
    *,
    count: int = 100,
    max_steps: int = 1000,
    seed: int = 0,
) -> Walks:
    """Walk from `start` to each solution's goal in turn, under that solution's policy."""
    chain = check_chain(solutions, start)
    count = checks.whole_number("count", count, 1, MAX_TOTAL_STEPS)
    most_steps = min(MAX_WALK_STEPS, MAX_TOTAL_STEPS // count)
    max_steps = checks.whole_number(f"max_steps for {count:,} walks", max_steps, 1, most_steps)
    random = np.random.default_rng(checks.whole_number("seed", seed, 0, 2**63 - 1))
    world, goals = chain[0].world, np.array([leg.goal for leg in chain])
    thresholds = np.stack([(leg.policy @ world.move_chances).cumsum(axis=1) for leg in chain])
    # A leg that starts at its own goal takes no step, so walkers pass straight over it.
    real = np.flatnonzero(np.diff(goals, prepend=start))
    following = np.append(real, -1)[np.searchsorted(real, np.arange(len(chain) + 1))]

    states = np.empty((max_steps + 1, count), np.int32)  # memory is spent only as rows are filled
    legs = np.empty((max_steps + 1, count), np.int8)
    states[0], legs[0], time = start, following[0], 0
    while time < max_steps and len(walking := np.flatnonzero(legs[time] >= 0)):
        here, leg = states[time, walking], legs[time, walking]
        bounds = thresholds[leg, here]
        draws = random.random((len(walking), 1)) * bounds[:, -1:]
        there = world.move_successors[here, (bounds[:, :-1] <= draws).sum(axis=1)]
        time += 1
        states[time], legs[time] = states[time - 1], -1
        states[time, walking] = there
        legs[time, walking] = np.where(there == goals[leg], following[leg + 1], leg)
    taken = legs[:time].T.copy()
    return Walks(world, states[: time + 1].T.copy(), taken, (taken >= 0).sum(1), legs[time] >= 0)


def check_chain(solutions: Solution | Sequence[Solution], start: int) -> tuple[Solution, ...]:
    """The legs of a journey from `start`, if they share a world and each goal is in reach."""
    chain = tuple(solutions) if isinstance(solutions, Sequence) else (solutions,)
    if not 1 <= len(chain) <= MAX_LEGS or not all(isinstance(leg, Solution) for leg in chain):
        raise checks.refuse("solutions", solutions, f"a Solution, or a list of 1 to {MAX_LEGS}")
    world = chain[0].world
    here = world.check_state("start", start)
    for leg in chain:
        if leg.world != world:
            raise ValueError("solutions must all be for the same world")
        if not np.isfinite(leg.free_energy[here]):
            raise ValueError(f"each goal must be in reach, but {leg.goal} is not from {here}")
        here = leg.goal
    return chain
