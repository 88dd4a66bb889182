"""Ellsberg's and Allais's choices as bounded lotteries.

These are cogeo's own illustrations of the paper's discussion, and are not fitted to any data.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln, softmax

from .. import checks
from ..world import Floats
from . import inputs
from .lotteries import Lottery, lottery

MIXES = ("any", "coin", "pure")
# [choice, gamble, prize]: the careful gamble and the bold one, over nothing, 1 and the large prize.
ALLAIS_CHANCES = (((0, 1, 0), (0.01, 0.89, 0.1)), ((0.89, 0.11, 0), (0.9, 0, 0.1)))


@dataclass(frozen=True, eq=False)
class Ellsberg:
    """Bets that pay 1. Outcomes count the red balls, and utilities are chances of winning."""

    known: float  # the worth of either bet on an urn that is known to be half red
    red: Lottery  # the bet on red from the unknown urn
    black: Lottery


@dataclass(frozen=True, eq=False)
class Allais:
    choices: tuple[tuple[Lottery, Lottery], ...]  # each with its careful and its bold gamble
    leanings: tuple[int, ...]  # for each choice: −1 careful, 0 indifferent, 1 bold
    threshold: float  # the β at which both choices turn

    @property
    def reversal(self) -> bool:
        return self.leanings[0] * self.leanings[1] < 0


def ellsberg(beta: float, balls: int = 100, mix: str = "any") -> Ellsberg:
    """Value an urn of unknown make-up, with a belief that each bet tilts by `beta`.

    The prior `mix` is any (every count of red alike), coin (a toss for each ball) or pure (all of
    one colour). Only the make-up is doubted: the draw itself is valued at its expectation.
    """
    red = np.arange(checks.whole_number("balls", balls, 1, inputs.MAX_BALLS) + 1.0)
    black = red[::-1]
    priors: dict[str, Floats] = {
        "any": np.ones_like(red),
        "coin": softmax(-gammaln(red + 1) - gammaln(black + 1)),
        "pure": 1.0 * (red * black == 0),
    }
    prior = priors[checks.one_of("mix", mix, MIXES)]
    return Ellsberg(0.5, lottery(prior, red / balls, beta), lottery(prior, black / balls, beta))


def allais(first_beta: float, second_beta: float, prize: float = 5.0) -> Allais:
    """Allais's two choices, each at a β of its own. Utility is money, with a sure prize of 1.

    The choices differ by an outcome that both gambles share, which adds the same to both
    partition sums. So they turn at the same β, and no single β reverses them.
    """
    from scipy.optimize import brentq  # slow to import, and needed only here

    betas = (
        inputs.temperature("first_beta", first_beta),
        inputs.temperature("second_beta", second_beta),
    )
    prizes = (0, 1, checks.number("prize", prize, 1.2, 100))
    choices = tuple(
        (lottery(careful, prizes, beta), lottery(bold, prizes, beta))
        for (careful, bold), beta in zip(ALLAIS_CHANCES, betas, strict=True)
    )
    leanings = tuple(
        int(np.sign(bold.certainty_equivalent - careful.certainty_equivalent))
        for careful, bold in choices
    )

    def advantage(beta: float) -> float:
        """The bold gamble's partition sum less the careful one's, over β."""
        return (0.1 * math.expm1(beta * prize) - 0.11 * math.expm1(beta)) / beta

    return Allais(choices, leanings, brentq(advantage, -10, -1e-6))
