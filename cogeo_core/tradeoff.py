"""Performance against information as β varies, with the jumps between solutions.

Every figure is a mean over the starts that can reach the goal, the goal itself left out.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from . import checks
from .betas import check_betas, sweep_betas
from .outcomes import Outcome, can_be_reached, outcomes
from .progress import Progress, part
from .world import Floats, GridWorld, Integers

BETAS = sweep_betas(40)
MAX_GOALS = 64
SMALLEST_JUMP = 0.01  # in the probability of any one action
JUMP_WIDTH = 1e-3  # in ln β
_MANY_JUMPS = 0.1  # a change this large may hide two jumps that together look like a slope


@dataclass(frozen=True)
class Curve:
    """One goal's points by rising β: those asked for, and one on each side of every jump.

    A point is NaN if the solver finds no answer there. Join only points on the same branch.
    A goal that no state can reach has no points.
    """

    goal: int
    betas: Floats
    information: Floats  # in bits
    value: Floats  # the performance: minus the expected cost
    free_energy: Floats
    priors: Floats  # [point, action]
    branches: Integers  # how many jumps lie below each point
    jumps: tuple[tuple[float, float], ...]  # the β just below and just above each


def trade_off(
    world: GridWorld,
    goals: int | Iterable[int],
    betas: Iterable[float] | None = None,
    *,
    shared_prior: bool = False,
    progress: Progress | None = None,
    **settings: Any,
) -> tuple[Curve, ...]:
    """A curve for each goal, by default at 40 β from 0.01 to 100. `settings` go to `solve`.

    With `shared_prior`, the goals are held at each β to the mean of all goals' own priors.
    """
    listed = list(goals) if isinstance(goals, Iterable) else [goals]
    if not 1 <= len(listed) <= MAX_GOALS:
        raise checks.refuse("goals", goals, f"1 to {MAX_GOALS} state numbers")
    listed = [world.check_state("each of goals", goal) for goal in listed]
    asked = sorted(set(check_betas(BETAS if betas is None else betas)))
    reached = [goal for goal in dict.fromkeys(listed) if can_be_reached(world, goal)]
    cases = [(goal, beta) for goal in reached for beta in asked]
    solve_cases = partial(outcomes, world, settings=settings, shared_prior=shared_prior)
    points = solve_cases(cases, progress=part(progress, 0, 1, 2))
    spans = [(low, high) for low, high in pairwise(points) if low.goal == high.goal]
    jumps = _find_jumps(solve_cases, spans, part(progress, 1, 1, 2))
    part(progress)(1)
    return tuple(_curve(world, goal, points, jumps) for goal in listed)


_Span = tuple[Outcome, Outcome]


def _find_jumps(
    solve_cases: Callable[..., list[Outcome]], spans: list[_Span], progress: Progress
) -> list[_Span]:
    """Halve the spans of β. A smooth change of prior straightens out; a jump stays whole."""
    jumps: list[_Span] = []
    spans = [span for span in spans if _change(*span) > SMALLEST_JUMP]
    widest = max((math.log(high.beta / low.beta) for low, high in spans), default=0)
    levels = math.ceil(math.log2(max(widest / JUMP_WIDTH, 2)))
    for level in range(levels):
        cases = [(low.goal, math.sqrt(low.beta * high.beta)) for low, high in spans]
        middles = solve_cases(cases, progress=part(progress, level, 1, levels), strict=False)
        halves = []
        for (low, high), middle in zip(spans, middles, strict=True):
            if not middle.solved:  # The iteration can stall on the very edge between two solutions.
                jumps.append((low, high))
                continue
            bend = np.abs(low.prior + high.prior - 2 * middle.prior).max()
            least = SMALLEST_JUMP if bend > SMALLEST_JUMP else _MANY_JUMPS
            for half in ((low, middle), (middle, high)):
                if math.log(half[1].beta / half[0].beta) > JUMP_WIDTH and level < levels - 1:
                    halves += [half] * (_change(*half) > least)
                elif _change(*half) > max(SMALLEST_JUMP, 0.75 * _change(low, high)):
                    jumps.append(half)
        spans = halves
    return jumps


def _change(low: Outcome, high: Outcome) -> float:
    return float(np.abs(high.prior - low.prior).max())


def _curve(world: GridWorld, goal: int, points: Sequence[Outcome], jumps: Sequence[_Span]) -> Curve:
    sides = [side for jump in jumps for side in jump]
    by_beta = {point.beta: point for point in (*points, *sides) if point.goal == goal}
    betas = sorted(by_beta)
    edges = sorted((low.beta, high.beta) for low, high in jumps if low.goal == goal)
    columns = (
        np.array([getattr(by_beta[beta], name) for beta in betas])
        for name in ("beta", "information", "value", "free_energy", "prior")
    )
    beta, information, value, free_energy, priors = columns
    priors = priors.reshape(-1, len(world.actions))
    branches = np.searchsorted([high for _, high in edges], betas, side="right")
    return Curve(goal, beta, information, value, free_energy, priors, branches, tuple(edges))
