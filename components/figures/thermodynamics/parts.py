"""Traces that the experiments' charts share, and an axis for β from −∞ to +∞."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cogeo_core.drawing.colours import ACCENT, MUTED, SERIES
from cogeo_core.world import Floats

from ...wording import percent, short
from ..base import Trace, axis, listed

CHOSEN, PRIOR, OTHER, THIRD = ACCENT, MUTED, SERIES[1], SERIES[2]
WASH = "rgba(91,107,224,0.16)"
BETA_TITLE = "β, nats per unit of utility"


def signed(beta: float) -> str:
    return f"{beta:zg}".replace("inf", "∞").replace("-", "−")


def brief(value: float) -> str:
    """An amount in a few characters, however large it is."""
    return short(value) if abs(value) < 1e4 else signed(float(f"{value:.2g}"))


def chance(probability: float) -> str:
    return percent(probability if probability >= 5e-5 else 0)


def plain(labels: Iterable[str]) -> list[str]:
    """Users' labels, with nothing that Plotly would read as a tag."""
    return [html.escape(label, quote=False) for label in labels]


def line(name: str, x: ArrayLike, y: ArrayLike, colour: str, dash: str = "solid") -> Trace:
    look = {"mode": "lines", "line": {"color": colour, "width": 2.5, "dash": dash}}
    return _trace("scatter", name, x, y) | look


def dots(name: str, x: ArrayLike, y: ArrayLike, colour: str, symbol: str = "circle") -> Trace:
    marker = {"color": colour, "size": 11, "symbol": symbol, "line": {"color": "#fff", "width": 1}}
    return _trace("scatter", name, x, y) | {
        "mode": "markers",
        "marker": marker,
        "cliponaxis": False,
    }


def bars(name: str, heights: ArrayLike, colour: str, x: ArrayLike | None = None) -> Trace:
    places = np.arange(np.size(heights)) if x is None else x
    return _trace("bar", name, places, heights) | {"marker": {"color": colour}}


def _trace(kind: str, name: str, x: ArrayLike, y: ArrayLike) -> Trace:
    """A trace. One with no name has no legend entry and no hover."""
    hover = {"hovertemplate": f"{name}: %{{y}}<extra></extra>"} if name else {"hoverinfo": "skip"}
    points = {"x": listed(np.atleast_1d(x)), "y": listed(np.atleast_1d(y), 14)}
    return {"type": kind, "name": name, "showlegend": bool(name)} | points | hover


def sets(key: str, values: ArrayLike) -> Trace:
    """Add this to a trace, and a click on one of its points sets `key` to that point's value."""
    return {"meta": {"sets": [key]}, "customdata": [f"{value:g}" for value in np.ravel(values)]}


def rule(*, x: float | None = None, y: float | None = None, text: str = "") -> dict[str, Any]:
    """A dotted line across a chart, at either `x` or `y`."""
    if y is None:
        place = {"x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
        label = {"textposition": "start", "textangle": 0, "xanchor": "left", "yanchor": "bottom"}
    else:
        place = {"y0": y, "y1": y, "xref": "paper", "x0": 0, "x1": 1}
        label = {"textposition": "start", "xanchor": "left"}
    look = {"line": {"color": MUTED, "width": 1, "dash": "dot"}, "label": label | {"text": text}}
    return {"type": "line"} | place | look


def named_axis(labels: Sequence[str]) -> dict[str, Any]:
    places = list(range(len(labels)))
    span = [-0.5, len(labels) - 0.5]
    return axis(tickvals=places, ticktext=plain(labels), range=span, showgrid=False, zeroline=False)


def chance_axis(title: str = "probability", **options: Any) -> dict[str, Any]:
    return axis(title, tickformat=".0%", hoverformat=".3~%", rangemode="tozero", **options)


def squash(beta: ArrayLike) -> Floats:
    """Where β lies on an axis from −1 to 1: at β / (1 + |β|)."""
    return np.asarray(np.sign(beta) * (1 - 1 / (1 + np.abs(beta))))


def _spread(count: int) -> Floats:
    places = np.arange(1, count) / count
    rising = [*(float(f"{beta:.3g}") for beta in places / (1 - places)), np.inf]
    return np.array([*(-beta for beta in reversed(rising)), 0, *rising])


CURVE_BETAS = _spread(60)  # evenly spaced on that axis


def beta_axis(title: str = BETA_TITLE) -> dict[str, Any]:
    ticks = [-np.inf, -3, -1, -0.3, 0, 0.3, 1, 3, np.inf]
    words = [signed(tick) for tick in ticks]
    return axis(title, tickvals=listed(squash(ticks)), ticktext=words, range=[-1.02, 1.02])


def beta_line(name: str, y: ArrayLike, colour: str, key: str, dash: str = "solid") -> Trace:
    """A curve over CURVE_BETAS, on which a click sets `key`."""
    hover = {"hovertemplate": f"β = %{{customdata}}<br>{name}: %{{y:.4~g}}<extra></extra>"}
    return line(name, squash(CURVE_BETAS), y, colour, dash) | sets(key, CURVE_BETAS) | hover


def likeliest(chances: Floats) -> list[int]:
    """Every outcome with the greatest chance, but for round-off."""
    return np.flatnonzero(chances >= chances.max() - 1e-9).tolist()
