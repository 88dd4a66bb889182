"""The inverse of the trade-off curve: the β that a budget of bits, or of steps, allows."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import checks
from .betas import sweep_betas
from .limits import MAX_BETA, MIN_BETA
from .outcomes import can_be_reached, outcomes
from .progress import Progress, part
from .tradeoff import BETAS, JUMP_WIDTH, trade_off
from .world import World, check_world

_SCAN = (*sweep_betas(4, MAX_BETA, max(BETAS)), *BETAS, *sweep_betas(4, min(BETAS), MIN_BETA))
_MET = 1e-4  # how near the budget counts as meeting it, as a share
_WIDTH = 1e-5  # in ln β: how closely the end of the budget is located
_FLAT = 1e-6  # a local minimum shallower than this share is round-off
_ROUND_OFF = 1e-9


@dataclass(frozen=True)
class Budget:
    """The best β that keeps within a budget.

    Attributes
    ----------
    status : str
        "met" if that β uses the budget exactly. Otherwise "spare" (the end of β's range is within
        it), "jump" (the solution jumps over it), "unsolved" (the next β has no solution) or
        "impossible" (no β is within it).
    beta : float or None
        None if impossible.
    information, steps : float
        The mean bits and expected cost at that β; if impossible, at the nearest.
    reason : str
        The result as a sentence.
    """

    status: str
    beta: float | None
    information: float
    steps: float
    reason: str


class _Point(NamedTuple):
    beta: float
    information: float
    steps: float
    spent: float  # whichever of the two is budgeted; infinite if there is no solution


def beta_for(
    world: World,
    goal: object,
    *,
    bits: float | None = None,
    steps: float | None = None,
    shared_prior: bool = False,
    progress: Progress | None = None,
    **settings: Any,
) -> Budget:
    """The largest β that uses at most `bits`, or the smallest that takes at most `steps`.

    Neither need be monotonic in β. So the search starts from the trade-off curve with its jumps,
    and bisects around each local minimum as well as where the curve enters the budget.

    Parameters
    ----------
    world : World
    goal : state, or list of states
        As for `solve`.
    bits, steps : float
        Give one: the most information, or expected cost, as a mean over the starts.
    shared_prior : bool
        Hold the prior, at each β, to the mean of all goals' own priors.
    progress : callable, optional
        Called with the fraction done. An exception from it cancels the work.
    **settings
        The keywords of `solve`, such as `measure` and `weighting`.

    Returns
    -------
    Budget

    Raises
    ------
    ValueError
        Unless exactly one budget is given, and some other state can reach the goal.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> budget = beta_for(cg.GridWorld(3, 3, "manhattan"), goal=4, bits=1)
    >>> budget.status, round(budget.information, 3)
    ('met', 1.0)
    """
    if (bits is None) == (steps is None):
        raise checks.refuse("bits and steps", (bits, steps), "one number and one None")
    unit = "bits" if steps is None else "steps"
    budget = checks.number(unit, bits if steps is None else steps, 0, 1e12)
    limit = budget + _ROUND_OFF * (1 + budget)
    goals, tick = list(check_world(world).check_states("goal", goal)), part(progress)
    if not can_be_reached(world, goals):
        raise checks.refuse("goal", goal, "a state that some other state can reach")

    def point(beta: float, information: float, value: float) -> _Point:
        spent = information if unit == "bits" else 0.0 - value
        return _Point(beta, information, 0.0 - value, math.inf if math.isnan(spent) else spent)

    (curve,) = trade_off(
        world, [goals], _SCAN, shared_prior=shared_prior, progress=part(tick, 0, 3, 4), **settings
    )
    points = list(map(point, *(x.tolist() for x in (curve.betas, curve.information, curve.value))))
    waiting = part(tick, 3, 0, 4)
    while True:
        points.sort(reverse=unit == "bits")  # the β that the user would like best comes first
        cases = [(goals, beta) for beta in set(_midpoints(points, limit))]
        if not cases:
            tick(1)
            return _verdict(points, budget, limit, unit)
        found = outcomes(world, cases, settings, waiting, shared_prior=shared_prior, strict=False)
        points += [point(each.beta, each.information, each.value) for each in found]


def _midpoints(points: list[_Point], limit: float) -> Iterator[float]:
    """The β to try next: beside each local minimum, up to the first point within the limit."""
    for index, here in enumerate(points):
        around = points[max(index - 1, 0) : index + 2]
        if here.spent <= limit:
            # The iteration is slow beside a β with no solution, so that edge is located coarsely.
            width = _WIDTH if around[0].spent < math.inf else JUMP_WIDTH
            yield from _between(around[0], here, width)
            return
        spent = [each.spent for each in around]
        if here.spent == min(spent) and max(spent) > here.spent * (1 + _FLAT) + _ROUND_OFF:
            for other in around if len(around) == 3 else ():
                yield from _between(other, here, JUMP_WIDTH)


def _between(one: _Point, other: _Point, width: float) -> list[float]:
    return [math.sqrt(one.beta * other.beta)] if _apart(one, other) > width else []


def _apart(one: _Point, other: _Point) -> float:
    return abs(math.log(one.beta / other.beta))


def _verdict(points: list[_Point], budget: float, limit: float, unit: str) -> Budget:
    fitting = [each for each in points if each.spent <= limit]
    if not fitting:
        least = min(points, key=lambda each: each.spent)
        reason = (
            f"No β needs as few as {budget:g} {unit}: the fewest found is {least.spent:.6g}, "
            f"at β = {least.beta:.4g}."
        )
        return Budget("impossible", None, least.information, least.steps, reason)
    best = fitting[0]
    beyond = points[: points.index(best)][::-1]
    across = [each for each in beyond if each.spent < math.inf]
    uses = f"β = {best.beta:.4g} needs {best.spent:.4g} {unit}"
    if best.spent >= budget * (1 - _MET):
        status, reason = "met", f"{uses}."
    elif not beyond:
        verdict = "Any β fits" if fitting == points else "There is some to spare"
        status, reason = "spare", f"{verdict}: even {uses}."
    elif not across or _apart(best, across[0]) > 4 * JUMP_WIDTH:  # it can stall on a jump itself
        status, reason = "unsolved", f"{uses}, and just past it there is no solution."
    else:
        status = "jump"
        reason = (
            f"{budget:g} {unit} lies inside a jump: {uses}, and just past it the solution jumps "
            f"to one that needs {across[0].spent:.4g}."
        )
    return Budget(status, best.beta, best.information, best.steps, reason)
