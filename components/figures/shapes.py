"""An embedding as a sheet: the states, the mesh between neighbours, and the surface they span.

Every trace names its states in `customdata`, so that the browser can move and pick them.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from cogeo_core.drawing import mesh
from cogeo_core.drawing.camera import AXIS_END, CAMERA
from cogeo_core.drawing.colours import MESH, SHEET, class_colours, colour_scale
from cogeo_core.drawing.labels import shortened
from cogeo_core.drawing.mesh import unit_points
from cogeo_core.drawing.quantities import Quantity
from cogeo_core.embedding import Shape, Sweep
from cogeo_core.world import STATE_CLASSES, Floats, GridWorld, Integers, World

from .base import Figure, Trace, colour_bar, listed, literal
from .maps import picture, state_title, written

Colour = tuple[Floats, Quantity]

LIGHT = {"ambient": 0.82, "diffuse": 0.3, "specular": 0.12, "roughness": 0.6, "fresnel": 0.1}
ROOM_FOR_NUMBERS = 225  # states
SWEEP_SECONDS = 12


def shape_figure(
    world: World,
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

    def through(states: Integers) -> Trace:
        # State -1 breaks a line.
        at = np.where(states[:, None] < 0, np.nan, points[states])
        place = {name: listed(along, 4) for name, along in zip("xyz", at.T, strict=False)}
        return place | {"customdata": states.tolist(), "hoverinfo": "skip"}

    lines = through(mesh.mesh_lines(world)) | {"line": {"color": MESH, "width": 2 if solid else 1}}
    dots = through(world.states) | {"mode": "markers"} | _colouring(world, colour)
    dots |= {"hoverinfo": "text", "hovertext": _descriptions(world, colour)}
    if numbers and len(world.states) <= ROOM_FOR_NUMBERS:
        font = {"size": 11 if len(world.states) > 64 else 14, "weight": 600}
        dots |= {"mode": "markers+text", "textposition": "top right", "textfont": font}
        dots["text"] = [literal(shortened(world.name(state))) for state in world.states]
    traces = [
        lines | {"type": kind, "name": "mesh", "mode": "lines"},
        dots | {"type": kind, "name": "states"},
    ]
    if solid and len(triangles := mesh.triangles(world)):
        traces.insert(0, through(world.states) | _sheet(world, triangles, colour))
    margin = {"l": 0, "r": 0, "t": 0, "b": 46 if colour else 0}
    meta = picture("shape", world, click, True)
    figure = Figure(traces, margin=margin, meta=meta, **_axes(solid))
    figure.source = mesh.Sheet(world, points, colour, world.states.tolist() * ("text" in dots))
    return figure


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


def _sheet(world: World, triangles: Integers, colour: Colour | None) -> Trace:
    if colour is None:
        tint = mesh.sheet_tint(world)[world.states]
        paint = {"colorscale": SHEET}
    else:
        paint = _scale(*colour)
        tint = np.nan_to_num(colour[0][world.states], nan=0, posinf=0)
    corners = dict(zip("ijk", np.searchsorted(world.states, triangles.T).tolist(), strict=True))
    look = {"opacity": 0.58, "lighting": LIGHT, "showscale": False, "intensity": listed(tint, 4)}
    return {"type": "mesh3d", "name": "sheet"} | corners | look | paint


def _scale(values: Floats, quantity: Quantity) -> dict[str, Any]:
    low, high = mesh.dot_range(values, quantity)
    return {"colorscale": colour_scale(quantity.scale), "cmin": low, "cmax": high}


def _colouring(world: World, colour: Colour | None) -> Trace:
    sizes = listed(mesh.dot_sizes(world, by_class=colour is None), 1)
    marker: dict[str, Any] = {"opacity": 1, "line": {"width": 0}, "size": sizes}
    if colour is None:
        colours = class_colours(world)
        return {"marker": marker | {"color": [colours[state] for state in world.states]}}
    values, quantity = colour
    bar = colour_bar(quantity.unit, len=0.5, tickformat=".2~%" if quantity.share else "")
    marker |= {"color": listed(values[world.states]), "line": {"color": MESH, "width": 1}}
    return {"marker": marker | _scale(*colour) | {"colorbar": bar}}


def _descriptions(world: World, colour: Colour | None) -> list[str]:
    """What the pointer shows of each dot: its state, and whatever its colour stands for."""
    if colour is not None:
        notes = [f": {written(value, colour[1])}" for value in colour[0].tolist()]
    elif isinstance(world, GridWorld):
        notes = [f", {STATE_CLASSES[index]}" for index in world.classes]
    else:
        notes = [""] * world.size
    return [state_title(world, state) + notes[state] for state in world.states]


def _axes(solid: bool) -> dict[str, Any]:
    axis = {"visible": False, "range": [-AXIS_END, AXIS_END]}
    if not solid:
        flat = {"visible": False, "range": [-1.14, 1.14], "fixedrange": True}
        return {"xaxis": flat, "yaxis": flat | {"scaleanchor": "x"}, "dragmode": False}
    axes = {f"{name}axis": axis | {"showspikes": False} for name in "xyz"}
    camera = {key: dict(zip("xyz", vector, strict=True)) for key, vector in CAMERA.items()}
    # A turntable ignores the pointer for half a second after each redraw, so all through a sweep.
    return {"scene": axes | {"aspectmode": "cube", "camera": camera, "dragmode": "orbit"}}
