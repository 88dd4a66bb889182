"""Figures of a quantity that every pair of states has: its matrix, and its fit."""

from __future__ import annotations

import numpy as np

from cogeo_core.drawing.colours import ACCENT, MUTED
from cogeo_core.drawing.labels import shortened
from cogeo_core.drawing.pairs import Matrix
from cogeo_core.drawing.quantities import Quantity, value_range
from cogeo_core.embedding import Shepard
from cogeo_core.world import Floats, GridWorld, Integers, World

from .base import Figure, axis, chart, listed, literal
from .maps import heatmap, hover_value

ROOM_IN_MATRIX = 225  # states


def spread(world: World, count: int) -> Integers:
    """Up to `count` states, evenly spaced in their order."""
    places = np.linspace(0, len(world.states) - 1, min(count, len(world.states)))
    return np.take(world.states, places.round().astype(np.intp))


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


def matrix_states(world: World) -> Integers:
    """The states that a matrix has room for."""
    if len(world.states) <= ROOM_IN_MATRIX or not isinstance(world, GridWorld):
        return spread(world, ROOM_IN_MATRIX)
    rows = min(world.rows, max(int(ROOM_IN_MATRIX**0.5), ROOM_IN_MATRIX // world.cols))
    chosen = lattice(world, rows, ROOM_IN_MATRIX // rows)
    return np.sort(chosen[chosen >= 0])


def matrix_figure(world: World, pairs: Floats, quantity: Quantity) -> Figure:
    """`pairs` [start, goal], a row for each start. On the page, a click selects that pair."""
    states = matrix_states(world)
    values = pairs[np.ix_(states, states)]
    trip = "From %{customdata[0]} to %{customdata[1]}"
    cells = heatmap(values.round(5), quantity, *value_range(values, quantity))
    cells["customdata"] = np.dstack(np.meshgrid(states, states, indexing="ij")).tolist()
    names = [literal(shortened(world.name(state))) for state in states]
    if world.names is not None:
        trip, cells["text"] = "%{text}", [[f"From {a} to {b}" for b in names] for a in names]
    cells["hovertemplate"] = f"{trip}<br>{hover_value('z', quantity)}<extra></extra>"
    cells["meta"] = {"sets": ["start", "goal"]}
    marked = np.arange(len(states))
    if isinstance(world, GridWorld) and world.rows > 2:
        # A tick where each row of the grid begins, so that the matrix's blocks can be read.
        marked = np.unique(states // world.cols, return_index=True)[1]
    marked = marked[:: len(marked) * (2 if world.names else len(names[-1])) // 36 + 1]
    ticks = {"tickvals": marked.tolist(), "ticktext": [names[index] for index in marked]}
    square = ticks | {"tickangle": 0, "constrain": "domain", "showgrid": False, "zeroline": False}
    figure = chart(
        [cells],
        axis("to the goal", side="top", **square | {"tickangle": -90 * bool(world.names)}),
        axis("from the start", autorange="reversed", scaleanchor="x", **square),
        margin={"l": 8, "r": 8, "t": 8, "b": 50},
        meta={"printed": True},
    )
    figure.source = Matrix(world, states, values, quantity)
    return figure


def shepard_figure(pairs: Shepard, unit: str, world: World | None = None) -> Figure:
    """Embedded against true distances, over the line on which they would be equal."""
    top = 1.04 * float(max(pairs.true.max(initial=0), pairs.embedded.max(initial=0))) or 1.0
    equal = {"x": [0, top], "y": [0, top], "mode": "lines", "hoverinfo": "skip"}
    crowd = max(len(pairs.true), 1)
    name = str if world is None else world.name
    dots = {
        "x": listed(pairs.true),
        "y": listed(pairs.embedded),
        "customdata": pairs.pairs.tolist(),
        "text": [literal(f"{name(a)} and {name(b)}") for a, b in pairs.pairs.tolist()],
        "mode": "markers",
        "marker": {"color": ACCENT, "size": 4, "opacity": min(0.8, 12 / crowd**0.5)},
        "hovertemplate": "States %{text}<br>"
        "True: %{x:.4~r}<br>In the picture: %{y:.4~r}<extra></extra>",
    }
    return chart(
        [dots, equal | {"line": {"color": MUTED, "width": 1.5, "dash": "dash"}}],
        axis(f"True distance ({unit})", range=[0, top], nticks=6),
        axis(f"In the picture ({unit})", range=[0, top], nticks=6),
    )
