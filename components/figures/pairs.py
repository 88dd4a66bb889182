"""Figures of a quantity that every pair of states has: its matrix, its atlas, and its fit."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from cogeo_core import limits
from cogeo_core.embedding import Shepard
from cogeo_core.world import Floats, GridWorld, Integers, Mask

from ..wording import cell_format
from .base import Figure, Trace, axis, chart, colour_bar, listed
from .maps import grid_map, hover_value, value_range
from .overlay import overlay
from .palette import ACCENT, GOAL, MUTED, colour_scale, is_dark
from .quantities import Quantity

ROOM_IN_MATRIX = 225  # states
# The longest sides of a world whose atlas has room for each detail.
ROOM_FOR_VALUES, ROOM_FOR_ARROWS = 6, 7


def lattice(world: GridWorld, rows: int, cols: int) -> Integers:
    """[row, col]: states spread evenly over the grid, from corner to corner.

    Each is the free cell nearest to its place, within its own share of the grid, or else -1.
    """
    places = [
        np.linspace(0, side - 1, min(count, side)).round().astype(int)
        for side, count in ((world.rows, rows), (world.cols, cols))
    ]
    down, across = (
        np.abs(along[:, None] - place)
        for along, place in zip(np.divmod(world.states, world.cols), places, strict=True)
    )
    share = np.ravel_multi_index((down.argmin(1), across.argmin(1)), tuple(map(len, places)))
    order = np.argsort(np.hypot(down.min(axis=1), across.min(axis=1)), kind="stable")
    shares, nearest = np.unique(share[order], return_index=True)
    chosen = np.full(tuple(map(len, places)), -1)
    chosen.flat[shares] = world.states[order[nearest]]
    return chosen


def matrix_states(world: GridWorld) -> Integers:
    """The states that a matrix has room for."""
    if len(world.states) <= ROOM_IN_MATRIX:
        return world.states
    rows = min(world.rows, max(int(ROOM_IN_MATRIX**0.5), ROOM_IN_MATRIX // world.cols))
    chosen = lattice(world, rows, ROOM_IN_MATRIX // rows)
    return np.sort(chosen[chosen >= 0])


def atlas_goals(world: GridWorld) -> Integers:
    """[row, col]: the goals that an atlas has room for, with -1 at a wall."""
    return lattice(world, *((limits.MAX_SIDE + 1) // (n + 1) for n in (world.rows, world.cols)))


def matrix_figure(world: GridWorld, pairs: Floats, quantity: Quantity) -> Figure:
    """`pairs` [start, goal], a row for each start. On the page, a click selects that pair."""
    states = matrix_states(world)
    values = pairs[np.ix_(states, states)]
    low, high = value_range(values, quantity)
    trip = "From %{customdata[0]} to %{customdata[1]}"
    heatmap = {
        "type": "heatmap",
        "name": quantity.name,
        "z": listed(values, 5),
        "customdata": np.dstack(np.meshgrid(states, states, indexing="ij")).tolist(),
        "meta": {"sets": ["start", "goal"]},
        "zmin": low,
        "zmax": high,
        "colorscale": colour_scale(quantity.scale),
        "colorbar": colour_bar(quantity.unit, tickformat=".2~%" if quantity.share else ""),
        "hoverongaps": False,
        "hovertemplate": f"{trip}<br>{hover_value('z', quantity)}<extra></extra>",
    }
    # A tick where each row of the grid begins, so that the matrix's blocks can be read.
    firsts = np.unique(states // world.cols, return_index=True)[1]
    marked = firsts if len(firsts) > 2 else np.arange(len(states))
    marked = marked[:: len(marked) * len(str(states[-1])) // 36 + 1]
    ticks = {"tickvals": marked.tolist(), "ticktext": list(map(str, states[marked]))}
    square = ticks | {"tickangle": 0, "constrain": "domain", "showgrid": False, "zeroline": False}
    return chart(
        [heatmap],
        axis("to the goal", side="top", **square),
        axis("from the start", autorange="reversed", scaleanchor="x", **square),
        margin={"l": 8, "r": 8, "t": 8, "b": 50},
    )


def atlas_figure(
    world: GridWorld, pairs: Floats, quantity: Quantity, policies: Floats | None = None
) -> Figure:
    """A map of `pairs` [start, goal] for each goal, laid out as the grid and on one scale.

    `policies` is [goal, state, action]. On the page, a click opens that goal in Explore.
    """
    goals = atlas_goals(world)
    # The maps, with a cell between each two, make one large grid: [row, col] of goal and start.
    (tile_row, row), (tile_col, col) = (
        np.divmod(np.arange(count * (side + 1) - 1), side + 1)
        for count, side in zip(goals.shape, (world.rows, world.cols), strict=True)
    )
    goal = goals[np.ix_(tile_row, tile_col)]
    inside = (row < world.rows)[:, None] & (col < world.cols) & (goal >= 0)
    start = np.where(inside, row[:, None] * world.cols + col, 0)
    walls = np.flatnonzero(inside & ~world.free[start])
    whole = replace(world, rows=len(row), cols=len(col), walls=walls.tolist())
    values = np.where(inside, pairs[start, goal], np.nan).ravel()
    is_goal = inside & (start == goal)

    figure = grid_map(whole, values, quantity, labels="none")
    heatmap, layout = figure["data"][0], figure["layout"]
    hover = f"From %{{text}} to %{{customdata}}<br>{hover_value('z', quantity)}<extra></extra>"
    heatmap |= {"customdata": goal.tolist(), "text": start.tolist(), "hovertemplate": hover}
    heatmap |= {"meta": {"sets": ["goal"], "page": ""}, "xgap": 0, "ygap": 0}
    heatmap["colorbar"] |= {"len": 0.6}
    figure["data"].append(_yellow_cells(is_goal))
    layout["meta"] = {}  # its cells are not the world's states

    labelled = max(world.rows, world.cols) <= ROOM_FOR_VALUES
    if labelled or policies is not None:
        position = (values - heatmap["zmin"]) / (heatmap["zmax"] - heatmap["zmin"])
        arrows = None if policies is None else policies[goal, start] * inside[..., None]
        layout["images"][0]["source"] = overlay(
            whole,
            dark=is_dark(quantity.scale, np.nan_to_num(position)) & ~is_goal.ravel(),
            cut_off=np.isinf(values),
            goal=None,
            policy=None if arrows is None else arrows.reshape(whole.size, -1),
            labels=_labels(values, quantity) if labelled else None,
        )
    return figure


def _yellow_cells(cells: Mask) -> Trace:
    outline = np.array([[-1, -1], [-1, 1], [1, 1], [1, -1], [np.nan, np.nan]]) / 2
    y, x = listed((np.argwhere(cells)[:, None] + outline).reshape(-1, 2).T)
    rim = {"color": GOAL, "width": 2 if max(cells.shape) > 150 else 0}  # for cells too small to see
    look = {"mode": "lines", "fill": "toself", "fillcolor": GOAL, "line": rim}
    return {"name": "goals", "x": x, "y": y, "hoverinfo": "skip"} | look


def _labels(values: Floats, quantity: Quantity) -> list[str]:
    write = "{:z.0%}".format if quantity.share else cell_format(values)
    return [write(value).replace("-", "−") if np.isfinite(value) else "" for value in values]


def shepard_figure(pairs: Shepard, unit: str) -> Figure:
    """Embedded against true distances, over the line on which they would be equal."""
    top = 1.04 * float(max(pairs.true.max(initial=0), pairs.embedded.max(initial=0))) or 1.0
    equal = {"x": [0, top], "y": [0, top], "mode": "lines", "hoverinfo": "skip"}
    crowd = max(len(pairs.true), 1)
    dots = {
        "x": listed(pairs.true),
        "y": listed(pairs.embedded),
        "customdata": pairs.pairs.tolist(),
        "mode": "markers",
        "marker": {"color": ACCENT, "size": 4, "opacity": min(0.8, 12 / crowd**0.5)},
        "hovertemplate": "States %{customdata[0]} and %{customdata[1]}<br>"
        "True: %{x:.4~r}<br>In the picture: %{y:.4~r}<extra></extra>",
    }
    return chart(
        [dots, equal | {"line": {"color": MUTED, "width": 1.5, "dash": "dash"}}],
        axis(f"True distance ({unit})", range=[0, top], nticks=6),
        axis(f"In the picture ({unit})", range=[0, top], nticks=6),
    )
