"""An embedding as a sheet: the states, the mesh between neighbours, and the surface they span.

Every trace names its states in `customdata`, so that the browser can move and pick them.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from cogeo_core.embedding import Shape, Sweep
from cogeo_core.world import STATE_CLASSES, Floats, GridWorld, Integers

from ..wording import percent
from .base import Figure, Trace, colour_bar, listed
from .maps import picture, value_range
from .palette import class_colours, colour_scale
from .quantities import Quantity

Colour = tuple[Floats, Quantity]

# From this far away, the unit ball fits any picture that is at least 0.9 times as wide as high.
CAMERA = {"eye": {"x": 0.26, "y": -0.76, "z": 1.12}, "center": {"x": 0, "y": 0, "z": 0}}
MESH = "#6470c4"
# From the middle of the grid to its corners, which keeps the two apart once the sheet has curled.
SHEET = [(0, "#9470ff"), (0.42, "#6f98ff"), (0.74, "#6ccbff"), (1, "#a6f0ff")]
LIGHT = {"ambient": 0.82, "diffuse": 0.3, "specular": 0.12, "roughness": 0.6, "fresnel": 0.1}
EMPHASIS = {"corner": 1.5, "edge": 1, "diagonal": 1, "centre": 1.5, "interior": 0.75}
LANDMARKS = [STATE_CLASSES.index(name) for name in ("corner", "centre")]  # these stay large
ROOM_FOR_NUMBERS = 225  # states
SWEEP_SECONDS = 12


def shape_figure(
    world: GridWorld,
    shape: Shape,
    colour: Colour | None = None,
    *,
    numbers: bool = False,
    click: str | None = None,
) -> Figure:
    """The shape, scaled to fill the picture and coloured by state class or by a quantity.

    `numbers` labels the states, if there is room. On the page, a click sets the key `click`.
    """
    points = unit_points(shape.points)
    solid = points.shape[1] == 3
    kind = "scatter3d" if solid else "scatter"
    size = float(np.clip(80 / np.sqrt(len(world.states)), 3, 10))

    def through(states: Integers) -> Trace:
        # State -1 breaks a line.
        at = np.where(states[:, None] < 0, np.nan, points[states])
        place = {name: listed(along, 4) for name, along in zip("xyz", at.T, strict=False)}
        return place | {"customdata": states.tolist(), "hoverinfo": "skip"}

    lines = through(mesh_lines(world)) | {"line": {"color": MESH, "width": 2 if solid else 1}}
    dots = through(world.states) | {"mode": "markers"} | _colouring(world, colour, size)
    dots |= {"hoverinfo": "text", "hovertext": _descriptions(world, colour)}
    if numbers and len(world.states) <= ROOM_FOR_NUMBERS:
        font = {"size": 11 if len(world.states) > 64 else 14, "weight": 600}
        dots |= {"mode": "markers+text", "textposition": "top right", "textfont": font}
        dots["text"] = list(map(str, world.states))
    traces = [
        lines | {"type": kind, "name": "mesh", "mode": "lines"},
        dots | {"type": kind, "name": "states"},
    ]
    if solid and len(triangles := _triangles(world)):
        traces.insert(0, through(world.states) | _sheet(world, triangles, colour))
    margin = {"l": 0, "r": 0, "t": 0, "b": 46 if colour else 0}
    return Figure(traces, margin=margin, meta=picture("shape", world, click, True), **_axes(solid))


def sweep_frames(sweep: Sweep) -> dict[str, Any]:
    """A sweep as assets/graphs/sweep.js plays it, each frame scaled as `shape_figure` would."""
    frames = np.array([unit_points(frame).T for frame in sweep.frames])  # [frame, axis, state]
    # A step that moves the states far takes longer, so that a fold can be followed.
    pace = 0.08 + np.sqrt(np.nanmean(np.diff(frames, axis=0) ** 2, axis=(1, 2)))
    return {
        "betas": sweep.betas.tolist(),
        "stresses": listed(sweep.stresses),
        "frames": listed(frames, 4),
        "seconds": listed(SWEEP_SECONDS * pace / pace.sum(), 3),
    }


def unit_points(points: Floats) -> Floats:
    """The points, centred in a ball of radius 1, or if they are flat in the square around it."""
    centred = points - (np.nanmin(points, axis=0) + np.nanmax(points, axis=0)) / 2
    reach = np.linalg.norm(centred, 2 if points.shape[1] == 3 else np.inf, axis=1)
    scaled: Floats = centred / (np.nanmax(reach) or 1)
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


def _sheet(world: GridWorld, triangles: Integers, colour: Colour | None) -> Trace:
    if colour is None:
        row, col = np.divmod(world.states, world.cols)
        tint = np.hypot((2 * row + 1) / world.rows - 1, (2 * col + 1) / world.cols - 1)
        paint = {"colorscale": SHEET}
    else:
        paint = _scale(*colour)
        tint = np.nan_to_num(colour[0][world.states], nan=0, posinf=0)
    corners = dict(zip("ijk", np.searchsorted(world.states, triangles.T).tolist(), strict=True))
    look = {"opacity": 0.58, "lighting": LIGHT, "showscale": False, "intensity": listed(tint, 4)}
    return {"type": "mesh3d", "name": "sheet"} | corners | look | paint


def _scale(values: Floats, quantity: Quantity) -> dict[str, Any]:
    low, high = value_range(values, quantity)
    least = float(values[np.isfinite(values)].min(initial=high))
    if not quantity.signed and least < 0.99 * high:
        low = least  # small dots need all the contrast that the scale has
    return {"colorscale": colour_scale(quantity.scale), "cmin": low, "cmax": high}


def _colouring(world: GridWorld, colour: Colour | None, size: float) -> Trace:
    marker: dict[str, Any] = {"opacity": 1, "line": {"width": 0}}
    if colour is None:
        colours, classes = class_colours(world), world.classes[world.states]
        sizes = size * np.array([EMPHASIS[name] for name in STATE_CLASSES])[classes]
        sizes = sizes.clip(9 * np.isin(classes, LANDMARKS))
        marker |= {"color": [colours[state] for state in world.states], "size": listed(sizes, 1)}
        return {"marker": marker}
    values, quantity = colour
    bar = colour_bar(quantity.unit, len=0.5, tickformat=".2~%" if quantity.share else "")
    marker["size"] = [size] * len(world.states)  # a scene draws a lone size twice as large
    marker |= {"color": listed(values[world.states]), "line": {"color": MESH, "width": 1}}
    return {"marker": marker | _scale(*colour) | {"colorbar": bar}}


def _descriptions(world: GridWorld, colour: Colour | None) -> list[str]:
    """What the pointer shows of each dot: its state, and whatever its colour stands for."""
    if colour is None:
        return [f"State {s}, {STATE_CLASSES[world.classes[s]]}" for s in world.states]
    values, quantity = colour
    write = percent if quantity.share else lambda value: f"{value:.5g} {quantity.unit}"
    return [
        f"State {s}: {write(values[s]) if np.isfinite(values[s]) else 'no value'}"
        for s in world.states
    ]


def _axes(solid: bool) -> dict[str, Any]:
    axis = {"visible": False, "range": [-1.08, 1.08]}
    if not solid:
        flat = {"visible": False, "range": [-1.14, 1.14], "fixedrange": True}
        return {"xaxis": flat, "yaxis": flat | {"scaleanchor": "x"}, "dragmode": False}
    axes = {f"{name}axis": axis | {"showspikes": False} for name in "xyz"}
    # A turntable ignores the pointer for half a second after each redraw, so all through a sweep.
    return {"scene": axes | {"aspectmode": "cube", "camera": CAMERA, "dragmode": "orbit"}}
