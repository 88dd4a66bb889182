"""Marks on states, which the browser lays over every map and embedding.

They are sent apart from the figures, so a new start or route resends neither maps nor geometry.
A map's mark has `places` (assets/graphs/map-overlay.js). An embedding's has a scatter `trace` of
lines or of labelled dots (assets/graphs/shape-overlay.js).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from cogeo_core.drawing import labels
from cogeo_core.drawing.colours import GOAL, INK, ROUTE
from cogeo_core.drawing.diagram import diagram
from cogeo_core.world import World

from .base import Figure, listed, literal
from .maps import ROOM_FOR_LABELS

Mark = dict[str, Any]


def ends(start: int, goal: int, world: World) -> list[Mark]:
    # A small cell is easily missed, or hidden by a neighbour's badge.
    small = diagram(world).side > ROOM_FOR_LABELS
    return [
        *cell(start, world, "#fff"),
        *[_on_maps("dot", [goal], world, GOAL)] * small,
        dots([start], ["start"], "#fff", "middle left"),
        dots([goal], ["goal"], GOAL, "middle right"),
    ]


def route(states: Sequence[int], world: World) -> list[Mark]:
    interim = states[1:-1]
    return [
        _on_maps("line", states, world, ROUTE),
        *(mark for state in interim for mark in cell(state, world, ROUTE)),
        {"states": states, "trace": {"mode": "lines", "line": {"color": ROUTE, "width": 5}}},
        dots(interim, [world.name(state) for state in interim], ROUTE),
    ]


def pinned_start(
    figure: Figure, start: int, world: World, click: Literal[False] | None = False
) -> Figure:
    """A map that shows this start, in place of the page's marks. `click` is as in `grid_map`."""
    own = cell(start, world, "#fff")
    figure["layout"]["meta"] |= {"marks": False, "click": click, "pinned": own}
    return figure


def cell(state: int, world: World, colour: str) -> list[Mark]:
    """On maps: a badge with a cell's number, or a ring round a node."""
    return [_on_maps("state", [state], world, colour)]


def _on_maps(kind: str, states: Sequence[int], world: World, colour: str) -> Mark:
    places = listed(diagram(world).mark_places[list(states)] - 0.5, 3)
    return {"kind": kind, "states": states, "places": places, "colour": colour}


def dots(
    states: Sequence[int], names: Sequence[str], colour: str, side: str = "top center"
) -> Mark:
    """On embeddings: a labelled dot for each state."""
    marker = {"size": 8, "color": colour, "opacity": 1, "line": {"color": INK, "width": 2}}
    texts = [literal(labels.shortened(name)) for name in names]
    trace = {"mode": "markers+text", "marker": marker, "text": texts, "textposition": side}
    return {"states": states, "trace": trace}
