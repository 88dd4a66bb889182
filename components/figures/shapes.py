"""An embedding as a sheet: the states, the mesh between neighbours, and the surface they span."""

from __future__ import annotations

from typing import Any

import numpy as np

from cogeo_core.embedding import Shape
from cogeo_core.world import STATE_CLASSES, Floats, GridWorld, Integers

from .base import Figure, Trace, colour_bar, listed
from .maps import hover_value, picture, value_range
from .palette import class_colours, colour_scale
from .quantities import Quantity

CAMERA = {"eye": {"x": 0.45, "y": -1.15, "z": 0.85}, "center": {"x": 0, "y": 0, "z": 0.04}}
MESH, SHEET = "#7d87a3", "#a9b6ec"


def shape_figure(
    world: GridWorld, shape: Shape, colour: tuple[Floats, Quantity] | None = None
) -> Figure:
    """The shape, scaled to fill the picture and coloured by state class or by a quantity."""
    points = unit_points(shape.points)
    solid = points.shape[1] == 3
    kind = "scatter3d" if solid else "scatter"
    size = float(np.clip(48 / np.sqrt(len(world.states)), 2, 8)) * (1 if solid else 1.8)

    def through(states: Integers) -> Trace:
        # State -1 breaks a line.
        at = np.where(states[:, None] < 0, np.nan, points[states])
        place = {name: listed(along, 4) for name, along in zip("xyz", at.T, strict=False)}
        return place | {"customdata": states.tolist(), "hovertemplate": HOVER}

    dots = through(world.states) | _colouring(world, colour, size)
    lines = through(mesh_lines(world)) | {"line": {"color": MESH, "width": 2 if solid else 1}}
    traces = [
        lines | {"type": kind, "name": "mesh", "mode": "lines"},
        dots | {"type": kind, "name": "states", "mode": "markers"},
    ]
    if solid and len(triangles := _triangles(world)):
        corners = dict(zip("ijk", np.searchsorted(world.states, triangles.T).tolist(), strict=True))
        light = {"ambient": 0.72, "diffuse": 0.45, "specular": 0.08, "fresnel": 0}
        look = {"color": SHEET, "opacity": 0.5, "lighting": light}
        traces.insert(
            0, through(world.states) | corners | look | {"type": "mesh3d", "name": "sheet"}
        )
    margin = {"l": 0, "r": 0, "t": 0, "b": 46 if colour else 0}
    return Figure(traces, margin=margin, meta=picture("shape", world, None, True), **_axes(solid))


HOVER = "State %{customdata}<extra></extra>"


def unit_points(points: Floats) -> Floats:
    """The points, centred in a ball of radius 1."""
    centred = points - np.nanmean(points, axis=0)
    scaled: Floats = centred / (np.nanmax(np.linalg.norm(centred, axis=1)) or 1)
    return scaled


def mesh_lines(world: GridWorld) -> Integers:
    """The states along every row and column in turn, with -1 wherever a line is broken."""
    grid = np.where(world.free, np.arange(world.size), -1).reshape(world.rows, world.cols)
    runs = []
    for lines in (grid, grid.T):
        closing = lines[:, : int(world.wrap)]
        runs.append(np.hstack([lines, closing, np.full((len(lines), 1), -1)]).ravel())
    return np.concatenate(runs)


def _triangles(world: GridWorld) -> Integers:
    """[triangle, 3]: two for each square of four free cells."""
    grid = np.arange(world.size).reshape(world.rows, world.cols)
    grid = np.pad(grid, (0, int(world.wrap)), mode="wrap")
    corners = (grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1])
    squares = np.stack(corners, axis=-1).reshape(-1, 4)
    return squares[world.free[squares].all(axis=1)][:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def _colouring(world: GridWorld, colour: tuple[Floats, Quantity] | None, size: float) -> Trace:
    marker: dict[str, Any] = {"size": size, "opacity": 1, "line": {"width": 0}}
    if colour is None:
        colours, classes = class_colours(world), world.classes[world.states]
        return {
            "marker": marker | {"color": [colours[state] for state in world.states]},
            "hovertext": [STATE_CLASSES[index] for index in classes],
            "hovertemplate": "State %{customdata}, %{hovertext}<extra></extra>",
        }
    values, quantity = colour
    low, high = value_range(values, quantity)
    scale = {"colorscale": colour_scale(quantity.scale), "cmin": low, "cmax": high}
    bar = colour_bar(quantity.unit, len=0.5, tickformat=".2~%" if quantity.share else "")
    return {
        "marker": marker | scale | {"color": listed(values[world.states]), "colorbar": bar},
        "hovertemplate": HOVER.replace("<", f"<br>{hover_value('marker.color', quantity)}<", 1),
    }


def _axes(solid: bool) -> dict[str, Any]:
    axis = {"visible": False, "range": [-1.08, 1.08]}
    if not solid:
        flat = axis | {"fixedrange": True}
        return {"xaxis": flat, "yaxis": flat | {"scaleanchor": "x"}, "dragmode": False}
    axes = {f"{name}axis": axis | {"showspikes": False} for name in "xyz"}
    return {"scene": axes | {"aspectmode": "cube", "camera": CAMERA, "dragmode": "turntable"}}
