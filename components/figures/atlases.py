"""An atlas: a small map for each goal, of a quantity that every pair of states has."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from cogeo_core import limits
from cogeo_core.drawing.colours import GOAL, MUTED
from cogeo_core.drawing.diagram import diagram
from cogeo_core.drawing.labels import shortened
from cogeo_core.drawing.maps import StateMap
from cogeo_core.drawing.pairs import Atlas
from cogeo_core.drawing.quantities import Quantity, value_range
from cogeo_core.world import Floats, GridWorld, Integers, World

from ..wording import cell_format
from .base import Figure, Trace, listed, literal
from .maps import frame, heatmap, hover_value, scale_trace, targets, written
from .overlay import overlay, shifted, text
from .pairs import lattice, spread

# The longest sides of a grid whose atlas has room for each detail.
ROOM_FOR_VALUES, ROOM_FOR_ARROWS = 6, 7
ROOM_FOR_EDGE_ARROWS = 32  # states
ROOM_FOR_SHAPES = 8000  # hexagons or nodes, in all the maps


def has_arrows(world: World) -> bool:
    """Whether an atlas of this world has room for its policies."""
    if isinstance(world, GridWorld):
        return max(world.rows, world.cols) <= ROOM_FOR_ARROWS
    return len(world.states) <= ROOM_FOR_EDGE_ARROWS


def atlas_goals(world: World) -> Integers:
    """[row, col]: the goals that an atlas has room for, with -1 where there is none."""
    drawn, count = diagram(world), max(ROOM_FOR_SHAPES // world.size, 4)
    if isinstance(world, GridWorld):
        most = limits.MAX_SIDE if drawn.kind == "squares" else int(count**0.5)
        sides = (min((limits.MAX_SIDE + 1) // (n + 1), most) for n in (world.rows, world.cols))
        return lattice(world, *sides)
    goals = spread(world, count)
    cols = int(np.clip(np.ceil(np.sqrt(1.4 * len(goals) * drawn.height / drawn.width)), 1, count))
    return np.pad(goals, (0, -len(goals) % cols), constant_values=-1).reshape(-1, cols)


def tiles(
    world: World, pairs: Floats, quantity: Quantity, policies: Floats | None = None
) -> Iterator[tuple[StateMap, Floats]]:
    """Each goal's map, and its top left corner. A cell's width lies between two maps."""
    goals, drawn = atlas_goals(world), diagram(world)
    span = value_range(pairs[:, goals[goals >= 0]], quantity)
    labelled = drawn.kind == "squares" and drawn.side <= ROOM_FOR_VALUES
    write = "{:z.0%}".format if quantity.share else cell_format(pairs.flat if labelled else ())
    for row, col in np.argwhere(goals >= 0):
        values = pairs[:, goal := int(goals[row, col])]
        policy, texts = None if policies is None else policies[goal], None
        if labelled:
            texts = [write(v).replace("-", "−") if np.isfinite(v) else "" for v in values]
        corner = np.array([col * (drawn.width + 1), row * (drawn.height + 1)])
        yield StateMap(world, values, quantity, (goal,), policy, None, span, texts), corner


def atlas_size(world: World) -> tuple[float, float]:
    """An atlas's width and height, in cells. Maps of nodes have their goal's name below them."""
    (rows, cols), drawn = atlas_goals(world).shape, diagram(world)
    return cols * (drawn.width + 1) - 1, rows * (drawn.height + 1) - (drawn.edges is None)


def atlas_figure(
    world: World, pairs: Floats, quantity: Quantity, policies: Floats | None = None
) -> Figure:
    """A map of `pairs` [start, goal] for each goal, on one scale. A grid's lie as its goals do.

    `policies` is [goal, state, action]. On the page, a click opens that goal in Explore.
    """
    maps, drawn = list(tiles(world, pairs, quantity, policies)), diagram(world)
    width, height = atlas_size(world)
    side = int(max(width, height))
    content = "".join(shifted(overlay(shown, side), *corner) for shown, corner in maps)
    if drawn.edges:
        names = [shortened(world.name(shown.goals[0])) for shown, _ in maps]
        places = np.array([at + np.array([drawn.width / 2, drawn.height + 0.3]) for _, at in maps])
        size = min(side / 60, 0.9, 1.6 * drawn.width / max(map(len, names)))
        content += text(places, names, size, f'fill="{MUTED}"')
    traces = _squares(maps, int(width), int(height)) if drawn.kind == "squares" else _shapes(maps)
    traces[0]["colorbar"] |= {"len": 0.6}
    traces[drawn.kind != "squares"]["meta"] = {"sets": ["goal"], "page": ""}
    # `label_room` is how many cells wide a label may grow in Present.
    meta = {"printed": True, "label_room": drawn.width + 1 if drawn.edges else 1}
    figure = Figure(traces, **frame(content, width, height, drawn.kind == "squares"), meta=meta)
    figure.source = Atlas(world, maps, (width, height))
    return figure


def _squares(maps: list[tuple[StateMap, Floats]], width: int, height: int) -> list[Trace]:
    """One heatmap of all the maps, and a rim round each goal whose cell is too small to see."""
    first = maps[0][0]
    values, (goals, starts) = np.full((height, width), np.nan), np.full((2, height, width), -1)
    for shown, corner in maps:
        cols, rows = (first.diagram.centres + corner).astype(int).T
        values[rows, cols], goals[rows, cols] = shown.values, shown.goals[0]
        starts[rows, cols] = np.arange(first.world.size)
    hover = f"From %{{text}} to %{{customdata}}<br>{hover_value('z', first.quantity)}"
    cells = heatmap(values, first.quantity, *first.range)
    cells |= {"customdata": goals.tolist(), "text": starts.tolist()}
    traces = [cells | {"hovertemplate": hover + "<extra></extra>"}]
    if max(width, height) > 150:
        places = np.array([first.diagram.centres[shown.goals[0]] + at for shown, at in maps])
        x, y = listed(places.T - 0.5)
        look = {"mode": "markers", "marker": {"symbol": "square", "color": GOAL, "size": 5}}
        traces.append({"name": "goals", "x": x, "y": y, "hoverinfo": "skip"} | look)
    return traces


def _shapes(maps: list[tuple[StateMap, Floats]]) -> list[Trace]:
    first = maps[0][0]
    world, quantity, states = first.world, first.quantity, first.world.states
    names = [literal(world.name(state)) for state in range(world.size)]
    centres = np.concatenate([first.diagram.centres[states] + corner for _, corner in maps])
    hovers = [
        f"From {names[state]} to {names[shown.goals[0]]}<br>{written(value, quantity)}"
        for shown, _ in maps
        for state, value in zip(states, shown.values[states].tolist(), strict=True)
    ]
    goals = [shown.goals[0] for shown, _ in maps for _ in states]
    return [scale_trace(quantity, *first.range), targets(centres, hovers, goals)]
