"""Thumbnails for the gallery, as SVG data URLs: a page of them needs no Plotly."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from urllib.parse import quote

import numpy as np
from plotly.colors import sample_colorscale

from cogeo_core.embedding import Shape
from cogeo_core.world import Floats, GridWorld

from .maps import value_range
from .palette import GOAL, MUTED, SERIES, class_colours, colour_scale
from .quantities import Quantity
from .shapes import MESH, mesh_lines, unit_points

_TURN, _TILT = 0.4, 0.45  # radians: a shape is seen from a little to one side, and from above


def _image(box: str, parts: Iterable[str]) -> str:
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='{box}'>{''.join(parts)}</svg>"
    return "data:image/svg+xml," + quote(svg, safe=" '=/:,()<>")


def _line(points: Floats, colour: str, width: float) -> str:
    places = " ".join(f"{x:.3f},{y:.3f}" for x, y in points)
    return f"<polyline points='{places}' fill='none' stroke='{colour}' stroke-width='{width}'/>"


def cells(values: Floats, quantity: Quantity, goals: Iterable[tuple[int, int]] = ()) -> str:
    """A heatmap of `values` [row, col], with nothing where they are not finite."""
    low, high = value_range(values, quantity)
    rows, cols = np.nonzero(np.isfinite(values))
    levels = np.clip((values[rows, cols] - low) / (high - low), 0, 1)
    scale = sample_colorscale([list(stop) for stop in colour_scale(quantity.scale)], 33)
    fills = {(r, c): scale[round(32 * at)] for r, c, at in zip(rows, cols, levels, strict=True)}
    paths: dict[str, str] = {}
    for (row, col), fill in (fills | dict.fromkeys(goals, GOAL)).items():
        paths[fill] = f"{paths.get(fill, '')}M{col} {row}h.95v.95h-.95z"
    shapes = (f"<path d='{path}' fill='{fill}'/>" for fill, path in paths.items())
    return _image(f"0 0 {values.shape[1]} {values.shape[0]}", shapes)


def atlas(world: GridWorld, values: Floats, quantity: Quantity) -> str:
    """A heatmap of `values` [start, goal] for each goal, set where that goal lies."""
    rows, cols = world.rows, world.cols
    tiles = values.reshape(rows, cols, rows, cols).transpose(2, 0, 3, 1)
    spaced = np.pad(tiles, ((0, 0), (0, 1), (0, 0), (0, 1)), constant_values=np.nan)
    goals = [(row * (rows + 2), col * (cols + 2)) for row, col in np.ndindex(rows, cols)]
    return cells(spaced.reshape(rows * (rows + 1), -1)[:-1, :-1], quantity, goals)


def sheet(world: GridWorld, shape: Shape) -> str:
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
