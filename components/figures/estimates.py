"""Estimates of β with their intervals, a likelihood, and models side by side."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from cogeo_core.drawing.colours import ACCENT, MUTED
from cogeo_core.drawing.labels import shortened
from cogeo_core.world import Floats

from ..compute.behaviour.estimates import Estimate
from .base import Figure, Trace, axis, chart, listed, literal

ROOM_FOR_NAMES = 40  # rows
DROP = 1.92  # nats below the maximum at the ends of a 95 % interval
_MOST_TICKS = 5  # what a phone has room for, beside the names of the rows


def _span(estimates: Sequence[Estimate], room: float) -> tuple[float, float]:
    """From a factor of `room` below the lowest number that is known to as far above the highest."""
    known = [each.low for each in estimates if each.has_low]
    known += [each.high for each in estimates if each.has_high]
    known += [each.beta for each in estimates if not each.at_edge]
    return min(known or [0.1]) / room, max(known or [10]) * room


def _beta_axis(low: float, high: float) -> dict[str, Any]:
    """Its ticks are the closest series of round numbers that has room."""
    for leading, decades in (((1, 2, 5), 1), ((1, 3), 1), ((1,), 1), ((1,), 2)):
        series = (float(f"{n}e{power}") for power in range(-4, 4, decades) for n in leading)
        ticks = [tick for tick in series if low <= tick <= high]
        if len(ticks) <= _MOST_TICKS:
            break
    span = np.log10([low, high]).tolist()
    labels = [f"{tick:g}" for tick in ticks]
    return axis("β, bits worth one step", type="log", range=span, tickvals=ticks, ticktext=labels)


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
    rows_axis = _rows(labels) | {"visible": len(labels) <= ROOM_FOR_NAMES}
    return chart([*traces, best], _beta_axis(left, right), rows_axis)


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
    y = axis("Δ log-likelihood (nats)", range=[floor, -0.08 * floor])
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
    x = axis("nats a step from the best", zerolinecolor=MUTED)
    return chart([dots], x, _rows(names))
