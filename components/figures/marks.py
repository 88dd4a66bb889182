"""Marks on states, which the browser (assets/graphs.js) lays over every map and embedding.

They travel apart from the figures, so a new start or route resends neither maps nor geometry.
On a map a mark is a layout shape, since only shapes lie above the arrows; on an embedding it is
a scatter trace.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from cogeo_core.world import GridWorld

from .base import Figure
from .palette import GOAL, INK, ROUTE

Mark = dict[str, Any]


def ends(start: int, goal: int, world: GridWorld) -> list[Mark]:
    return [
        *cell(start, world, "#fff"),
        dots([start], ["start"], "#fff"),
        dots([goal], ["goal"], GOAL),
    ]


def route(states: Sequence[int], world: GridWorld) -> list[Mark]:
    interim = states[1:-1]
    legs = [(*_centre(a, world), *_centre(b, world)) for a, b in pairwise(states)]
    line = {"type": "path", "path": "".join("M{},{}L{},{}".format(*leg) for leg in legs)}
    return [
        {"shape": line | {"line": {"color": "#fff", "width": 4.5}, "opacity": 0.7}},
        {"shape": line | {"line": {"color": ROUTE, "width": 2.5}}},
        *(mark for state in interim for mark in cell(state, world, ROUTE)),
        {"states": states, "trace": {"mode": "lines", "line": {"color": ROUTE, "width": 5}}},
        dots(interim, list(map(str, interim)), ROUTE),
    ]


def pinned_start(figure: Figure, start: int, world: GridWorld) -> Figure:
    """A map that shows this start, in place of the marks that all views share."""
    figure["layout"]["shapes"] = [mark["shape"] for mark in cell(start, world, "#fff")]
    figure["layout"]["meta"] |= {"marks": False, "click": False}
    return figure


def cell(state: int, world: GridWorld, colour: str) -> list[Mark]:
    """On maps: a frame round one cell, with its number on a tag."""
    x, y = _centre(state, world)
    frame = {"type": "rect", "x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5}
    # Shapes are clipped to the grid, so the tag hangs from the corner that faces the middle.
    right, down = (1 if 2 * x < world.cols else -1), (1 if 2 * y < world.rows else -1)
    anchor = {"xanchor": x + right / 2, "yanchor": y + down / 2}
    reach = 3 + 3.3 * len(str(state))
    tag = {"type": "rect", "x0": -reach, "x1": reach, "y0": -6, "y1": 6}
    tag |= {"xsizemode": "pixel", "ysizemode": "pixel"}
    label = {"text": str(state), "font": {"size": 10, "color": INK, "weight": 700}}
    look = {"fillcolor": colour, "line": {"color": INK, "width": 0.75}, "label": label}
    return [
        {"shape": frame | {"line": {"color": INK, "width": 4}}},
        {"shape": frame | {"line": {"color": colour, "width": 2.5}}},
        {"shape": tag | anchor | look},
    ]


def dots(states: Sequence[int], labels: Sequence[str], colour: str) -> Mark:
    """On embeddings: a labelled dot for each state."""
    marker = {"size": 8, "color": colour, "opacity": 1, "line": {"color": INK, "width": 2}}
    trace = {"mode": "markers+text", "marker": marker, "text": labels, "textposition": "top center"}
    return {"states": states, "trace": trace}


def _centre(state: int, world: GridWorld) -> tuple[int, int]:
    return state % world.cols, state // world.cols
