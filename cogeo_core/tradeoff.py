"""Performance against information as β varies, with the jumps between solutions.

Every figure is a mean over the starts that can reach the goal, the goal itself left out.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from . import checks
from .betas import check_betas, sweep_betas
from .display import goal_names, picture
from .outcomes import GoalResult, Outcome, can_be_reached, outcomes
from .progress import Progress, part
from .world import Floats, Integers, World, check_world

if TYPE_CHECKING:
    import pandas as pd

BETAS = sweep_betas(40)
MAX_GOALS = 64
SMALLEST_JUMP = 0.01  # in the probability of any one action
JUMP_WIDTH = 1e-3  # in ln β
_MANY_JUMPS = 0.1  # a change this large may hide two jumps that together look like a slope


@dataclass(frozen=True)
class Curve(GoalResult):
    """One goal's means by rising β: at those asked for, and on each side of every jump.

    A point is NaN where there is no solution. A goal that no state can reach has no points.

    Attributes
    ----------
    goals : tuple of int
        The goal's states. `goal` is the only one, if there is one.
    betas, information, value, free_energy : array, shape (point,)
        Information is in bits, and value is minus the expected cost.
    priors : array, shape (point, action)
    branches : array of int, shape (point,)
        How many jumps lie below each point. Join only points with the same number.
    jumps : tuple of (float, float)
        The β just below and just above each.
    name : str
        What the goal is called.
    actions : tuple of str
    """

    betas: Floats
    information: Floats
    value: Floats
    free_energy: Floats
    priors: Floats
    branches: Integers
    jumps: tuple[tuple[float, float], ...]
    name: str
    actions: tuple[str, ...]

    def to_frame(self) -> pd.DataFrame:
        """A row for each β: the goal's name, the `branch`, the means, and `prior_ACTION`."""
        from .frames import curve_frame

        return curve_frame(self)

    def __repr__(self) -> str:
        return f"<Curve for goal {self.name}: {len(self.betas)} points, {len(self.jumps)} jumps>"

    def _repr_png_(self) -> bytes:
        return picture(self, lambda plot, ax: plot.trade_off(self, ax))


def trade_off(
    world: World,
    goals: int | str | Iterable[object],
    betas: Iterable[float] | None = None,
    *,
    shared_prior: bool = False,
    progress: Progress | None = None,
    **settings: Any,
) -> tuple[Curve, ...]:
    """Performance against information as β varies, for each of several goals.

    Parameters
    ----------
    world : World
    goals : state, or iterable of up to 64 goals
        Each is a state's number or name, or a list of states of which any will do.
    betas : iterable of float, optional
        By default 40 values from 0.01 to 100.
    shared_prior : bool
        Hold the prior, at each β, to the mean of all goals' own priors.
    progress : callable, optional
        Called with the fraction done. An exception from it cancels the work.
    **settings
        The keywords of `solve`, such as `measure` and `weighting`.

    Returns
    -------
    tuple of Curve
        One for each goal.

    Raises
    ------
    DivergenceError, ConvergenceError
        If no point of any curve has a solution.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> (curve,) = trade_off(cg.GridWorld(3, 3), goals=0, betas=[0.1, 10])
    >>> bool(curve.information[0] < curve.information[-1] and curve.value[0] < curve.value[-1])
    True
    """
    check_world(world)
    given = list(goals) if isinstance(goals, Iterable) and not isinstance(goals, str) else [goals]
    if not 1 <= len(given) <= MAX_GOALS:
        raise checks.refuse("goals", goals, f"1 to {MAX_GOALS} states")
    listed = [world.check_states("each of goals", goal) for goal in given]
    asked = sorted(set(check_betas(BETAS if betas is None else betas)))
    reached = [goal for goal in dict.fromkeys(listed) if can_be_reached(world, list(goal))]
    cases = [(goal, beta) for goal in reached for beta in asked]
    solve_cases = partial(outcomes, world, settings=settings, shared_prior=shared_prior)
    points = solve_cases(cases, progress=part(progress, 0, 1, 2))
    intervals = [(low, high) for low, high in pairwise(points) if low.goals == high.goals]
    jumps = _find_jumps(solve_cases, intervals, part(progress, 1, 1, 2))
    part(progress)(1)
    return tuple(_curve(world, goal, points, jumps) for goal in listed)


_Interval = tuple[Outcome, Outcome]


def _find_jumps(
    solve_cases: Callable[..., list[Outcome]], intervals: list[_Interval], progress: Progress
) -> list[_Interval]:
    """Bisect each interval of β. A smooth change of prior shrinks with it, and a jump does not."""
    jumps: list[_Interval] = []
    intervals = [each for each in intervals if _change(*each) > SMALLEST_JUMP]
    widest = max((math.log(high.beta / low.beta) for low, high in intervals), default=0)
    levels = math.ceil(math.log2(max(widest / JUMP_WIDTH, 2)))
    for level in range(levels):
        cases = [(low.goals, math.sqrt(low.beta * high.beta)) for low, high in intervals]
        middles = solve_cases(cases, progress=part(progress, level, 1, levels), strict=False)
        halves = []
        for (low, high), middle in zip(intervals, middles, strict=True):
            if not middle.solved:  # The iteration can stall on the boundary between two solutions.
                jumps.append((low, high))
                continue
            curvature = np.abs(low.prior + high.prior - 2 * middle.prior).max()
            least = SMALLEST_JUMP if curvature > SMALLEST_JUMP else _MANY_JUMPS
            for half in ((low, middle), (middle, high)):
                if math.log(half[1].beta / half[0].beta) > JUMP_WIDTH and level < levels - 1:
                    halves += [half] * (_change(*half) > least)
                elif _change(*half) > max(SMALLEST_JUMP, 0.75 * _change(low, high)):
                    jumps.append(half)
        intervals = halves
    return jumps


def _change(low: Outcome, high: Outcome) -> float:
    return float(np.abs(high.prior - low.prior).max())


def _curve(
    world: World, goal: tuple[int, ...], points: Sequence[Outcome], jumps: Sequence[_Interval]
) -> Curve:
    sides = [side for jump in jumps for side in jump]
    by_beta = {point.beta: point for point in (*points, *sides) if point.goals == goal}
    betas = sorted(by_beta)
    edges = sorted((low.beta, high.beta) for low, high in jumps if low.goals == goal)
    columns = (
        np.array([getattr(by_beta[beta], name) for beta in betas])
        for name in ("beta", "information", "value", "free_energy", "prior")
    )
    beta, information, value, free_energy, priors = columns
    priors = priors.reshape(-1, len(world.actions))
    branches = np.searchsorted([high for _, high in edges], betas, side="right")
    names = goal_names(world, goal), world.actions
    return Curve(
        goal, beta, information, value, free_energy, priors, branches, tuple(edges), *names
    )
