"""The best of M + 1 draws (Figure 4), and the Gibbs distribution beside it (Theorem 4)."""

from __future__ import annotations

import numpy as np

from cogeo_core.thermodynamics import GibbsGap, Lottery, Satisficing
from cogeo_core.world import Floats

from ..base import Figure, axis, chart
from .parts import CHOSEN, OTHER, PRIOR, THIRD, bars, chance_axis, dots, line, rule, sets

_ACROSS = axis("further draws, M", rangemode="tozero")


def best_chart(values: Floats, best: Floats, gibbs: Lottery) -> Figure:
    data = [
        bars("One draw", gibbs.prior, PRIOR, values),
        bars("Best of M + 1", best, CHOSEN, values),
        dots("Gibbs at β = M + 1", values, gibbs.probabilities, OTHER, "diamond"),
    ]
    across = axis("number on the ball", dtick=1, showgrid=False)
    return chart(data, across, chance_axis(range=[0, 1.03]), showlegend=True)


def returns_chart(returns: Satisficing, draws: int, published: int | None, key: str) -> Figure:
    each = np.arange(len(returns.net))
    data = [
        line("Expected best", each, returns.expected, THIRD) | sets(key, each),
        line("Less the cost", each, returns.net, CHOSEN) | sets(key, each),
        dots(f"Best M: {returns.best}", returns.best, returns.net[returns.best], OTHER, "star"),
        dots("", draws, returns.expected[draws], THIRD),
        dots("", draws, returns.net[draws], CHOSEN),
    ]
    shapes = [rule(x=published, text=f"the paper’s {published}")] if published else []
    span = [returns.expected[0] - 0.5, returns.expected[-1] + 0.3]
    up = axis("utility", range=span, hoverformat=".4f")
    return chart(data, _ACROSS, up, showlegend=True, shapes=shapes)


def gap_chart(closing: GibbsGap, draws: int, key: str) -> Figure:
    each = np.arange(len(closing.gap))
    data = [
        line("Exponential bound", each, closing.bound, PRIOR, "dash"),
        line("Largest difference", each, closing.gap, OTHER) | sets(key, each),
        dots("", draws, closing.gap[draws], OTHER),
    ]
    up = axis("difference in probability", type="log", hoverformat=".3~g", exponentformat="power")
    return chart(data, _ACROSS, up | {"minorloglabels": "complete", "nticks": 6}, showlegend=True)
