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
        bars("One draw", gibbs.prior, PRIOR, values) | {"opacity": 0.45},
        bars("Best of M + 1", best, CHOSEN, values) | {"width": 0.45},
        dots("Gibbs at β = M + 1", values, gibbs.probabilities, OTHER, "diamond"),
    ]
    across = axis("number on the ball", dtick=1, showgrid=False)
    top = 1.05 * max(0.4, best.max(), gibbs.probabilities.max())
    return chart(data, across, chance_axis(range=[0, top]), showlegend=True, barmode="overlay")


def returns_chart(returns: Satisficing, draws: int, published: int | None, key: str) -> Figure:
    each = np.arange(len(returns.net))
    data = [
        line("Expected best", each, returns.expected, THIRD) | sets(key, each),
        line("Less the cost", each, returns.net, CHOSEN) | sets(key, each),
        dots("", draws, returns.expected[draws], THIRD),
        dots("", draws, returns.net[draws], CHOSEN) | {"cliponaxis": True},
    ]
    if (best := returns.best) < each[-1]:  # at the end of the range, drawing still pays
        data.insert(2, dots(f"Best M: {best}", best, returns.net[best], OTHER, "star"))
    shapes = [rule(x=published, text=f"the paper’s {published}")] if published else []
    span = [returns.expected[0] - 0.5, returns.expected[-1] + 0.3]
    up = axis("utility", range=span, hoverformat=".4f")
    across = _ACROSS | {
        "range": [0, min(each[-1].item(), max(130, 1.1 * draws, 1.5 * returns.best))]
    }
    return chart(data, across, up, showlegend=True, shapes=shapes)


def gap_chart(closing: GibbsGap, draws: int, key: str) -> Figure:
    each = np.arange(len(closing.gap))
    data = [
        line("Exponential bound", each, closing.bound, PRIOR, "dash"),
        line("Largest difference", each, closing.gap, OTHER) | sets(key, each),
        dots("", draws, closing.gap[draws], OTHER) | {"cliponaxis": True},
    ]
    up = axis("difference in probability", type="log", hoverformat=".3~g", exponentformat="power")
    return chart(data, _ACROSS, up | {"range": [-5, 0.2], "dtick": 1}, showlegend=True)
