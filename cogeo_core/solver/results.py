"""What the solver returns, and how it fails."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..display import goal_names, picture
from ..world import Floats, World
from .agent import Agent

if TYPE_CHECKING:
    import pandas as pd


class ConvergenceError(RuntimeError):
    """The iteration did not settle, so there is no answer to give."""


class DivergenceError(ValueError):
    """The cost of reaching the goal is infinite under these settings."""


class UnboundedError(DivergenceError):
    """It is infinite for these problems of a batch, under the priors just tried."""

    def __init__(self, message: str, problems: Collection[int] = ()) -> None:
        super().__init__(message)
        self.problems = list(problems)


@dataclass(frozen=True, eq=False)
class Solution:
    """One goal's solution, as `solve` returns it.

    Arrays are NaN at a wall. F and I are infinite, and V is minus infinity, where no policy reaches
    the goal with certainty.

    Attributes
    ----------
    world : World
    agent : Agent
    goals : tuple of int
        The goal states, in order. If there is only one, `goal` is its number.
    free_energy : array of float, shape (state,)
        F = I/β − V, in units of cost.
    information : array of float, shape (state,)
        I, in bits.
    value : array of float, shape (state,)
        V, minus the expected cost.
    live : array of float, shape (state,)
        The live distribution: 0 at the goal, and where it is out of reach.
    policy : array of float, shape (state, action)
        At the goal, and where it is out of reach, the policy is the prior.
    prior : array of float, shape (action,)
        For a default policy, which `agent.prior` holds, its mean over the states.
    residual : float
        The largest gap between the prior and the policy's marginal; 0 if the prior is fixed.
    iterations : int
        How many priors were tried.

    Examples
    --------
    In a corridor, always going east needs no information:

    >>> from cogeo_core import GridWorld, solve
    >>> solution = solve(GridWorld(1, 4, "manhattan"), goal=3, beta=1)
    >>> solution.goal, solution.prior.round(3)
    (3, array([0., 1., 0., 0.]))
    >>> solution.free_energy.round(3), solution.information.round(3)
    (array([3., 2., 1., 0.]), array([0., 0., 0., 0.]))
    """

    world: World
    agent: Agent
    goals: tuple[int, ...]
    free_energy: Floats
    information: Floats
    value: Floats
    live: Floats
    policy: Floats
    prior: Floats
    residual: float
    iterations: int

    @property
    def goal(self) -> int:
        """The goal state. Raises ValueError if there are several."""
        if len(self.goals) > 1:
            raise ValueError(
                f"this needs one goal state, but the solution has {len(self.goals)}: see its goals"
            )
        return self.goals[0]

    def to_frame(self) -> pd.DataFrame:
        """A row for each free state: its number and name, the arrays, and `policy_ACTION`.

        A grid has `row` and `col` too. The policy is NaN where there is no choice to make: at a
        goal (see `is_goal`), and where the goal is out of reach.
        """
        from ..frames import solution_frame

        return solution_frame(self)

    def __repr__(self) -> str:
        starts = np.delete(self.free_energy, self.goals)
        reach = starts[np.isfinite(starts)]
        mean = f"mean F {reach.mean():.4g} over {len(reach):,} starts" if len(reach) else "no start"
        goal = goal_names(self.world, self.goals)
        return f"<Solution for goal {goal} at {_settings(self.agent)}: {mean}>"

    def _repr_png_(self) -> bytes:
        return picture(self, lambda plot, ax: plot.policy(self, ax=ax))


@dataclass(frozen=True, eq=False)
class Space:
    """The solutions of all goals, as `solve_all` returns them.

    Attributes
    ----------
    world : World
    agent : Agent
    free_energy, information, value : array of float, shape (start, goal)
        Each column is as in that goal's `Solution`. `free_energy` is the paper's distance.
    priors : array of float, shape (goal, action)
    residual : float
    iterations : int
        These two are the worst goal's.

    Examples
    --------
    The end of a corridor is nearer to the middle than the middle is to the end:

    >>> from cogeo_core import GridWorld, solve_all
    >>> solve_all(GridWorld(1, 3, "manhattan"), beta=1).free_energy.round(2)
    array([[0.  , 1.58, 2.  ],
           [1.  , 0.  , 1.  ],
           [2.  , 1.58, 0.  ]])
    """

    world: World
    agent: Agent
    free_energy: Floats
    information: Floats
    value: Floats
    priors: Floats
    residual: float
    iterations: int

    def to_frame(self) -> pd.DataFrame:
        """A row for each `start` and `goal` among the free states, with their names and costs."""
        from ..frames import space_frame

        return space_frame(self)

    def __repr__(self) -> str:
        return f"<Space of {len(self.world.states):,} states at {_settings(self.agent)}>"

    def _repr_png_(self) -> bytes:
        return picture(self, lambda plot, ax: plot.distances(self, ax=ax))


def _settings(agent: Agent) -> str:
    return f"β = {agent.beta:g}" + f" ({agent.measure})" * (agent.measure != "decision")
