"""Recorded paths on a map, estimates of β with their intervals, and models side by side."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from cogeo_core.drawing.colours import ACCENT, GOAL, INK, MUTED, ROUTE
from cogeo_core.drawing.diagram import diagram
from cogeo_core.drawing.labels import shortened
from cogeo_core.drawing.maps import StateMap
from cogeo_core.drawing.quantities import Quantity
from cogeo_core.world import Floats, World

from ..compute.behaviour.estimates import Estimate
from ..compute.behaviour.uploads import Trail
from .base import Figure, Trace, axis, chart, listed, literal
from .maps import MARGIN, grid_map
from .overlay import image, overlay

VISITS = Quantity("Visits", "steps taken from the state", "dense")
DROP = 1.92  # nats below the maximum at the ends of a 95 % interval
_PLAIN = Quantity("", "", "dense")
_BETA_TICKS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)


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
        dots += [_dot(points[0], radius, colour)] * bool(trail.states[0] >= 0)
    goals = sorted({trail.goal for trail in trails if trail.goal >= 0} - {goal})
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


def _span(estimates: Sequence[Estimate], room: float) -> tuple[float, float]:
    """From a factor of `room` below the lowest number that is known to as far above the highest."""
    known = [each.low for each in estimates if each.has_low]
    known += [each.high for each in estimates if each.has_high]
    known += [each.beta for each in estimates if not each.at_edge]
    return min(known or [0.1]) / room, max(known or [10]) * room


def _beta_axis(low: float, high: float) -> dict[str, Any]:
    ticks: dict[str, Any] = {"tickformat": "~g", "minorloglabels": "complete"}
    if high / low > 20:
        ticks["tickvals"] = _BETA_TICKS[:: 2 if high / low > 3000 else 1]
    span = np.log10([low, high]).tolist()
    return axis("β, bits worth one step", type="log", range=span, **ticks)


def _rows(labels: Sequence[str]) -> dict[str, Any]:
    """An axis with a named row for each label, from the top."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": [f"{each} " for each in labels]}
    return axis(range=[len(labels) - 0.5, -0.5], showgrid=False, zeroline=False) | ticks


def intervals_figure(
    estimates: Sequence[Estimate], labels: Sequence[str], notes: Sequence[str], colours: list[str]
) -> Figure:
    """A dot and a bar for each estimate. An interval with an open end has an arrow there."""
    left, right = _span(estimates, 3)
    ends = [
        (each.low if each.has_low else left * 1.15, each.high if each.has_high else right / 1.15)
        for each in estimates
    ]
    labels, thick = [literal(shortened(label)) for label in labels], len(estimates) <= 4
    traces: list[Trace] = []
    for colour in dict.fromkeys(colours):
        rows = [row for row, own in enumerate(colours) if own == colour]
        symbols = [
            symbol if is_open else "line-ns"
            for each in (estimates[row] for row in rows)
            for symbol, is_open in (
                ("triangle-left", not each.has_low),
                ("triangle-right", not each.has_high),
                ("", False),
            )
        ]
        marker = {"symbol": symbols, "color": colour, "line": {"color": colour, "width": 2}}
        traces.append(
            {
                "name": "95 % interval",
                "mode": "lines+markers",
                "x": [x for row in rows for x in (*ends[row], None)],
                "y": [y for row in rows for y in (row, row, None)],
                "line": {"color": colour, "width": 4 if thick else 2},
                "marker": marker | {"size": 11 if thick else 6},
                "hovertext": [f"{labels[row]}: {notes[row]}" for row in rows for _ in range(3)],
                "hoverinfo": "text",
            }
        )
    rim = {"color": "#fff", "width": 1.5 if thick else 1}
    best = {
        "name": "best β",
        "mode": "markers",
        "x": [None if each.at_edge else each.beta for each in estimates],
        "y": list(range(len(estimates))),
        "marker": {"color": colours, "size": 16 if thick else 10, "line": rim},
        "hovertext": [f"{label}: {note}" for label, note in zip(labels, notes, strict=True)],
        "hoverinfo": "text",
    }
    return chart([*traces, best], _beta_axis(left, right), _rows(labels))


def likelihood_figure(estimate: Estimate) -> Figure:
    """The profile likelihood near its maximum, with the interval shaded."""
    left, right = _span([estimate], 5)
    left = left if estimate.has_low else estimate.low
    right = right if estimate.has_high else estimate.high
    drops = estimate.profile - estimate.profile.max()
    floor = min(-3 * DROP, *np.interp(np.log([left, right]), np.log(estimate.betas), drops))
    curve = {
        "name": "log-likelihood",
        "mode": "lines+markers",
        "x": listed(estimate.betas),
        "y": listed(drops, 3),
        "line": {"color": ACCENT, "width": 2},
        "marker": {"size": 5},
        "hovertemplate": "β = %{x:.3~r}<br>%{y:.3~r} nats<extra></extra>",
    }
    band = {"type": "rect", "x0": estimate.low, "x1": estimate.high, "yref": "y domain"}
    band |= {"y0": 0, "y1": 1, "fillcolor": ACCENT, "opacity": 0.14, "line": {"width": 0}}
    level = {"type": "line", "xref": "x domain", "x0": 0, "x1": 1, "y0": -DROP, "y1": -DROP}
    level["line"] = {"color": MUTED, "width": 1, "dash": "dot"}
    y = axis("log-likelihood less its best (nats)", range=[floor, -0.08 * floor])
    return chart([curve], _beta_axis(left, right), y, shapes=[band, level])


def models_figure(names: Sequence[str], gaps: Floats, margins: Floats, own: int) -> Figure:
    """How far each model is behind the best, give or take its margin. `own` stands out."""
    colours = [ACCENT if row == own else MUTED for row in range(len(names))]
    dots = {
        "name": "difference from the best",
        "mode": "markers",
        "x": listed(gaps),
        "y": list(range(len(names))),
        "error_x": {"array": listed(margins), "color": MUTED, "thickness": 2, "width": 4},
        "marker": {"color": colours, "size": 11, "line": {"color": "#fff", "width": 1}},
        "text": names,
        "hovertemplate": "%{text}: %{x:.3~r} nats a step<extra></extra>",
    }
    x = axis("held-out score less the best (nats a step)", zerolinecolor=MUTED)
    return chart([dots], x, _rows(names))
