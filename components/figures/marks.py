"""Marks on states, which the browser lays over every map and embedding.

They are sent apart from the figures, so a new start or route resends neither maps nor geometry.
On a map a mark is a layout shape: a badge on a cell, or a ring round a node. On an embedding it is
a scatter trace of lines or of labelled dots, which assets/graphs/shape-overlay.js draws on top.
A map's mark may also have a `print`: the fields of the `drawing.maps.Mark` that an export draws.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from cogeo_core.drawing import labels
from cogeo_core.drawing.colours import GOAL, INK, ROUTE
from cogeo_core.drawing.diagram import diagram
from cogeo_core.drawing.edges import NODE_RADIUS
from cogeo_core.world import World

from .base import Figure, literal
from .maps import MARGIN, ROOM_FOR_LABELS

Mark = dict[str, Any]

# Plotly clips a shape that is placed on the axes themselves.
_UNCLIPPED = {"xref": "x domain", "yref": "y domain"}


def ends(start: int, goal: int, world: World) -> list[Mark]:
    # A small cell is easily missed, or hidden by a neighbour's badge.
    small = diagram(world).side > ROOM_FOR_LABELS
    return [
        *cell(start, world, "#fff"),
        *[{"shape": _oval(goal, world, GOAL, 5, 5)}] * small,
        dots([start], ["start"], "#fff", "middle left"),
        dots([goal], ["goal"], GOAL, "middle right"),
    ]


def route(states: Sequence[int], world: World) -> list[Mark]:
    interim, printed = states[1:-1], {"states": states, "colour": ROUTE, "line": True}
    legs = [(*_anchor(a, world), *_anchor(b, world)) for a, b in pairwise(states)]
    path = "".join("M{},{}L{},{}".format(*leg) for leg in legs)
    line: dict[str, Any] = _UNCLIPPED | {"type": "path", "path": path}
    if diagram(world).edges:  # a band under the nodes and arrows, so that it hides neither
        band = {"line": {"color": ROUTE, "width": 9}, "opacity": 0.7, "layer": "below"}
        lines = [{"shape": line | band, "print": printed}]
    else:
        lines = [
            {"shape": line | {"line": {"color": "#fff", "width": 5.5}, "opacity": 0.9}},
            {"shape": line | {"line": {"color": ROUTE, "width": 3}}, "print": printed},
            {"shape": _oval(states[-1], world, ROUTE, 4, 4)},
        ]
    return [
        *lines,
        *(mark for state in interim for mark in cell(state, world, ROUTE)),
        {"states": states, "trace": {"mode": "lines", "line": {"color": ROUTE, "width": 5}}},
        dots(interim, [world.name(state) for state in interim], ROUTE),
    ]


def pinned_start(
    figure: Figure, start: int, world: World, click: Literal[False] | None = False
) -> Figure:
    """A map that shows this start, in place of the page's marks. `click` is as in `grid_map`."""
    own = cell(start, world, "#fff")
    figure["layout"]["shapes"] = [mark["shape"] for mark in own]
    figure["layout"]["meta"] |= {"marks": False, "click": click, "pinned": own[0]["print"]}
    return figure


def cell(state: int, world: World, colour: str) -> list[Mark]:
    """On maps: a badge with a cell's number, or a ring round a node, which the page then names."""
    printed = {"states": [state], "colour": colour}
    if diagram(world).edges:
        inner, outer = _ring(state, world, colour, 3), _ring(state, world, INK, 5)
        return [{"shape": outer, "print": printed}, {"shape": inner}]
    badge = _oval(state, world, colour, max(9.5, 2 + 3.6 * len(str(state))), 9.5)
    label = {"text": str(state), "font": {"size": 11, "color": INK, "weight": 700}}
    return [{"shape": badge | {"label": label}, "print": printed}]


def _ring(state: int, world: World, colour: str, width: float) -> Mark:
    drawn, (x, y) = diagram(world), _anchor(state, world)
    radius = NODE_RADIUS + drawn.side / 110  # about 2.5 pixels more
    across, down = radius / drawn.width, radius / drawn.height
    box = {"x0": x - across, "x1": x + across, "y0": y - down, "y1": y + down}
    return _UNCLIPPED | box | {"type": "circle", "line": {"color": colour, "width": width}}


def _oval(state: int, world: World, colour: str, across: float, down: float) -> Mark:
    """A shape with these radii in pixels, nudged inwards if it would overhang the figure."""
    x, y = _anchor(state, world)
    nudge = max(0, across - MARGIN["r"] - 1) * ((x < 0.025) - (x > 0.975))
    size = {"xsizemode": "pixel", "ysizemode": "pixel", "xanchor": x, "yanchor": y}
    oval = {"type": "circle", "x0": nudge - across, "x1": nudge + across, "y0": -down, "y1": down}
    return _UNCLIPPED | oval | size | {"fillcolor": colour, "line": {"color": INK, "width": 1}}


def dots(
    states: Sequence[int], names: Sequence[str], colour: str, side: str = "top center"
) -> Mark:
    """On embeddings: a labelled dot for each state."""
    marker = {"size": 8, "color": colour, "opacity": 1, "line": {"color": INK, "width": 2}}
    texts = [literal(labels.shortened(name)) for name in names]
    trace = {"mode": "markers+text", "marker": marker, "text": texts, "textposition": side}
    return {"states": states, "trace": trace}


def _anchor(state: int, world: World) -> tuple[float, float]:
    """Where a mark goes, in shares of the map."""
    drawn = diagram(world)
    x, y = drawn.mark_places[state].tolist()
    return round(x / drawn.width, 5), round(1 - y / drawn.height, 5)
