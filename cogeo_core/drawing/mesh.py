"""An embedding as a sheet: the lines between neighbouring states, and the surface they span."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..world import STATE_CLASSES, Floats, GridWorld, Integers, World
from .diagram import diagram
from .quantities import Quantity, value_range

_EMPHASIS = {"corner": 1.5, "edge": 1, "diagonal": 1, "centre": 1.5, "interior": 0.75}
_LANDMARKS = [STATE_CLASSES.index(name) for name in ("corner", "centre")]  # these stay large


@dataclass(frozen=True, eq=False)
class Sheet:
    """A shape to be drawn: its points, perhaps a quantity for their colour, and whom to name."""

    world: World
    points: Floats
    colour: tuple[Floats, Quantity] | None = None
    named: Sequence[int] = ()


def unit_points(points: Floats) -> Floats:
    """The points, centred in a ball of radius 1, or if they are flat in the square around it."""
    centred = points - (np.nanmin(points, axis=0) + np.nanmax(points, axis=0)) / 2
    reach = np.linalg.norm(centred, 2 if points.shape[1] == 3 else np.inf, axis=1)
    scaled: Floats = centred / (np.nanmax(reach) or 1)
    return scaled


def mesh_edges(world: World) -> Integers:
    """[edge, 2]: the pairs of states that one move joins, but for diagonals and long jumps."""
    if isinstance(world, GridWorld):
        ends = world.move_successors[:, :: 2 if world.neighbourhood == "moore" else 1]
        pairs = np.column_stack([np.arange(world.size).repeat(ends.shape[1]), ends.ravel()])
    else:
        edges = diagram(world).edges
        assert edges is not None
        pairs = np.column_stack([edges.starts, edges.ends])[~edges.jumps]
    pairs = np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1)
    return np.column_stack(np.divmod(np.unique(pairs @ [world.size, 1]), world.size))


def mesh_lines(world: World) -> Integers:
    """The mesh as runs of states, such as a grid's rows and columns, with -1 between runs."""
    first, last = mesh_edges(world).T
    order = np.lexsort((first, first % (last - first), last - first))
    first, last = first[order], last[order]
    breaks = np.flatnonzero(first != np.append(-1, last[:-1]))
    heads = np.column_stack([np.full(len(breaks), -1), first[breaks]]).ravel()
    return np.insert(last, breaks.repeat(2), heads)[1:]


def triangles(world: World) -> Integers:
    """[triangle, 3]: the surface between a grid's free cells. Other worlds have none."""
    if not isinstance(world, GridWorld):
        return np.empty((0, 3), dtype=np.intp)
    here = np.arange(world.size)
    move = dict(zip(world.actions, world.move_successors.T, strict=True))
    if world.neighbourhood == "hex":
        sides = (("E", "SW", "SE"), ("SE", "W", "SW"))  # two moves, and one to the same cell
        rims = [np.column_stack([here, move[a], move[b][move[a]], move[c]]) for a, b, c in sides]
        corners = np.concatenate(rims)
        corners = corners[corners[:, 2] == corners[:, 3], :3]
    else:
        east, south = move["E"], move["S"]
        corners = np.column_stack([here, east, south[east], south])[south[east] == east[south]]
    corners = corners[(corners != np.roll(corners, 1, axis=1)).all(axis=1)]  # a bump stays put
    halves = [0, 1, 2] if world.neighbourhood == "hex" else [0, 1, 2, 0, 2, 3]
    return np.reshape(corners[:, halves], (-1, 3))


def sheet_tint(world: World) -> Floats:
    """[state]: how far it lies from the middle of the map, for `colours.SHEET`."""
    drawn = diagram(world)
    return np.asarray(np.hypot(*(2 * drawn.centres / [drawn.width, drawn.height] - 1).T))


def dot_sizes(world: World, by_class: bool) -> Floats:
    """[free state]: each dot's diameter, in pixels on screen."""
    sizes = np.full(len(world.states), np.clip(80 / np.sqrt(len(world.states)), 3, 10))
    if not by_class or not isinstance(world, GridWorld):
        return sizes
    classes = world.classes[world.states]
    sizes *= np.array([_EMPHASIS[name] for name in STATE_CLASSES])[classes]
    return sizes.clip(9 * np.isin(classes, _LANDMARKS))


def dot_range(values: Floats, quantity: Quantity) -> tuple[float, float]:
    """As `value_range`, but from the least value: small dots need all the scale's contrast."""
    low, high = value_range(values, quantity)
    least = float(values[np.isfinite(values)].min(initial=high))
    return (least if not quantity.signed and least < 0.99 * high else low), high
