"""The trade-off in reverse: the β that a budget of bits, or of steps, allows."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from scipy.optimize import brentq

from . import checks
from .betas import sweep_betas
from .limits import MAX_BETA, MIN_BETA
from .outcomes import Outcome, can_be_reached, outcome, outcomes
from .progress import Progress, part
from .solver import ConvergenceError, DivergenceError, solve
from .world import GridWorld

_SCAN = 25
_MET = 1e-4  # how near the budget counts as meeting it, as a share
_ROUND_OFF = 1e-9


@dataclass(frozen=True)
class Budget:
    """The best β that keeps within a budget, with its mean information and steps.

    `status` is "met" if that uses the budget exactly. Otherwise `reason` says why not: "spare" (the
    end of β's range is within it), "jump" (the solution jumps over it), "unsolved" (the next β has
    no answer) or "impossible" (no β is within it: `beta` is None, and the means are the nearest).
    """

    status: str
    beta: float | None
    information: float
    steps: float
    reason: str


def beta_for(
    world: GridWorld,
    goal: int,
    *,
    bits: float | None = None,
    steps: float | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Budget:
    """The largest β that uses at most `bits`, or the smallest that takes at most `steps`."""
    if (bits is None) == (steps is None):
        raise checks.refuse("bits and steps", (bits, steps), "one number and one None")
    unit = "bits" if steps is None else "steps"
    budget = checks.number(unit, bits if steps is None else steps, 0, 1e12)
    goal, tick = world.check_state("goal", goal), part(progress)
    if not can_be_reached(world, goal):
        raise checks.refuse("goal", goal, "a state that some other state can reach")

    def spent(point: Outcome) -> float:
        return point.information if steps is None else 0.0 - point.value

    def within(point: Outcome) -> bool:
        return spent(point) <= budget + _ROUND_OFF * (1 + budget)

    def answer(status: str, point: Outcome, reason: str) -> Budget:
        tick(1)
        beta = None if status == "impossible" else point.beta
        return Budget(status, beta, point.information, 0.0 - point.value, reason)

    # The scan starts from the end of the range that the user would like best.
    betas = sweep_betas(_SCAN, MAX_BETA, MIN_BETA)[:: 1 if steps is None else -1]
    scan = outcomes(world, [(goal, beta) for beta in betas], settings, part(tick, 0, 1, 2))
    place = next((place for place, point in enumerate(scan) if within(point)), None)
    if place is None:
        least = min((point for point in scan if point.solved), key=spent)
        reason = f"No β needs as few as {budget:g} {unit}: the fewest found is {spent(least):.6g}"
        return answer("impossible", least, f"{reason}, at β = {least.beta:g}.")
    inside, outside = scan[place], scan[max(place - 1, 0)]

    def excess(log_beta: float) -> float:
        nonlocal inside, outside
        tick(0.5)
        point = outcome(
            solve(world, goal, min(max(math.exp(log_beta), MIN_BETA), MAX_BETA), **settings)
        )
        inside, outside = (point, outside) if within(point) else (inside, point)
        return spent(point) - budget - _ROUND_OFF * (1 + budget)

    if place and outside.solved:
        with suppress(ConvergenceError, DivergenceError):  # The bracket so far still stands.
            brentq(excess, math.log(inside.beta), math.log(outside.beta), xtol=1e-6)
    uses = f"β = {inside.beta:.4g} needs {spent(inside):.4g} {unit}"
    if spent(inside) >= budget * (1 - _MET):
        return answer("met", inside, f"{uses}.")
    if not place:
        verdict = "Any β fits" if all(map(within, scan)) else "There is some to spare"
        return answer("spare", inside, f"{verdict}: even {uses}.")
    if not outside.solved:
        return answer("unsolved", inside, f"{uses}, and β = {outside.beta:g} has no solution.")
    reason = f"{uses}, and just past it the solution jumps to one that needs {spent(outside):.4g}."
    return answer("jump", inside, f"{budget:g} {unit} lies inside a jump: {reason}")
