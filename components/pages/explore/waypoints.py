"""The gap of every single waypoint, beside the states on shortest paths."""

from __future__ import annotations

import numpy as np
from dash import html

from cogeo_core.drawing.quantities import Quantity
from cogeo_core.routes import gap_ceiling, value_geodesics, waypoint_gaps

from ... import compute
from ...figures.maps import grid_map
from ...ui.cards import graph, reading
from ...ui.updates import Children, Plot, Updates
from ...view import View, keys
from ...view.places import moves_from
from ...wording import counted, label, named, saving
from .options import LABELS

GAP = Quantity("Gap", "gap: below 0 is a shortcut", "balance", signed=True, share=True, cap=1)
GEODESIC = Quantity("Moves from the start", "moves from the start", "tempo")


def waypoints(view: View) -> Updates:
    world, start, goal = view.world, view.start, view.goal
    gaps = waypoint_gaps(compute.space(world, view.agent), start, goal)
    geodesic = value_geodesics(world, start, goal)
    moves = np.full(world.size, np.nan)
    moves[geodesic] = moves_from(world, start)[geodesic]
    within = gaps < gap_ceiling(view[keys.EPSILON])
    summary = f"{counted(within.sum(), 'waypoint')} within ε. Click one to go by it."
    if within.any():
        best = int(np.nanargmin(gaps.round(9)))
        summary = f"The best is {named(world, best)}: {saving(gaps[best])}. {summary}"
    frames = [
        html.Div([html.H3(title), graph(name, title, "map"), reading(f"{name}-reading")])
        for name, title in (
            ("gap-map", "The gap by way of each state"),
            ("geodesic-map", "Value geodesics: every shortest path"),
        )
    ]
    labels = view[LABELS]
    return [
        Children(
            "closer-title", f"Every waypoint from {label(world, start)} to {label(world, goal)}"
        ),
        Children("closer", html.Div(frames, className="small-maps")),
        Plot("gap-map", grid_map(world, gaps, GAP, goal=goal, labels=labels, click="via")),
        Children("gap-map-reading", summary),
        Plot(
            "geodesic-map", grid_map(world, moves, GEODESIC, goal=goal, labels=labels, click="via")
        ),
        Children("geodesic-map-reading", _on_the_way(len(geodesic), int(within[geodesic].sum()))),
    ]


def _on_the_way(states: int, within: int) -> str:
    """`states` counts all those on a shortest path, its two ends included."""
    if states > 2:
        return (
            f"With free information, {counted(states - 2, 'waypoint')} would cost nothing extra; "
            f"{within} of them {'is' if within == 1 else 'are'} within ε here."
        )
    return (
        "The goal cannot be reached from the start.",
        "The start is the goal.",
        "The start is next to the goal, so no state lies between them.",
    )[states]
