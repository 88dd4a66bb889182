"""Performance against information, as in the paper's Fig. S1, and the map that picks its goals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from cogeo_core.outcomes import Outcome
from cogeo_core.solver import Agent
from cogeo_core.tradeoff import Curve
from cogeo_core.world import STATE_CLASSES, Floats, GridWorld

from .base import CLEAR, Figure, Trace, axis, chart, listed
from .palette import GRID, ROUTE, WALL, class_colours
from .quantities import quantity, steps_name

SYMBOLS = ("circle", "square", "diamond", "triangle-up", "star", "cross")
SETS_BETA = {"meta": {"sets": ["beta"]}}


def trade_off_figure(
    curves: Mapping[GridWorld, Sequence[Curve]], agent: Agent, logarithmic: bool = False
) -> Figure:
    """A goal has a shape and its class's colour. Of two worlds, the Moore one has open markers.

    Values are negative, so a `logarithmic` axis shows the steps, with the fewest at the top.
    """
    traces: list[Trace] = []
    moves = steps_name(agent, next(iter(curves)))
    sign, noun = (-1, moves) if logarithmic else (1, "value")
    for world, its_curves in curves.items():
        colours = class_colours(world)
        hollow = len(curves) > 1 and world.neighbourhood == "moore"
        for curve, symbol in zip(its_curves, SYMBOLS, strict=False):
            colour = colours[curve.goal]
            name = f"{curve.goal}, {STATE_CLASSES[world.classes[curve.goal]]}"
            name += f", {world.neighbourhood.capitalize()}" * (len(curves) > 1)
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


def goal_picker(world: GridWorld, goals: Sequence[int], key: str) -> Figure:
    """The grid with `goals` on it. A click adds a goal to the list in `key`, or takes one away."""

    def toggled(state: int) -> str:
        # A full list gives up its oldest goal, and the last goal stays.
        others = [goal for goal in goals if goal != state]
        kept = others if state in goals or not world.free[state] else [*others, state]
        return ",".join(map(str, kept[-len(SYMBOLS) :] or goals))

    shape, colours = (world.rows, world.cols), class_colours(world)
    gap = int(max(shape) <= 25)
    cells = {
        "type": "heatmap",
        "z": (~world.free).astype(int).reshape(shape).tolist(),
        "text": np.arange(world.size).reshape(shape).tolist(),
        "customdata": np.reshape([toggled(s) for s in range(world.size)], shape).tolist(),
        "colorscale": [(0, GRID), (1, WALL)],
        "zmin": 0,
        "zmax": 1,
        "xgap": gap,
        "ygap": gap,
        "showscale": False,
        "hovertemplate": "State %{text}<extra></extra>",
        "meta": {"sets": [key]},
    }
    marker = {"symbol": SYMBOLS[: len(goals)], "color": [colours[g] for g in goals], "size": 11}
    places = {"x": [g % world.cols for g in goals], "y": [g // world.cols for g in goals]}
    look = {"mode": "markers", "marker": marker, "hoverinfo": "skip", "cliponaxis": False}
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    return Figure(
        [cells, {"type": "scatter"} | places | look],
        xaxis=hidden | {"range": [-0.5, world.cols - 0.5]},
        yaxis=hidden | {"range": [world.rows - 0.5, -0.5], "scaleanchor": "x"},
        margin=dict.fromkeys("lrtb", 4),
        dragmode=False,
    )
