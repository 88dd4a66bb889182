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
    """The returns to keeping the best of M + 1 draws.

    Attributes
    ----------
    expected, net : array, shape (M,)
        The expected best utility, and that less the cost of M draws.
    best : int
        The least M with the highest `net`, among those tried.
    """

    expected: Floats
    net: Floats
    best: int


@dataclass(frozen=True, eq=False)
class GibbsGap:
    """The best of α = M + 1 draws against the Gibbs distribution at β = α (Theorem 4).

    Attributes
    ----------
    gap : array, shape (M,)
        The largest difference in the chance of one outcome.
    bound : array, shape (M,)
        A bound on `gap` that falls exponentially.
    """

    gap: Floats
    bound: Floats


def truncated_poisson(mean: float = 5.0, largest: int = 10) -> tuple[Floats, Floats]:
    """The prior and utilities of Figure 4: a Poisson distribution, kept to 1 … `largest`.

    Parameters
    ----------
    mean : float
        Of the distribution before it is truncated.
    largest : int

    Returns
    -------
    prior, utility : array, shape (largest,)

    Examples
    --------
    >>> truncated_poisson(mean=2, largest=2)
    (array([0.5, 0.5]), array([1., 2.]))
    """
    mean = checks.number("mean", mean, 1e-6, 1e6)
    values = np.arange(1.0, checks.whole_number("largest", largest, 1, inputs.MAX_BALLS) + 1)
    return softmax(values * math.log(mean) - gammaln(values + 1)), values


def best_of(prior: ArrayLike, utility: ArrayLike, draws: int) -> Floats:
    """The distribution of the best of several draws from the prior (equation 12).

    Parameters
    ----------
    prior : array_like, shape (outcome,)
        Weights, which are scaled to sum to 1.
    utility : array_like, shape (outcome,)
    draws : int
        Up to 100,000. The first drawn wins a tie.

    Returns
    -------
    array, shape (outcome,)

    Examples
    --------
    >>> best_of([1, 1], [0, 1], draws=2)
    array([0.25, 0.75])
    """
    count = checks.whole_number("draws", draws, 1, inputs.MAX_DRAWS)
    return np.asarray(_best_of(*inputs.outcomes(prior, utility), np.array([count]))[0])


def log_rank(prior: ArrayLike, utility: ArrayLike) -> Floats:
    """The utility ln F₀, under which a Gibbs distribution approximates the best draw.

    F₀ is the prior's cumulative distribution, in order of utility.

    Parameters
    ----------
    prior : array_like, shape (outcome,)
        Weights, which are scaled to sum to 1.
    utility : array_like, shape (outcome,)

    Returns
    -------
    array, shape (outcome,)

    Examples
    --------
    >>> np.exp(log_rank([1, 3], [10, 20]))
    array([0.25, 1.  ])
    """
    levels, mass = _levels(*inputs.outcomes(prior, utility))
    return np.asarray(np.log(mass.cumsum().clip(min=np.finfo(float).tiny))[levels])


def satisficing(prior: ArrayLike, utility: ArrayLike, cost: float, most: int = 200) -> Satisficing:
    """The returns to further draws from the prior, when each has a cost (Figure 4).

    Parameters
    ----------
    prior : array_like, shape (outcome,)
        Weights, which are scaled to sum to 1.
    utility : array_like, shape (outcome,)
    cost : float
        Of each draw after the first.
    most : int
        The largest number M of further draws.

    Returns
    -------
    Satisficing

    Examples
    --------
    >>> satisficing(*truncated_poisson(), cost=0.02).best
    33
    """
    weights, values = inputs.outcomes(prior, utility)
    cost = checks.number("cost", cost, 0, inputs.MAX_UTILITY)
    draws = _draws(most, len(values))
    expected = _best_of(weights, values, draws) @ values
    net = expected - cost * (draws - 1)
    # Each draw gains less than the last, but always something, which `net` loses to round-off.
    weights, values = weights[weights > 0], values[weights > 0]
    levels, below = np.unique(values), _levels(weights, values)[1].cumsum()
    below = below[:-1] / below[-1]
    gains = below ** draws[:-1, None] @ ((1 - below) * np.diff(levels))
    pays = (gains > cost) | (cost == 0 and len(levels) > 1)
    return Satisficing(expected, net, int(pays.sum()))


def gibbs_gap(prior: ArrayLike, utility: ArrayLike, most: int = 200) -> GibbsGap:
    """The convergence of the best draw to the Gibbs distribution (Theorem 4).

    They differ by no more than the larger of their chances of missing the best outcome. If that
    has prior q and leads by Δ, those are (1 − q)^α and at most exp(−αΔ) (1 − q) / q.

    Parameters
    ----------
    prior : array_like, shape (outcome,)
        Weights, which are scaled to sum to 1.
    utility : array_like, shape (outcome,)
    most : int
        The largest number M of further draws.

    Returns
    -------
    GibbsGap

    Examples
    --------
    >>> gibbs_gap([1, 1], [0, 1], most=2).gap.round(3)
    array([0.231, 0.131, 0.078])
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
