"""Performance against information, as in the paper's Fig. S1, and the map that picks its goals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from cogeo_core.drawing.colours import GRID, ROUTE, class_colours
from cogeo_core.drawing.maps import StateMap
from cogeo_core.drawing.quantities import QUANTITIES, quantity, steps_name
from cogeo_core.outcomes import Outcome
from cogeo_core.solver import Agent
from cogeo_core.tradeoff import Curve
from cogeo_core.world import STATE_CLASSES, Floats, GridWorld, World

from .base import CLEAR, Figure, Trace, axis, chart, listed, literal
from .maps import frame, state_title, targets
from .overlay import overlay

SYMBOLS = ("circle", "square", "diamond", "triangle-up", "star", "cross")
SETS_BETA = {"meta": {"sets": ["beta"]}}


def trade_off_figure(
    curves: Mapping[World, Sequence[Curve]], agent: Agent, logarithmic: bool = False
) -> Figure:
    """A goal has a shape and its class's colour. Of two worlds, the Moore one has open markers.

    Values are negative, so a `logarithmic` axis shows the steps, with the fewest at the top.
    """
    traces: list[Trace] = []
    moves = steps_name(agent, next(iter(curves)))
    sign, noun = (-1, moves) if logarithmic else (1, "value")
    for world, its_curves in curves.items():
        colours = class_colours(world)
        grid = world if isinstance(world, GridWorld) else None
        hollow = len(curves) > 1 and grid is not None and grid.neighbourhood == "moore"
        for curve, symbol in zip(its_curves, SYMBOLS, strict=False):
            colour = colours[curve.goal]
            name = literal(world.name(curve.goal))
            if grid:
                name += f", {STATE_CLASSES[grid.classes[curve.goal]]}"
                name += f", {grid.neighbourhood.capitalize()}" * (len(curves) > 1)
            look = {
                "name": name,
                "mode": "lines+markers",
                "line": {"color": colour, "width": 1 if hollow else 1.75},
                "marker": {"symbol": symbol + "-open" * hollow, "size": 7, "color": colour},
                "hovertemplate": (
                    f"Goal {name}<br>β = %{{customdata:.3~r}}<br>%{{x:.3~r}} bits, "
                    f"{noun} %{{y:.4~r}}<extra></extra>"
                ),
            }
            traces += [
                branches(curve, curve.information, sign * curve.value) | look | SETS_BETA,
                jump_lines(curve, curve.information, sign * curve.value, colour),
            ]
    information = quantity("information", agent)
    x = axis(f"mean {information.name} ({information.unit})", rangemode="tozero")
    y = axis(f"performance: minus the mean {moves}")
    if logarithmic:
        title = f"performance: mean {moves}, least on top"
        y = axis(title, type="log", autorange="reversed", minorloglabels="complete")
    legend = {"x": 1, "xanchor": "right", "y": 0.02, "title": {"text": "Goal"}, "bgcolor": CLEAR}
    if agent.measure == "to_go":  # its points lie far to the right
        legend |= {"x": 0.02, "xanchor": "left"}
    return chart(
        traces, x, y, showlegend=True, legend=legend, hovermode="closest", hoverdistance=40
    )


def branches(curve: Curve, x: Floats, y: Floats) -> Trace:
    """A line through the curve's points that breaks at each jump. Each point carries its β."""
    breaks = np.flatnonzero(np.diff(curve.branches)) + 1
    columns = {"x": x, "y": y, "customdata": curve.betas}
    broken = {key: listed(np.insert(each, breaks, np.nan), 9) for key, each in columns.items()}
    return {"type": "scatter"} | broken


def jump_lines(curve: Curve, x: Floats, y: Floats, colour: str) -> Trace:
    """Dots across each jump, where there are no solutions to join."""
    before = np.flatnonzero(np.diff(curve.branches))
    ends = {
        key: listed(np.column_stack([each[before], each[before + 1], before * np.nan]).ravel(), 9)
        for key, each in (("x", x), ("y", y))
    }
    look = {"mode": "lines", "line": {"color": colour, "width": 1.25, "dash": "dot"}}
    return (
        ends | look | {"type": "scatter", "name": "jump", "showlegend": False, "hoverinfo": "skip"}
    )


def rings(points: Sequence[Outcome], logarithmic: bool = False) -> Trace:
    """A trace that marks these points on `trade_off_figure`."""
    return {
        "type": "scatter",
        "name": "current β",
        "mode": "markers",
        "x": [point.information for point in points],
        "y": [-point.value if logarithmic else point.value for point in points],
        "marker": {"symbol": "circle-open", "size": 17, "color": ROUTE, "line": {"width": 2.5}},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }


def goal_picker(world: World, goals: Sequence[int], key: str) -> Figure:
    """A map with `goals` on it. A click adds a goal to the list in `key`, or takes one away."""

    def toggled(state: int) -> str:
        # A full list gives up its oldest goal, and the last goal stays.
        others = [goal for goal in goals if goal != state]
        kept = others if state in goals or not world.free[state] else [*others, state]
        return ",".join(map(str, kept[-len(SYMBOLS) :] or goals))

    blank = StateMap(world, np.full(world.size, np.nan), QUANTITIES["steps"])
    drawn, colours = blank.diagram, class_colours(world)
    states = np.flatnonzero(np.isfinite(drawn.centres[:, 0])).tolist()
    titles, choices = [state_title(world, s) for s in states], list(map(toggled, states))
    cells = targets(drawn.centres[states], titles, choices)
    if drawn.kind == "squares":
        shape = (int(drawn.height), int(drawn.width))
        columns: Trace = {"z": [0] * world.size, "hovertext": titles, "customdata": choices}
        cells = {name: np.reshape(column, shape).tolist() for name, column in columns.items()}
        cells |= dict.fromkeys(("xgap", "ygap"), int(drawn.side <= 25))
        cells |= {"type": "heatmap", "colorscale": [(0, GRID), (1, GRID)], "showscale": False}
    cells |= {"hoverinfo": "text", "meta": {"sets": [key]}}
    marker = {"symbol": SYMBOLS[: len(goals)], "color": [colours[g] for g in goals], "size": 11}
    x, y = listed(drawn.centres[list(goals)].T - 0.5)
    look = {"mode": "markers", "marker": marker, "hoverinfo": "skip", "cliponaxis": False}
    layout = frame(overlay(blank), drawn.width, drawn.height)
    layout["images"][0]["layer"] = "below"
    layout["margin"] = dict.fromkeys("lrtb", 4)
    return Figure([cells, {"type": "scatter", "x": x, "y": y} | look], **layout)
