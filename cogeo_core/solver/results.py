"""What the solver returns, and how it fails.

Arrays span the whole grid: NaN at a wall, infinite where the goal is out of reach.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from ..world import Floats, GridWorld
from .agent import Agent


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
    """One goal's solution. At the goal, and where it is out of reach, the policy is the prior."""

    world: GridWorld
    agent: Agent
    goal: int
    free_energy: Floats  # [state] F, in steps
    information: Floats  # [state] I, in bits
    value: Floats  # [state] V, minus the expected cost
    live: Floats  # [state] the live distribution: 0 at the goal and where it is out of reach
    policy: Floats  # [state, action]
    prior: Floats  # [action]
    residual: float  # the largest gap between the prior and the policy's marginal; 0 if fixed
    iterations: int  # how many priors were tried


@dataclass(frozen=True, eq=False)
class Space:
    """The solutions of all goals. `residual` and `iterations` are those of the worst goal."""

    world: GridWorld
    agent: Agent
    free_energy: Floats  # [start, goal]
    information: Floats  # [start, goal]
    value: Floats  # [start, goal]
    priors: Floats  # [goal, action]
    residual: float
    iterations: int
