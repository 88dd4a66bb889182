"""The prior over the moves, as β varies."""

from __future__ import annotations

import numpy as np

from cogeo_core.tradeoff import Curve
from cogeo_core.world import COMPASS, GridWorld

from .base import Figure, Trace, axis, chart
from .curves import SETS_BETA, branches, jump_lines
from .palette import ROUTE, SERIES

ARROWS = dict(zip(COMPASS, "↑↗→↘↓↙←↖", strict=True))


def prior_figure(world: GridWorld, curve: Curve) -> Figure:
    """A line for each move, or for each set of moves that the goal's symmetry keeps equal."""
    chances = np.nan_to_num(curve.priors.T)
    twins = np.abs(chances[:, None] - chances).max(axis=2, initial=0) < 1e-4
    traces: list[Trace] = []
    for action, colour in zip(np.unique(twins.argmax(axis=1)), SERIES, strict=False):
        moves = [world.actions[twin] for twin in np.flatnonzero(twins[action])]
        name = " ".join(ARROWS[move] for move in moves) + " " + ", ".join(moves)
        chance = curve.priors[:, action]
        line = {
            "name": name,
            "mode": "lines+markers",
            "line": {"color": colour, "width": 2},
            "marker": {"size": 4},
            "hovertemplate": f"β = %{{x:.3~r}}<br>{name}: %{{y:.1%}}<extra></extra>",
        }
        traces += [
            branches(curve, curve.betas, chance) | line | SETS_BETA,
            jump_lines(curve, curve.betas, chance, colour),
        ]
    x = axis("β, bits worth one step", type="log", dtick=1)
    y = axis("chance of each move", tickformat=".0%", rangemode="tozero")
    if not len(curve.betas):
        y["range"] = [0, 1]
    return chart(traces, x, y, showlegend=True, hovermode="closest", hoverdistance=40)


def beta_line(beta: float) -> dict[str, object]:
    """A layout shape that marks one β on `prior_figure`."""
    place = {"type": "line", "x0": beta, "x1": beta, "yref": "paper", "y0": 0, "y1": 1}
    return place | {"line": {"color": ROUTE, "width": 9}, "opacity": 0.25, "layer": "below"}
