"""Seeded walkers that follow one policy, or a sequence of policies from subgoal to subgoal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import checks
from .chains import absorbing_chain, policy_steps, reachable
from .solver import Solution
from .world import Floats, Integers, Mask, World

MAX_LEGS = 100
MAX_WALK_STEPS = 1_000_000
MAX_TOTAL_STEPS = 20_000_000  # count × max_steps


@dataclass(frozen=True, repr=False)
class Walks:
    """Sampled walks, padded to the longest. Step t leads from `states[:, t]` to the next column.

    Attributes
    ----------
    world : World
    states : array of int, shape (walk, time)
        A walker that has finished stays where it is.
    legs : array of int, shape (walk, step)
        Which solution's policy took the step; −1 once finished.
    lengths : array of int, shape (walk,)
        The number of steps taken, bumps included, whatever they cost.
    cut_off : array of bool, shape (walk,)
        True if the walker had not arrived after `max_steps`.
    """

    world: World
    states: NDArray[np.int32]
    legs: NDArray[np.int8]
    lengths: Integers
    cut_off: Mask

    def __repr__(self) -> str:
        mean, cut = self.lengths.mean(), self.cut_off.sum()
        return f"<Walks: {len(self.lengths):,}, of {mean:.4g} steps on average, {cut:,} cut off>"

    @property
    def visit_shares(self) -> Floats:
        """[state]: the share of these walks that pass through each state; NaN at a wall."""
        ordered = np.sort(self.states, axis=1)
        first_visits = ordered[np.diff(ordered, axis=1, prepend=np.int32(-1)) != 0]
        counts = np.bincount(first_visits, minlength=self.world.size)
        return np.where(self.world.free, counts / len(ordered), np.nan)


def sample_walks(
    solutions: Solution | Sequence[Solution],
    start: int | str,
    *,
    count: int = 100,
    max_steps: int = 1000,
    seed: int = 0,
) -> Walks:
    """Sample walks from `start` to each solution's goal in turn, under that solution's policy.

    Parameters
    ----------
    solutions : Solution, or sequence of Solution
        One for each leg, up to 100. A leg ends at the first of its goal states that is reached.
    start : int or str
        A state's number or name.
    count, max_steps : int
        How many walks, and when to stop one. Their product may be at most 20 million.
    seed : int

    Returns
    -------
    Walks

    Raises
    ------
    ValueError
        If a goal is out of reach, or the solutions belong to different worlds.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> corridor = cg.GridWorld(1, 4, "manhattan")
    >>> there, back = (cg.solve(corridor, goal, beta=100) for goal in (3, 1))
    >>> sample_walks([there, back], start=0, count=1).states.tolist()
    [[0, 1, 2, 3, 2, 1]]
    """
    journey, start = check_legs(solutions, start)
    count = checks.whole_number("count", count, 1, MAX_TOTAL_STEPS)
    most_steps = min(MAX_WALK_STEPS, MAX_TOTAL_STEPS // count)
    max_steps = checks.whole_number(f"max_steps for {count:,} walks", max_steps, 1, most_steps)
    random = np.random.default_rng(checks.whole_number("seed", seed, 0, 2**63 - 1))
    world = journey[0].world
    steps = [policy_steps(world, leg.policy) for leg in journey]
    successors, thresholds = steps[0][0], np.stack([chances.cumsum(axis=1) for _, chances in steps])
    # [leg, state]: the leg to follow from there. One that starts at its own goal takes no step.
    following = np.full((len(journey) + 1, world.size), -1, np.int8)
    for number, solution in reversed(list(enumerate(journey))):
        following[number], goals = number, list(solution.goals)
        following[number, goals] = following[number + 1, goals]

    states = np.empty((max_steps + 1, count), np.int32)  # memory is spent only as rows are filled
    legs = np.empty((max_steps + 1, count), np.int8)
    states[0], legs[0], time = start, following[0, start], 0
    while time < max_steps and len(walking := np.flatnonzero(legs[time] >= 0)):
        here, leg = states[time, walking], legs[time, walking]
        bounds = thresholds[leg, here]
        draws = random.random((len(walking), 1)) * bounds[:, -1:]
        there = successors[here, (bounds[:, :-1] <= draws).sum(axis=1)]
        time += 1
        states[time], legs[time] = states[time - 1], -1
        states[time, walking] = there
        legs[time, walking] = following[leg, there]
    taken = legs[:time].T.copy()
    return Walks(world, states[: time + 1].T.copy(), taken, (taken >= 0).sum(1), legs[time] >= 0)


def check_legs(
    solutions: Solution | Sequence[Solution], start: int | str
) -> tuple[tuple[Solution, ...], int]:
    """The legs of a journey and its start, if they share a world and each goal is in reach."""
    legs = tuple(solutions) if isinstance(solutions, Sequence) else (solutions,)
    if not 1 <= len(legs) <= MAX_LEGS or not all(isinstance(leg, Solution) for leg in legs):
        raise checks.refuse("solutions", solutions, f"a Solution, or a list of 1 to {MAX_LEGS}")
    world = legs[0].world
    start = world.check_state("start", start)
    here = np.array([start])
    for leg in legs:
        if leg.world != world:
            raise ValueError("solutions must all be for the same world")
        if len(stuck := here[~np.isfinite(leg.free_energy[here])]):
            goal = " or ".join(map(world.name, leg.goals))
            raise ValueError(
                f"each goal must be in reach, but {goal} is not from {world.name(stuck[0])}"
            )
        here = leg_ends(leg, reachable(absorbing_chain(leg), here) if leg.goals[1:] else here)
    return legs, start


def leg_ends(leg: Solution, visited: Integers) -> Integers:
    """The goal states that start the next leg: those among `visited`, or else the first."""
    ends = np.intersect1d(leg.goals, visited)
    return ends if len(ends) else np.array(leg.goals[:1])
