"""Marks on states, which the browser lays over every map and embedding.

They are sent apart from the figures, so a new start or route resends neither maps nor geometry.
On a map a mark is a layout shape, since only shapes lie above the arrows. On an embedding it is a
scatter trace of lines or of labelled dots, which assets/graphs/shape-overlay.js draws on top.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from cogeo_core.world import GridWorld

from .base import Figure
from .maps import MARGIN, ROOM_FOR_LABELS, ROOM_FOR_VALUES
from .palette import GOAL, INK, ROUTE

Mark = dict[str, Any]

# Plotly clips a shape that is placed on the axes themselves.
_UNCLIPPED = {"xref": "x domain", "yref": "y domain"}


def ends(start: int, goal: int, world: GridWorld) -> list[Mark]:
    # A small cell is easily missed, or hidden by a neighbour's badge.
    small = max(world.rows, world.cols) > ROOM_FOR_LABELS
    return [
        *cell(start, world, "#fff"),
        *[{"shape": _oval(goal, world, GOAL, 5, 5)}] * small,
        dots([start], ["start"], "#fff", "middle left"),
        dots([goal], ["goal"], GOAL, "middle right"),
    ]


def route(states: Sequence[int], world: GridWorld) -> list[Mark]:
    interim = states[1:-1]
    legs = [(*_anchor(a, world), *_anchor(b, world)) for a, b in pairwise(states)]
    path = "".join("M{},{}L{},{}".format(*leg) for leg in legs)
    line: dict[str, Any] = _UNCLIPPED | {"type": "path", "path": path}
    return [
        {"shape": line | {"line": {"color": "#fff", "width": 5.5}, "opacity": 0.9}},
        {"shape": line | {"line": {"color": ROUTE, "width": 3}}},
        {"shape": _oval(states[-1], world, ROUTE, 4, 4)},
        *(mark for state in interim for mark in cell(state, world, ROUTE)),
        {"states": states, "trace": {"mode": "lines", "line": {"color": ROUTE, "width": 5}}},
        dots(interim, list(map(str, interim)), ROUTE),
    ]


def pinned_start(
    figure: Figure, start: int, world: GridWorld, click: Literal[False] | None = False
) -> Figure:
    """A map that shows this start, in place of the page's marks. `click` is as in `grid_map`."""
    figure["layout"]["shapes"] = [mark["shape"] for mark in cell(start, world, "#fff")]
    figure["layout"]["meta"] |= {"marks": False, "click": click}
    return figure


def cell(state: int, world: GridWorld, colour: str) -> list[Mark]:
    """On maps: a badge with the state's number."""
    badge = _oval(state, world, colour, max(9.5, 2 + 3.6 * len(str(state))), 9.5)
    label = {"text": str(state), "font": {"size": 11, "color": INK, "weight": 700}}
    return [{"shape": badge | {"label": label}}]


def _oval(state: int, world: GridWorld, colour: str, across: float, down: float) -> Mark:
    """A shape with these radii in pixels, nudged inwards if it would overhang the figure."""
    x, y = _anchor(state, world)
    nudge = max(0, across - MARGIN["r"] - 1) * ((x < 0.025) - (x > 0.975))
    size = {"xsizemode": "pixel", "ysizemode": "pixel", "xanchor": x, "yanchor": y}
    oval = {"type": "circle", "x0": nudge - across, "x1": nudge + across, "y0": -down, "y1": down}
    return _UNCLIPPED | oval | size | {"fillcolor": colour, "line": {"color": INK, "width": 1}}


def dots(
    states: Sequence[int], labels: Sequence[str], colour: str, side: str = "top center"
) -> Mark:
    """On embeddings: a labelled dot for each state."""
    marker = {"size": 8, "color": colour, "opacity": 1, "line": {"color": INK, "width": 2}}
    trace = {"mode": "markers+text", "marker": marker, "text": labels, "textposition": side}
    return {"states": states, "trace": trace}


def _anchor(state: int, world: GridWorld) -> tuple[float, float]:
    """Where a mark goes, in shares of the map. In a large cell it keeps clear of the arrows."""
    inset = 0.2 if max(world.rows, world.cols) <= ROOM_FOR_VALUES else 0.5
    row, col = divmod(state, world.cols)
    return round((col + inset) / world.cols, 5), round(1 - (row + inset) / world.rows, 5)
