"""Many solves at once, each reduced to its prior and its means over the starts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .progress import Progress, part
from .solver import (
    Agent,
    ConvergenceError,
    DivergenceError,
    Solution,
    in_reach,
    solve_all,
    solve_many,
)
from .switching import shared_agent
from .world import Floats, World

_STATES_AT_ONCE = 200_000  # over all the whole solutions held in memory


@dataclass(frozen=True)
class GoalResult:
    """A result for one goal, which is reached at any of the states `goals`."""

    goals: tuple[int, ...]

    @property
    def goal(self) -> int:
        """The goal's number, if it is one state."""
        if len(self.goals) > 1:
            raise ValueError(f"this result has {len(self.goals)} goal states: use goals")
        return self.goals[0]


@dataclass(frozen=True)
class Outcome(GoalResult):
    """A solution's prior, and its means over the starts that can reach the goal (0 if none can)."""

    beta: float
    information: float
    value: float
    free_energy: float
    prior: Floats

    @property
    def solved(self) -> bool:
        return not np.isnan(self.free_energy)


def can_be_reached(world: World, goal: object) -> bool:
    """Whether any other state can reach the goal with certainty, so that there is a mean."""
    return int(in_reach(world, goal).sum()) > len(world.check_states("goal", goal))


def outcome(solution: Solution) -> Outcome:
    starts = np.isfinite(solution.free_energy)
    count = max(1, int(starts.sum()) - len(solution.goals))
    fields = solution.information, solution.value, solution.free_energy
    bits, value, free_energy = (float(field[starts].sum() / count) for field in fields)
    return Outcome(solution.goals, solution.agent.beta, bits, value, free_energy, solution.prior)


def outcomes(
    world: World,
    cases: Sequence[tuple[Sequence[int], float]],
    settings: dict[str, Any],
    progress: Progress | None = None,
    *,
    initial_priors: Floats | None = None,
    shared_prior: bool = False,
    strict: bool = True,
) -> list[Outcome]:
    """Solve each (goal states, β). One with no solution is NaN; if all are and `strict`, it raises.

    With `shared_prior`, each goal is held to the mean of all goals' own priors at its β.
    """
    shared_prior &= Agent(1.0, **settings).fixed_prior(world) is None
    errors: list[Exception] = []
    shared: dict[float, dict[str, Any]] = {}

    def settings_at(beta: float, report: Progress) -> dict[str, Any]:
        if shared_prior and beta not in shared:
            shared[beta] = shared_agent(solve_all(world, beta, progress=report, **settings)).options
        return shared.get(beta, settings)

    def attempt(first: int, stop: int) -> list[Outcome]:
        goals, betas = zip(*cases[first:stop], strict=True)
        starts = None if initial_priors is None else initial_priors[first:stop]
        report = part(progress, first, stop - first, len(cases))
        try:
            held = settings_at(betas[0], part(report, 0, 0))
            found = solve_many(
                world,
                [list(each) for each in goals],
                betas,
                initial_priors=starts,
                progress=report,
                **held,
            )
        except (ConvergenceError, DivergenceError) as error:
            if stop - first > 1:
                return [each for place in range(first, stop) for each in attempt(place, place + 1)]
            errors.append(error)
            unknown = np.full(len(world.actions), np.nan)
            return [Outcome(tuple(goals[0]), betas[0], np.nan, np.nan, np.nan, unknown)]
        return [outcome(solution) for solution in found]

    batch = 1 if shared_prior else max(1, _STATES_AT_ONCE // world.size)
    firsts = range(0, len(cases), batch)
    found = [each for first in firsts for each in attempt(first, min(first + batch, len(cases)))]
    if strict and errors and len(errors) == len(cases):
        raise errors[0]
    return found
