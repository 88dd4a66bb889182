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
    """Simulated drift-diffusion walks, beside the exact choice and time.

    Attributes
    ----------
    bound : float
    choice : Lottery
        The exact chances of the upper bound and the lower.
    mean_time : float
        The exact mean time to reach either.
    upper, times : array, shape (walk,)
        Whether each walk ended at the upper bound, and when.
    step : float
        The time between the points of a path.
    paths : array, shape (walk, step)
        The first 30 walks, NaN once they have ended.
    """

    bound: float
    choice: Lottery
    mean_time: float
    upper: Mask
    times: Floats
    step: float
    paths: Floats

    @property
    def share(self) -> float:
        """The share of the simulated walks ended at the upper bound."""
        return float(self.upper.mean())

    @property
    def standard_error(self) -> float:
        """The standard error of `share`, if the formula is right."""
        return math.sqrt(self.choice.probabilities.prod() / len(self.upper))


def bound_choice(drift: float, bound: float, noise: float = 1.0) -> Lottery:
    """The lottery between the upper and lower bounds of a drift-diffusion process.

    Parameters
    ----------
    drift : float
        μ, from −1,000 to 1,000.
    bound, noise : float
        θ and σ, from 0.001 to 1,000.

    Returns
    -------
    Lottery
        With an even prior, utilities μ and 0, and β = 2θ/σ².

    Examples
    --------
    >>> bound_choice(drift=0.5, bound=1).probabilities.round(3)
    array([0.731, 0.269])
    """
    drift = checks.number("drift", drift, -1000, 1000)
    bound = checks.number("bound", bound, 0.001, 1000)
    noise = checks.number("noise", noise, 0.001, 1000)
    return lottery([1, 1], [drift, 0], 2 * bound / noise**2)


def diffusion(
    drift: float, bound: float, noise: float = 1.0, *, walks: int = 1000, seed: int = 0
) -> Diffusion:
    """Simulate a drift-diffusion process until every walk has reached a bound.

    Parameters
    ----------
    drift : float
        μ, from −1,000 to 1,000.
    bound, noise : float
        θ and σ, from 0.001 to 1,000.
    walks : int
        Up to 100,000.
    seed : int

    Returns
    -------
    Diffusion

    Examples
    --------
    >>> run = diffusion(drift=0.5, bound=1)
    >>> round(run.mean_time, 3), abs(run.share - 0.731) < 3 * run.standard_error
    (0.924, True)
    """
    choice = bound_choice(drift, bound, noise)
    walks = checks.whole_number("walks", walks, 1, inputs.MAX_WALKS)
    random = np.random.default_rng(checks.whole_number("seed", seed, 0, 2**63))
    peclet = drift * bound / noise**2
    mean_time = (bound / noise) ** 2 * (math.tanh(peclet) / peclet if peclet else 1)
    step = mean_time / _STEPS
    variance = noise**2 * step

    place, steps, active = np.zeros(walks), np.zeros(walks), np.arange(walks)
    history = [place[:_KEPT].copy()]
    while len(active):
        before = place[active]
        after = before + random.normal(drift * step, math.sqrt(variance), len(active))
        side = np.copysign(bound, before + after)
        # A Brownian bridge between two points touches the bound with chance exp(−exponent).
        exponent = 2 * (side - before) * (side - after) / variance
        ended = random.exponential(size=len(active)) >= exponent
        place[active] = np.where(ended, side, after)
        steps[active] += 1
        active = active[~ended]
        history.append(place[:_KEPT].copy())
    paths = np.where(np.arange(len(history)) <= steps[:_KEPT, None], np.transpose(history), np.nan)
    paths = paths[:, : int(steps[:_KEPT].max()) + 1]
    return Diffusion(bound, choice, mean_time, place > 0, (steps - 0.5) * step, step, paths)
