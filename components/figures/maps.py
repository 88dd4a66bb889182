"""Heatmaps of a grid, with the policy drawn over them."""

from __future__ import annotations

from typing import Literal

import numpy as np

from cogeo_core.solver import Solution
from cogeo_core.world import Floats, GridWorld, Mask

from ..wording import cell_format, percent
from . import quantities
from .base import Figure, colour_bar, listed
from .overlay import overlay
from .palette import EMPTY, colour_scale, is_dark
from .quantities import Quantity

# The longest sides at which each detail can still be made out.
ROOM_FOR_VALUES, ROOM_FOR_LABELS, ROOM_FOR_GAPS, ROOM_FOR_ARROWS = 8, 15, 25, 64
MARGIN = {"l": 6, "r": 6, "t": 10, "b": 50, "autoexpand": False}


def policy_map(solution: Solution, quantity: str = "free_energy", labels: str = "auto") -> Figure:
    """Policy arrows over `information`, `free_energy`, `steps` or `live`."""
    return grid_map(
        solution.world,
        quantities.values(quantity, solution),
        quantities.quantity(quantity, solution.agent, solution.world),
        goal=solution.goal,
        policy=solution.policy,
        cut_off=np.isinf(solution.free_energy),
        labels=labels,
    )


def grid_map(
    world: GridWorld,
    values: Floats,
    quantity: Quantity,
    *,
    goal: int | None = None,
    policy: Floats | None = None,
    cut_off: Mask | None = None,
    labels: str = "auto",
    click: str | Literal[False] | None = None,
    marks: bool = True,
    span: tuple[float, float] | None = None,
) -> Figure:
    """A heatmap of `values` [state]. Infinite values are hatched, as `cut_off` cells are.

    `labels` is auto, values, states or none. On the page, a click sets the key `click` (by default
    whatever the reader chose), and the start and route are drawn if `marks` is true. `span`
    fixes the ends of the colour scale.
    """
    side, shape = max(world.rows, world.cols), (world.rows, world.cols)
    low, high = span or value_range(values, quantity)
    heatmap = {
        "type": "heatmap",
        "name": quantity.name,
        "z": listed(values.reshape(shape)),
        "customdata": np.arange(world.size).reshape(shape).tolist(),
        "zmin": low,
        "zmax": high,
        "colorscale": colour_scale(quantity.scale),
        "colorbar": colour_bar(quantity.unit, tickformat=".2~%" if quantity.share else ""),
        "xgap": int(side <= ROOM_FOR_GAPS),
        "ygap": int(side <= ROOM_FOR_GAPS),
        "hoverongaps": False,
        "hovertemplate": f"State %{{customdata}}<br>{hover_value('z', quantity)}<extra></extra>",
    }
    source = overlay(
        world,
        dark=is_dark(quantity.scale, np.nan_to_num((values - low) / (high - low), nan=0.5)),
        cut_off=np.isinf(values) if cut_off is None else cut_off,
        goal=goal,
        policy=policy if side <= ROOM_FOR_ARROWS else None,
        labels=_labels(labels, side, values, quantity),
    )
    corner = {"xref": "x", "yref": "y", "x": -0.5, "y": -0.5, "sizing": "stretch"}
    axis = {"visible": False, "fixedrange": True, "constrain": "domain"}
    return Figure(
        [heatmap],
        images=[corner | {"source": source, "sizex": world.cols, "sizey": world.rows}],
        xaxis=axis | {"range": [-0.5, world.cols - 0.5]},
        yaxis=axis | {"range": [world.rows - 0.5, -0.5], "scaleanchor": "x"},
        margin=MARGIN,
        plot_bgcolor=EMPTY,
        dragmode=False,
        meta=picture("map", world, click, marks),
    )


def picture(
    kind: str, world: GridWorld, click: str | Literal[False] | None, marks: bool
) -> dict[str, object]:
    """The `layout.meta` by which the browser knows a picture of states."""
    return {"picture": kind, "rows": world.rows, "cols": world.cols, "click": click, "marks": marks}


def value_range(values: Floats, quantity: Quantity) -> tuple[float, float]:
    finite = values[np.isfinite(values)]
    high = min(float(np.abs(finite).max(initial=0)), quantity.cap)
    if high < 1e-5:  # round-off is not stretched over the whole scale
        high = 1.0
    return (-high if quantity.signed else float(finite.min(initial=0))), high


def hover_value(variable: str, quantity: Quantity) -> str:
    written = ".3~%}" if quantity.share else f".5~r}} {quantity.unit}"
    return f"{quantity.name}: %{{{variable}:{written}"


def _labels(labels: str, side: int, values: Floats, quantity: Quantity) -> list[str] | None:
    if labels == "none" or side > (ROOM_FOR_VALUES if labels == "auto" else ROOM_FOR_LABELS):
        return None
    if labels == "states":
        return [str(state) for state in range(len(values))]
    whole = (values == values.round())[np.isfinite(values)].all()
    write = percent if quantity.share else "{:z.0f}".format if whole else cell_format(values)
    return [
        write(value).replace(" ", "") if np.isfinite(value) else "" for value in values.tolist()
    ]
