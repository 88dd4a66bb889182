"""Relevant Information: one number for a whole policy, from an iteration that may not settle."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..world import World
from .one_goal import solve
from .results import ConvergenceError, Solution


@dataclass(frozen=True, eq=False)
class Relevance:
    """If the iteration cycled, `converged` is False and there are no numbers to report."""

    converged: bool
    information: float | None  # I(S;A) in bits, with the non-goal states equally likely
    value: float | None  # minus the mean cost of reaching the goal from them
    solution: Solution | None


def relevant_information(world: World, goal: object, beta: float) -> Relevance:
    """The mutual information I(S;A) of the policy that trades it against value.

    Parameters
    ----------
    world, goal, beta
        As for `solve`.

    Returns
    -------
    Relevance
        `information` is I(S;A) in bits and `value` minus the mean cost, both over the states that
        can reach the goal, and `solution` has the policy. All are None unless it `converged`.

    Raises
    ------
    ValueError
        If an argument is out of range.

    Examples
    --------
    From either end of a corridor to its middle, the agent needs one bit:

    >>> from cogeo_core import GridWorld
    >>> result = relevant_information(GridWorld(1, 3, "manhattan"), goal=1, beta=100)
    >>> result.converged, round(result.information, 3), round(result.value, 3)
    (True, 1.0, -1.0)
    """
    try:
        solution = solve(world, goal, beta, measure="relevant")
    except ConvergenceError:
        return Relevance(False, None, None, None)
    starts = np.isfinite(solution.value)
    count = max(int(starts.sum()) - len(solution.goals), 1)
    information, value = solution.information[starts].sum(), solution.value[starts].sum()
    return Relevance(True, float(information / count), float(value / count), solution)
