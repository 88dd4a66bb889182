"""A `StateMap` on a Matplotlib axes, layer by layer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps, rcParams
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, Normalize

from ..drawing import arrows, labels
from ..drawing.colours import GOAL, INK, MUD, MUTED, SERIES, WALL, is_dark_colour
from ..drawing.edges import NODE_RADIUS, Edges
from ..drawing.maps import Mark, StateMap
from ..world import Floats, GridWorld, Mask
from .artists import backing, colour_bar, colour_map, label, lines, paper, polygons

_TERRAIN = {-1: ("----", SERIES[5]), 1: ("..", MUD), 2: ("....", MUD), 3: ("......", MUD)}
_RIM = 0.06  # room for the outline of a cell at the edge
_BLANK = (0.5, 0.53, 0.6, 0.15)


def draw_map(
    ax: Axes,
    shown: StateMap,
    marks: Sequence[Mark] = (),
    cmap: str | Colormap | None = None,
    colorbar: bool = True,
) -> Axes:
    drawn, free = shown.diagram, shown.world.free
    scale = colour_map(shown.quantity) if cmap is None else colormaps.get_cmap(cmap)
    rim = {
        "edgecolors": MUTED if drawn.edges else paper(ax),
        "linewidths": min(0.5, 6 / drawn.side),
    }

    def fill(states: Any, colour: Any, **look: Any) -> Any:
        return polygons(ax, drawn.centres[states][:, None] + drawn.outline, colour, **rim | look)

    if drawn.edges:
        for mark in (mark for mark in marks if mark.line and len(mark.states) > 1):
            band = drawn.centres[list(mark.states)][None]
            lines(ax, band, NODE_RADIUS, mark.colour, alpha=0.45, gid="route")
        _edges(ax, drawn.edges, drawn.side)
    coloured = fill(free, None, gid="states")
    coloured.set(array=np.ma.masked_invalid(shown.values[free]), norm=Normalize(*shown.range))
    coloured.set_cmap(scale.with_extremes(bad=_BLANK))
    for level, (hatch, colour) in _TERRAIN.items():
        fill(drawn.terrain == level, "none", hatch=hatch, edgecolors=colour, linewidths=0)
    fill(shown.hatched, "none", hatch="//////", edgecolors=MUTED, linewidths=0)
    # In grey, a wall would pass for a high value without its hatching.
    fill(drawn.walls, WALL, hatch="xxxx", edgecolors=MUTED, linewidths=0, gid="walls")
    fill(shown.is_goal, GOAL, edgecolors=INK, linewidths=0.6 + 0.6 * bool(drawn.edges), gid="goal")
    polygons(ax, shown.stars, INK)
    doors, pointers = drawn.doors
    for colour, edge in (("white", 0.05), (INK, 0)):
        lines(ax, drawn.thin_walls, 0.09 + edge, colour)
        lines(ax, doors, 0.03 + edge, colour)
        polygons(ax, pointers, colour, edgecolors=colour, linewidths=20 * edge)

    dark = is_dark_colour(scale(shown.levels)[:, :3]) & np.isfinite(shown.levels) & ~shown.is_goal
    if shown.policy is not None and drawn.edges:
        _edge_arrows(ax, drawn.edges, shown.policy, shown.choosing, drawn.side)
    elif shown.policy is not None and shown.has_fans():
        for colour, cells in ((INK, ~dark), ("white", dark)):
            _fans(ax, shown, shown.policy, shown.choosing & cells, colour)
    _texts(ax, shown, dark)
    (_rings if drawn.edges else _badges)(ax, shown, marks)
    ax.set(xlim=(-_RIM, drawn.width + _RIM), ylim=(drawn.height + _RIM, -_RIM), aspect="equal")
    ax.set_axis_off()
    if colorbar:
        colour_bar(ax, coloured, shown.quantity)
    return ax


def _along(curves: Floats) -> Floats:
    """[curve, point, 2]: points on quadratic Bézier curves."""
    t = np.linspace(0, 1, 11)
    return np.asarray(np.column_stack([(1 - t) ** 2, 2 * t * (1 - t), t**2]) @ curves)


def _edges(ax: Axes, edges: Edges, side: int) -> None:
    curves, (width, opacity) = edges.trimmed(), arrows.edge_look(edges, side)
    lines(ax, _along(curves[edges.jumps]), width, MUTED, alpha=0.4, linestyles=(0, (4, 5)))
    lines(ax, _along(curves[edges.distinct & ~edges.jumps]), width, MUTED, alpha=opacity)
    polygons(ax, arrows.one_way_heads(edges), MUTED, alpha=opacity)


def _edge_arrows(ax: Axes, edges: Edges, policy: Floats, states: Mask, side: int) -> None:
    found, ink = arrows.along_edges(edges, policy, states, side), rcParams["text.color"]
    for bold in (False, True):
        alike, alpha = (found.shares >= arrows.LIKELY) == bold, 1 if bold else arrows.FAINT
        lines(ax, _along(found.shafts[alike]), found.widths[alike], ink, alpha=alpha, gid="arrows")
        polygons(ax, found.heads[alike], ink, alpha=alpha)


def _fans(ax: Axes, shown: StateMap, policy: Floats, cells: Mask, colour: str) -> None:
    drawn = shown.diagram
    assert isinstance(drawn.world, GridWorld)
    found = arrows.fans(drawn, policy, cells, shown.texts is not None, drawn.side)
    for bold in (False, True):
        cell, move = np.nonzero((found.bold == bold) & (found.lengths >= arrows.SHORTEST))
        shafts = arrows.directions(drawn.world)[move] * found.lengths[cell, move, None]
        tails, tips = found.tails[cell], found.tails[cell] + shafts
        left, right = tips + arrows.barbs(shafts, bold).transpose(1, 0, 2)
        strokes, weight = np.stack([tails, tips, left, tips, right], 1), 1 if bold else arrows.FAINT
        lines(ax, strokes, weight * found.width, colour, alpha=weight, gid="arrows")


def _texts(ax: Axes, shown: StateMap, dark: Mask) -> None:
    drawn = shown.diagram
    if shown.texts is not None:
        places, size = shown.text_places()
        for state in np.flatnonzero(shown.reached).tolist():
            label(ax, places[state], shown.texts[state], size, "white" if dark[state] else INK)
    if shown.names:
        size = labels.name_size(drawn)
        places, ink = labels.name_places(drawn, size), rcParams["text.color"]
        for state in np.flatnonzero(np.isfinite(places[:, 0])).tolist():
            name = labels.shortened(shown.world.name(state))
            label(ax, places[state], name, size, ink, bbox=backing(paper(ax)))


def _rings(ax: Axes, shown: StateMap, marks: Sequence[Mark]) -> None:
    """A ring round each marked node, which leaves its text clear, and its name if it has none."""
    drawn, ink = shown.diagram, rcParams["text.color"]
    size = labels.name_size(drawn)
    named = np.isfinite(labels.name_places(drawn, size)[:, 0]) & shown.names
    ring = np.vstack([drawn.outline, drawn.outline[:1]]) * (1 + 0.04 / NODE_RADIUS)
    for mark in (mark for mark in marks if not mark.line):
        for state in mark.states:
            colour, name = ink if mark.colour == "#fff" else mark.colour, shown.world.name(state)
            lines(ax, (drawn.centres[state] + ring)[None], max(0.05, drawn.side / 250), colour)
            if not named[state] and (shown.texts is None or shown.texts[state] != name):
                height = max(drawn.side / 30, 0.24)
                above = drawn.centres[state] - [0, NODE_RADIUS + 0.1 + 0.6 * height]
                look = {"bbox": backing(paper(ax)), "weight": "bold"}
                label(ax, above, labels.shortened(name), height, ink, **look)


def _badges(ax: Axes, shown: StateMap, marks: Sequence[Mark]) -> None:
    drawn, size = shown.diagram, max(shown.diagram.side / 30, 0.3)
    for mark in sorted(marks, key=lambda mark: not mark.line):
        places = drawn.mark_places[list(mark.states)]
        if mark.line and len(places) > 1:
            lines(ax, places[None], 0.5 * size, "white", alpha=0.9)
            lines(ax, places[None], 0.28 * size, mark.colour, gid="route")
            last = np.stack([places[-2], places[-2], places[-1]])[None]
            head = arrows.arrowheads(last, min(1.1 * size, NODE_RADIUS + 0.2 * size))
            polygons(ax, head, mark.colour, edgecolors="white", linewidths=0.4)
            continue
        for state, place in zip(mark.states, places, strict=True):
            text = labels.shortened(shown.world.name(state))
            style = "circle,pad=0.15" if len(text) < 3 else "round,pad=0.2"
            # In grey, ink would not show on the route's colour.
            rim = INK if mark.colour == "#fff" else mark.colour
            box = {"boxstyle": style, "facecolor": "white", "edgecolor": rim, "linewidth": 0.8}
            label(ax, place, text, size, INK, bbox=box, weight="bold")
