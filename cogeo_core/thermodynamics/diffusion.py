"""Diffusion to a bound as a bounded lottery: cogeo's own illustration.

Evidence dx = μ dt + σ dW starts at 0 and stops at ±θ. It stops at +θ with the chance
1 / (1 + exp(−2θμ/σ²)), as does a lottery with an even prior, utilities μ and 0, and β = 2θ/σ².
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from .. import checks
from ..world import Floats, Mask
from . import inputs
from .lotteries import Lottery, lottery

_STEPS = 60  # in a walk of average length
_KEPT = 30  # paths


@dataclass(frozen=True, eq=False)
class Diffusion:
    bound: float
    choice: Lottery  # the formula: the upper bound, then the lower
    mean_time: float  # the formula
    upper: Mask  # [walk] whether it ended at the upper bound
    times: Floats  # [walk]
    step: float  # the time between the points of a path
    paths: Floats  # [walk, step] the first few walks, NaN once they have ended

    @property
    def share(self) -> float:
        """How many of the simulated walks ended at the upper bound."""
        return float(self.upper.mean())

    @property
    def standard_error(self) -> float:
        """Of `share`, if the formula is right."""
        return math.sqrt(self.choice.probabilities.prod() / len(self.upper))


def bound_choice(drift: float, bound: float, noise: float = 1.0) -> Lottery:
    """The lottery between the upper bound and the lower."""
    drift = checks.number("drift", drift, -1000, 1000)
    bound = checks.number("bound", bound, 0.001, 1000)
    noise = checks.number("noise", noise, 0.001, 1000)
    return lottery([1, 1], [drift, 0], 2 * bound / noise**2)


def diffusion(
    drift: float, bound: float, noise: float = 1.0, *, walks: int = 1000, seed: int = 0
) -> Diffusion:
    """Simulate walks until every one has ended, beside what the formula expects of them."""
    choice = bound_choice(drift, bound, noise)
    walks = checks.whole_number("walks", walks, 1, inputs.MAX_WALKS)
    random = np.random.default_rng(checks.whole_number("seed", seed, 0, 2**63))
    pull = drift * bound / noise**2
    mean_time = (bound / noise) ** 2 * (math.tanh(pull) / pull if pull else 1)
    step = mean_time / _STEPS
    variance = noise**2 * step

    place, steps, going = np.zeros(walks), np.zeros(walks), np.arange(walks)
    trail = [place[:_KEPT].copy()]
    while len(going):
        before = place[going]
        after = before + random.normal(drift * step, math.sqrt(variance), len(going))
        side = np.copysign(bound, before + after)
        # Between two points a walk touches the bound with chance exp(−surprise), as a bridge does.
        surprise = 2 * (side - before) * (side - after) / variance
        ended = random.exponential(size=len(going)) >= surprise
        place[going] = np.where(ended, side, after)
        steps[going] += 1
        going = going[~ended]
        trail.append(place[:_KEPT].copy())
    paths = np.where(np.arange(len(trail)) <= steps[:_KEPT, None], np.transpose(trail), np.nan)
    paths = paths[:, : int(steps[:_KEPT].max()) + 1]
    return Diffusion(bound, choice, mean_time, place > 0, (steps - 0.5) * step, step, paths)
