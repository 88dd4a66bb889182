"""Thumbnails for the gallery, as SVG data URLs: a page of them needs no Plotly."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote

import numpy as np

from cogeo_core.drawing.colours import MESH, MUTED, SERIES, class_colours
from cogeo_core.drawing.maps import StateMap
from cogeo_core.drawing.mesh import mesh_lines, unit_points
from cogeo_core.drawing.quantities import QUANTITIES, Quantity
from cogeo_core.embedding import Shape
from cogeo_core.world import Floats, World

from .atlases import atlas_size, tiles
from .overlay import cell_shapes, image, overlay, shifted

_TURN, _TILT = 0.4, 0.45  # radians: a shape is seen from a little to one side, and from above


def _image(box: str, parts: Iterable[str]) -> str:
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='{box}'>{''.join(parts)}</svg>"
    return "data:image/svg+xml," + quote(svg, safe=" '=/:,()<>")


def _line(points: Floats, colour: str, width: float) -> str:
    places = " ".join(f"{x:.3f},{y:.3f}" for x, y in points)
    return f"<polyline points='{places}' fill='none' stroke='{colour}' stroke-width='{width}'/>"


def cells(world: World, values: Floats, quantity: Quantity, goals: Sequence[int] = ()) -> str:
    """A map of `values` [state]."""
    shown = StateMap(world, values, quantity, goals)
    return image(overlay(shown, filled=True), shown.diagram.width, shown.diagram.height)


def outline(world: World, colours: Mapping[int, str] | None = None) -> str:
    """A world's states, walls, terrain and edges, with some states filled in these colours."""
    blank = StateMap(world, np.full(world.size, np.nan), QUANTITIES["steps"], names=True)
    drawn, states = blank.diagram, np.arange(world.size)
    marked = [cell_shapes(drawn, states == s, colour) for s, colour in (colours or {}).items()]
    return image("".join(marked) + overlay(blank, filled=True), drawn.width, drawn.height)


def atlas(world: World, values: Floats, quantity: Quantity) -> str:
    """A map of `values` [start, goal] for each goal."""
    maps = (
        shifted(overlay(shown, filled=True), *at) for shown, at in tiles(world, values, quantity)
    )
    return image("".join(maps), *atlas_size(world))


def sheet(world: World, shape: Shape) -> str:
    """A 3D shape's mesh and states, with the far ones fainter."""
    x, y, z = unit_points(shape.points).T
    across, away = x * np.cos(_TURN) + y * np.sin(_TURN), y * np.cos(_TURN) - x * np.sin(_TURN)
    places = np.column_stack([across, -z * np.cos(_TILT) - away * np.sin(_TILT)])
    states, colours = mesh_lines(world), class_colours(world)
    runs = np.split(states, np.flatnonzero(states < 0))
    parts = [_line(places[run[run >= 0]], MESH, 0.008) for run in runs]
    for state in sorted(world.states, key=lambda state: -away[state]):
        look = f"fill='{colours[state]}' opacity='{0.7 - 0.35 * away[state]:.2f}'"
        centre = f"cx='{places[state, 0]:.3f}' cy='{places[state, 1]:.3f}'"
        parts.append(f"<circle {centre} r='.04' {look}/>")
    (left, top), (width, height) = np.nanmin(places, 0) - 0.05, np.ptp(places[world.free], 0) + 0.1
    return _image(f"{left:.2f} {top:.2f} {width:.2f} {height:.2f}", parts)


def curves(lines: Sequence[Floats]) -> str:
    """Lines of [point, 2], on shared axes."""
    points = np.concatenate(lines)
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    parts = [_line(np.array([[-0.03, -1], [-0.03, 0.03], [1.3, 0.03]]), MUTED, 0.008)]
    for line, colour in zip(lines, SERIES, strict=False):
        parts.append(_line((line - low) / extent * [1.3, -1], colour, 0.025))
    return _image("-.05 -1.05 1.4 1.1", parts)
