"""A bounded lottery: its probabilities, potentials, worth and frontier."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from cogeo_core.thermodynamics import Lottery, LotteryCurve, Trial

from ..base import Figure, Trace, axis, chart
from .parts import (
    CHOSEN,
    OTHER,
    PRIOR,
    THIRD,
    WASH,
    bars,
    beta_axis,
    beta_line,
    chance_axis,
    dots,
    line,
    named_axis,
    rule,
    squash,
)


def probability_chart(choice: Lottery, labels: Sequence[str]) -> Figure:
    data = [
        bars("Habit (prior) p₀", choice.prior, PRIOR),
        bars("Choice p", choice.probabilities, CHOSEN),
    ]
    return chart(data, named_axis(labels), chance_axis(range=[0, 1]), showlegend=True)


def potential_chart(choice: Lottery, labels: Sequence[str]) -> Figure:
    before, after = choice.potentials
    places = np.arange(len(labels))
    drops = np.column_stack([before, after, np.full(len(labels), np.nan)]).ravel()
    data = [
        line("", places.repeat(3), drops, PRIOR, "dot"),
        dots("Before, φ₀", places, before, PRIOR),
        dots("After, φ₀ − U", places, after, CHOSEN, "diamond"),
    ]
    up = axis("potential, in utility", hoverformat=".3f", visible=choice.beta != 0)
    return chart(data, named_axis(labels), up, showlegend=True)


def worth_chart(choice: Lottery, curve: LotteryCurve, key: str) -> Figure:
    """Figure 3a. The band between the two curves is the information cost."""
    worth = beta_line("Certainty equivalent", curve.certainty_equivalent, CHOSEN, key)
    here = float(squash(choice.beta))
    data = [
        beta_line("Expected utility", curve.expected_utility, THIRD, key),
        worth | {"fill": "tonexty", "fillcolor": WASH},
        dots("", here, choice.expected_utility, THIRD),
        dots("", here, choice.certainty_equivalent, CHOSEN),
    ]
    return chart(data, beta_axis(), axis("utility"), showlegend=True, shapes=[rule(x=here)])


def frontier_chart(choice: Lottery, curve: LotteryCurve, trial: Trial | None) -> Figure:
    """Utility against information. A line of slope 1/β leads from each point to its score."""
    data = [
        line("", curve.information, curve.expected_utility, PRIOR),
        *_scored("Bounded choice", choice, choice.certainty_equivalent, CHOSEN),
        *(_scored("Yours", trial, trial.score, OTHER) if trial else []),
    ]
    low, high = curve.expected_utility.min(), curve.expected_utility.max()
    margin = 0.12 * (high - low) or 1
    up = axis("expected utility", range=[low - margin, high + margin], hoverformat=".3f")
    return chart(data, axis("information, nats", rangemode="tozero"), up, showlegend=True)


def _scored(name: str, point: Lottery | Trial, score: float, colour: str) -> list[Trace]:
    x, y = point.information, point.expected_utility
    return [line("", [0, x], [score, y], colour, "dot"), dots(name, x, y, colour)]
