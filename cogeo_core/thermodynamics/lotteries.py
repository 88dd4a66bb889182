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
    """How some other distribution does in a lottery."""

    probabilities: Floats  # [outcome]
    expected_utility: float
    information: float  # KL from the prior, in nats
    information_cost: float  # that over β, in utility
    score: float  # the expected utility less that cost


@dataclass(frozen=True, eq=False)
class Lottery:
    prior: Floats  # [outcome] p₀
    utility: Floats  # [outcome] U
    beta: float
    probabilities: Floats  # [outcome] p
    certainty_equivalent: float  # V
    expected_utility: float  # under p
    information: float  # KL(p ‖ p₀), in nats
    information_cost: float  # that over β, in utility: negative when β is

    @property
    def potentials(self) -> tuple[Floats, Floats]:
        """[outcome]: φ₀ = −(1/β) ln p₀, and φ = φ₀ − U. At β = 0, the limits from above."""
        with np.errstate(all="ignore"):
            before = np.where(self.prior == 1, 0.0, -np.log(self.prior) / self.beta)
        before[self.prior == 0] = math.copysign(math.inf, self.beta)
        return before, before - self.utility

    def trial(self, weights: ArrayLike) -> Trial:
        """Score a distribution of one's own. At β = 0 any change of the prior scores −∞."""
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
    betas: Floats
    certainty_equivalent: Floats  # [beta]
    expected_utility: Floats  # [beta]
    information: Floats  # [beta]


def lottery(prior: ArrayLike, utility: ArrayLike, beta: float) -> Lottery:
    """Choose among outcomes at any `beta`, 0 and ±∞ included. `prior` is scaled to sum to 1."""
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
    """One lottery at many temperatures at once (Figure 3)."""
    weights, values = inputs.outcomes(prior, utility)
    many = inputs.temperatures("betas", betas)
    inputs.check_table("betas × outcomes", len(many) * len(values))
    value, ratios = soft_maximum(values[None], weights, many[:, None])
    chosen = weights * ratios
    return LotteryCurve(many, value, chosen @ values, _divergence(chosen, weights))


def _divergence(chances: Floats, prior: Floats) -> Floats:
    """KL as a sum of terms that are never negative, and keep their digits close to the prior."""
    change = chances - prior
    with np.errstate(all="ignore"):
        close = xlog1py(chances, change / prior) - change
    terms = np.where(np.abs(change) < prior / 2, close, kl_div(chances, prior))
    return np.asarray(terms.clip(min=0).sum(axis=-1))
