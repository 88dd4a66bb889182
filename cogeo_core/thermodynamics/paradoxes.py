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
# [choice, gamble, prize]: the safe gamble and the risky one, over nothing, 1 and the large prize.
ALLAIS_CHANCES = (((0, 1, 0), (0.01, 0.89, 0.1)), ((0.89, 0.11, 0), (0.9, 0, 0.1)))


@dataclass(frozen=True, eq=False)
class Ellsberg:
    """The values of bets that pay 1, on a known urn and an unknown one.

    Attributes
    ----------
    known : float
        The value of either bet on an urn that is known to be half red.
    red, black : Lottery
        The bets on the unknown urn. An outcome is a number of red balls, and its utility is the
        chance of winning.
    """

    known: float
    red: Lottery
    black: Lottery


@dataclass(frozen=True, eq=False)
class Allais:
    """Allais's two choices, each between a safe gamble and a risky one.

    Attributes
    ----------
    choices : tuple of (Lottery, Lottery)
        For each choice, the safe gamble and the risky one.
    leanings : tuple of int
        For each choice, the preference: −1 safe, 0 indifferent, 1 risky.
    threshold : float
        The β at which both preferences change sign.
    reversal : bool
        Whether the two preferences are opposite.
    """

    choices: tuple[tuple[Lottery, Lottery], ...]
    leanings: tuple[int, ...]
    threshold: float

    @property
    def reversal(self) -> bool:
        return self.leanings[0] * self.leanings[1] < 0


def ellsberg(beta: float, balls: int = 100, mix: str = "any") -> Ellsberg:
    """Value bets on an urn of unknown composition, for an agent sensitive to ambiguity.

    `beta` acts on the composition alone: the draw itself is valued at its expectation.

    Parameters
    ----------
    beta : float
        Negative for ambiguity aversion, and positive for ambiguity seeking.
    balls : int
        Up to 10,000.
    mix : {"any", "coin", "pure"}
        The prior over the number of red balls: uniform, binomial, or all of one colour.

    Returns
    -------
    Ellsberg

    Examples
    --------
    >>> urn = ellsberg(beta=-3)
    >>> urn.known, round(urn.red.certainty_equivalent, 2)
    (0.5, 0.38)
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
    partition sums. So both preferences change at the same β, and no single β reverses them.

    Parameters
    ----------
    first_beta, second_beta : float
        Negative for risk aversion.
    prize : float
        The large prize, from 1.2 to 100.

    Returns
    -------
    Allais

    Examples
    --------
    >>> result = allais(first_beta=-4, second_beta=-0.5)
    >>> result.leanings, result.reversal, round(result.threshold, 2)
    ((-1, 1), True, -2.4)
    """
    from scipy.optimize import brentq  # slow to import, and needed only here

    betas = (
        inputs.temperature("first_beta", first_beta),
        inputs.temperature("second_beta", second_beta),
    )
    prizes = (0, 1, checks.number("prize", prize, 1.2, 100))
    choices = tuple(
        (lottery(safe, prizes, beta), lottery(risky, prizes, beta))
        for (safe, risky), beta in zip(ALLAIS_CHANCES, betas, strict=True)
    )
    leanings = tuple(
        int(np.sign(risky.certainty_equivalent - safe.certainty_equivalent))
        for safe, risky in choices
    )

    def advantage(beta: float) -> float:
        """The risky gamble's partition sum less the safe one's, over β."""
        return (0.1 * math.expm1(beta * prize) - 0.11 * math.expm1(beta)) / beta

    return Allais(choices, leanings, brentq(advantage, -10, -1e-6))
