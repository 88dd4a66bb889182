"""Bounded lotteries (equations 9 to 11).

    p(x) = p₀(x) exp(β U(x)) / Z          V = (1/β) ln Z = E_p U − KL(p ‖ p₀) / β

No distribution scores above V when β > 0, and none below it when β < 0.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import kl_div, xlog1py

from .. import checks
from ..softmax import soft_maximum
from ..world import Floats
from . import inputs


@dataclass(frozen=True, eq=False)
class Trial:
    """The score of a distribution other than a lottery's own.

    Attributes
    ----------
    probabilities : array, shape (outcome,)
    expected_utility : float
    information, information_cost : float
        The KL divergence from the prior, in nats, and that over β.
    score : float
        The expected utility less the information cost.
    """

    probabilities: Floats
    expected_utility: float
    information: float
    information_cost: float
    score: float


@dataclass(frozen=True, eq=False)
class Lottery:
    """A bounded-rational choice among outcomes.

    Attributes
    ----------
    prior, utility : array, shape (outcome,)
        p₀ and U.
    beta : float
    probabilities : array, shape (outcome,)
        The Gibbs distribution p.
    certainty_equivalent : float
        V = (1/β) ln Z.
    expected_utility : float
        Under p.
    information, information_cost : float
        KL(p ‖ p₀) in nats, and that over β, which is negative when β is.
    """

    prior: Floats
    utility: Floats
    beta: float
    probabilities: Floats
    certainty_equivalent: float
    expected_utility: float
    information: float
    information_cost: float

    @property
    def potentials(self) -> tuple[Floats, Floats]:
        """[outcome]: φ₀ = −(1/β) ln p₀, and φ = φ₀ − U. At β = 0, the limits from above."""
        with np.errstate(all="ignore"):
            before = np.where(self.prior == 1, 0.0, -np.log(self.prior) / self.beta)
        before[self.prior == 0] = math.copysign(math.inf, self.beta)
        return before, before - self.utility

    def trial(self, weights: ArrayLike) -> Trial:
        """Score another distribution. At β = 0, any change of the prior scores −∞.

        Parameters
        ----------
        weights : array_like, shape (outcome,)
            Scaled to sum to 1.

        Returns
        -------
        Trial

        Examples
        --------
        >>> round(lottery([1, 1], [0, 1], beta=2).trial([0, 1]).score, 3)
        0.653
        """
        tried = inputs.chances("weights", weights)
        if len(tried) != len(self.prior):
            raise checks.refuse("weights", weights, f"a list of {len(self.prior):,} numbers")
        expected, information = float(tried @ self.utility), float(_divergence(tried, self.prior))
        if np.allclose(tried, self.prior, rtol=1e-15, atol=0):
            cost = information = 0.0
        elif self.beta == 0 or math.isinf(information):
            cost = math.copysign(math.inf, self.beta)
        else:
            cost = information / self.beta
        return Trial(tried, expected, information, cost, expected - cost)


@dataclass(frozen=True, eq=False)
class LotteryCurve:
    """One lottery over a range of β.

    Attributes
    ----------
    betas, certainty_equivalent, expected_utility, information : array, shape (beta,)
        As in `Lottery`.
    """

    betas: Floats
    certainty_equivalent: Floats
    expected_utility: Floats
    information: Floats


def lottery(prior: ArrayLike, utility: ArrayLike, beta: float) -> Lottery:
    """The choice that best trades utility against information (equations 9 to 11).

    Parameters
    ----------
    prior : array_like, shape (outcome,)
        Weights, which are scaled to sum to 1.
    utility : array_like, shape (outcome,)
    beta : float
        The inverse temperature: any number, 0 and ±∞ included.

    Returns
    -------
    Lottery

    Raises
    ------
    ValueError
        If a weight is negative, all are 0, or the two lists differ in length.

    Examples
    --------
    >>> choice = lottery(prior=[1, 1], utility=[0, 1], beta=2)
    >>> choice.probabilities.round(3), round(choice.certainty_equivalent, 3)
    (array([0.119, 0.881]), 0.717)
    """
    weights, values = inputs.outcomes(prior, utility)
    beta = inputs.temperature("beta", beta)
    value, ratios = soft_maximum(values, weights, beta)
    chosen = weights * ratios
    information = float(_divergence(chosen, weights)) if beta else 0.0
    expected = float(chosen @ values)
    # Dividing by a tiny β would magnify the round-off in the probabilities.
    cost = information / beta if information > 1e-12 else expected - float(value)
    return Lottery(weights, values, beta, chosen, float(value), expected, information, cost)


def lottery_curve(prior: ArrayLike, utility: ArrayLike, betas: ArrayLike) -> LotteryCurve:
    """One lottery at many values of β (Figure 3).

    Parameters
    ----------
    prior : array_like, shape (outcome,)
        Weights, which are scaled to sum to 1.
    utility : array_like, shape (outcome,)
    betas : array_like
        Any numbers, 0 and ±∞ included.

    Returns
    -------
    LotteryCurve

    Examples
    --------
    >>> lottery_curve([1, 1], [0, 1], [-np.inf, 0, np.inf]).certainty_equivalent
    array([0. , 0.5, 1. ])
    """
    weights, values = inputs.outcomes(prior, utility)
    many = inputs.temperatures("betas", betas)
    inputs.check_table("betas × outcomes", len(many) * len(values))
    value, ratios = soft_maximum(values[None], weights, many[:, None])
    chosen = weights * ratios
    return LotteryCurve(many, value, chosen @ values, _divergence(chosen, weights))


def _divergence(chances: Floats, prior: Floats) -> Floats:
    """The KL divergence, summed from non-negative terms that stay accurate near the prior."""
    change = chances - prior
    with np.errstate(all="ignore"):
        close = xlog1py(chances, change / prior) - change
    terms = np.where(np.abs(change) < prior / 2, close, kl_div(chances, prior))
    return np.asarray(terms.clip(min=0).sum(axis=-1))
