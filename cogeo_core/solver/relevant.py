"""Relevant Information: one number for a whole policy, from an iteration that may not settle."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..world import GridWorld
from .one_goal import solve
from .results import ConvergenceError, Solution


@dataclass(frozen=True, eq=False)
class Relevance:
    """If the iteration cycled, `converged` is False and there are no numbers to report."""

    converged: bool
    information: float | None  # I(S;A) in bits, with the non-goal states equally likely
    value: float | None  # minus the mean cost of reaching the goal from them
    solution: Solution | None


def relevant_information(world: GridWorld, goal: int, beta: float) -> Relevance:
    """I(S;A) of the policy that trades it against value at this β, or word that there is none."""
    try:
        solution = solve(world, goal, beta, measure="relevant")
    except ConvergenceError:
        return Relevance(False, None, None, None)
    starts = np.isfinite(solution.value)
    count = max(int(starts.sum()) - 1, 1)
    information, value = solution.information[starts].sum(), solution.value[starts].sum()
    return Relevance(True, float(information / count), float(value / count), solution)
