"""The prior over the moves, as β varies."""

from __future__ import annotations

import numpy as np

from cogeo_core.drawing.colours import GRID, ROUTE, SERIES
from cogeo_core.drawing.labels import shortened
from cogeo_core.tradeoff import Curve
from cogeo_core.world import COMPASS, World

from .base import Figure, Trace, axis, chart, literal
from .curves import SETS_BETA, branches, jump_lines

ARROWS = dict(zip(COMPASS, "↑↗→↘↓↙←↖", strict=True))


def action_label(name: str) -> str:
    """An action's name, after its arrow if it is a compass point."""
    return f"{ARROWS[name]} {name}" if name in ARROWS else name


def prior_figure(world: World, curve: Curve) -> Figure:
    """A line for each move, or for each set of moves that the goal's symmetry keeps equal."""
    chances = np.nan_to_num(curve.priors.T)
    twins = np.abs(chances[:, None] - chances).max(axis=2, initial=0) < 1e-4
    traces: list[Trace] = []
    distinct = np.unique(twins.argmax(axis=1))
    # The legend has room for as many as there are colours: those that are ever likeliest.
    named = distinct[np.argsort(-chances[distinct].max(axis=1, initial=0))[: len(SERIES)]]
    colours = iter(SERIES)
    for action in distinct:
        moves = [world.actions[twin] for twin in np.flatnonzero(twins[action])]
        name = ", ".join(moves)
        if set(moves) <= set(ARROWS):
            name = " ".join(ARROWS[move] for move in moves) + " " + name
        name, colour = literal(shortened(name, 40)), next(colours) if action in named else GRID
        chance = curve.priors[:, action]
        line = {
            "name": name,
            "showlegend": bool(action in named),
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
