"""Recorded paths on a map, and the bare map on which Play is played."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from cogeo_core.drawing.colours import GOAL, INK, ROUTE
from cogeo_core.drawing.diagram import diagram
from cogeo_core.drawing.maps import StateMap
from cogeo_core.drawing.quantities import Quantity
from cogeo_core.world import Floats, World

from ..compute.behaviour.uploads import Trail
from .base import Figure, listed
from .maps import MARGIN, grid_map
from .overlay import image, overlay

VISITS = Quantity("Visits", "visits", "dense")
_PLAIN = Quantity("", "", "dense")


def floor_plan(world: World) -> str:
    """A data URL of the world alone: its states, walls, terrain and names."""
    shown, drawn = StateMap(world, np.full(world.size, np.nan), _PLAIN, names=True), diagram(world)
    return image(overlay(shown, filled=True), drawn.width, drawn.height)


def paths_map(
    world: World, trails: Sequence[Trail], colour: str, policy: Floats | None = None
) -> Figure:
    """Trials over a plain map, each from a dot. With `policy`, they all have its goal."""
    goal = None if policy is None else trails[0].goal
    blank = np.where(world.free, 0.0, np.nan)
    figure = grid_map(
        world, blank, _PLAIN, goal=goal, policy=policy, click=False, marks=False, labels="none"
    )
    for trace in figure["data"]:
        trace |= {"hoverinfo": "skip", "hovertemplate": None}
    figure["data"][0] |= {"showscale": False, "colorbar": None}
    drawn, few = diagram(world), len(trails) <= 8
    if policy is not None and drawn.side > 8:  # in a small map, the rules would hide the arrows
        figure["data"][0] |= {"xgap": 0, "ygap": 0}
    radius, lines, faults, dots = 0.07 + drawn.side / 140, [], [], []
    for index, trail in enumerate(trails):
        # Trials are set apart on a sunflower's spiral, so that shared steps can be counted.
        turn, reach = index * 2.39996, 0.2 * np.sqrt((index + 0.5) / len(trails))
        points = drawn.centres[trail.states] - 0.5 + reach * np.array([np.cos(turn), np.sin(turn)])
        points[trail.states < 0] = np.nan
        steps = np.hstack([points[:-1], points[1:]])
        known = np.isfinite(steps).all(axis=1)
        # A step across a torus's seam is possible, but its line would cross the whole map.
        seam = (drawn.edges is None) & (np.hypot(*np.diff(points, axis=0).T) > 1.5)
        lines.append(_line(steps[known & ~seam & ~trail.faulty[1:]]))
        faults.append(_line(steps[known & trail.faulty[1:]]))
        # A bump or a step off the map has no line, so each impossible step gets a dot too.
        at_fault = np.where(np.isnan(points[1:]), points[:-1], points[1:])[trail.faulty[1:]]
        dots += [_dot(at, radius, ROUTE) for at in at_fault[np.isfinite(at_fault[:, 0])][:3]]
        dots += [_dot(points[0], radius, colour)] * bool(trail.states[0] >= 0)
    goals = sorted({trail.goal for trail in trails if trail.goal >= 0})
    shapes = [
        *(_path(line, "#fff", 6, 0.8) for line in lines if few),
        *(_path(line, colour, 3 if few else 1.5, 0.95 if few else 0.45) for line in lines),
        _path("".join(faults), ROUTE, 2, 0.9),
        *dots,
        *(_dot(drawn.centres[each] - 0.5, 0.2 + radius, GOAL, INK) for each in goals),
    ]
    figure["layout"]["shapes"] = [shape for shape in shapes if shape.get("path") != ""]
    if policy is not None and drawn.kind == "squares":  # the arrows stand back from the paths
        figure["layout"]["images"][0]["opacity"] = 0.65
    figure["layout"]["margin"] = MARGIN | dict.fromkeys("lrtb", 2)
    # The paths are Plotly's shapes, which a map drawn again for print would lack.
    figure["layout"]["meta"]["printed"] = False
    return figure


def _line(steps: Floats) -> str:
    return "".join("M{:.2f},{:.2f}L{:.2f},{:.2f}".format(*step) for step in steps.tolist())


def _path(path: str, colour: str, width: float, opacity: float) -> dict[str, Any]:
    line = {"color": colour, "width": width}
    return {"type": "path", "path": path, "line": line, "opacity": opacity}


def _dot(centre: Floats, radius: float, colour: str, rim: str = "#fff") -> dict[str, Any]:
    (x0, y0), (x1, y1) = listed([centre - radius, centre + radius], 2)
    look = {"fillcolor": colour, "line": {"color": rim, "width": 1}}
    return {"type": "circle", "x0": x0, "x1": x1, "y0": y0, "y1": y1} | look
