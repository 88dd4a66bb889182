"""Satisficing (section 4): keep the best of M + 1 draws, whose distribution is F₀^(M + 1)."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln, softmax

from .. import checks
from ..softmax import soft_maximum
from ..world import Floats, Integers
from . import inputs


@dataclass(frozen=True, eq=False)
class Satisficing:
    expected: Floats  # [M] the expected best of M + 1 draws
    net: Floats  # [M] that, less the cost of M draws
    best: int  # the least M with the highest net, among those tried


@dataclass(frozen=True, eq=False)
class GibbsGap:
    """Theorem 4: the best of α = M + 1 draws against the Gibbs distribution at β = α."""

    gap: Floats  # [M] the largest difference in the chance of one outcome
    bound: Floats  # [M] a bound on it that falls exponentially


def truncated_poisson(mean: float = 5.0, largest: int = 10) -> tuple[Floats, Floats]:
    """The prior and utilities of Figure 4: a Poisson distribution, kept to 1 … `largest`."""
    mean = checks.number("mean", mean, 1e-6, 1e6)
    values = np.arange(1.0, checks.whole_number("largest", largest, 1, inputs.MAX_BALLS) + 1)
    return softmax(values * math.log(mean) - gammaln(values + 1)), values


def best_of(prior: ArrayLike, utility: ArrayLike, draws: int) -> Floats:
    """[outcome]: the chance that it is the best of `draws`. The first drawn wins a tie."""
    count = checks.whole_number("draws", draws, 1, inputs.MAX_DRAWS)
    return np.asarray(_best_of(*inputs.outcomes(prior, utility), np.array([count]))[0])


def log_rank(prior: ArrayLike, utility: ArrayLike) -> Floats:
    """[outcome]: ln F₀, the utility under which a Gibbs distribution mimics the best draw."""
    levels, mass = _levels(*inputs.outcomes(prior, utility))
    return np.asarray(np.log(mass.cumsum().clip(min=np.finfo(float).tiny))[levels])


def satisficing(prior: ArrayLike, utility: ArrayLike, cost: float, most: int = 200) -> Satisficing:
    """The returns to M = 0 … `most` further draws, at `cost` each."""
    weights, values = inputs.outcomes(prior, utility)
    cost = checks.number("cost", cost, 0, inputs.MAX_UTILITY)
    draws = _draws(most, len(values))
    expected = _best_of(weights, values, draws) @ values
    net = expected - cost * (draws - 1)
    return Satisficing(expected, net, int(net.argmax()))


def gibbs_gap(prior: ArrayLike, utility: ArrayLike, most: int = 200) -> GibbsGap:
    """How the two distributions close in on each other, for M = 0 … `most`.

    They differ by no more than the larger of their chances of missing the best outcome. If that
    has prior q and leads by Δ, those are (1 − q)^α and at most exp(−αΔ) (1 − q) / q.
    """
    weights, values = inputs.outcomes(prior, utility)
    weights, values = weights[weights > 0], values[weights > 0]
    draws = _draws(most, len(values))
    gibbs = weights * soft_maximum(values[None], weights, draws[:, None])[1]
    gap = np.abs(gibbs - _best_of(weights, values, draws)).max(axis=1)
    top = values == values.max()
    miss, lead = weights[~top].sum(), values.max() - values[~top].max(initial=-np.inf)
    bound = np.maximum(miss**draws, np.exp(-draws * lead) * miss / weights[top].sum())
    return GibbsGap(gap, bound.clip(max=1))


def _draws(most: int, outcomes: int) -> Integers:
    count = checks.whole_number("most", most, 0, inputs.MAX_DRAWS) + 1
    inputs.check_table("draws × outcomes", count * outcomes)
    return np.arange(1, count + 1)


def _levels(prior: Floats, utility: Floats) -> tuple[Integers, Floats]:
    """Each outcome's place among the distinct utilities, and the prior of each place."""
    levels = np.unique(utility, return_inverse=True)[1]
    return levels, np.bincount(levels, prior).astype(float)


def _best_of(prior: Floats, utility: Floats, draws: Integers) -> Floats:
    levels, mass = _levels(prior, utility)
    below = mass.cumsum()
    wins = np.diff((below / below[-1]) ** draws[:, None], prepend=0)
    share = np.divide(prior, mass[levels], out=np.zeros_like(prior), where=prior > 0)
    return np.asarray(wins[:, levels] * share)
