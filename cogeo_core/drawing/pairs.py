"""Pictures of a quantity that every pair of states has, to be drawn by either library."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..world import Floats, Integers, World
from .maps import StateMap
from .quantities import Quantity

BASELINES = {
    "shortest_path": Quantity("Shortest path", "steps", "amp"),
    "commute_time": Quantity("Commute time", "random steps", "amp"),
    "successor": Quantity("Successor representation", "steps", "tempo"),
}


@dataclass(frozen=True, eq=False)
class Matrix:
    """`values` has a row for each of `states` as a start, and a column for each as a goal."""

    world: World
    states: Integers
    values: Floats
    quantity: Quantity


@dataclass(frozen=True, eq=False)
class Atlas:
    """Each goal's map with its top left corner, and the width and height of the whole, in cells."""

    world: World
    tiles: Sequence[tuple[StateMap, Floats]]
    size: tuple[float, float]
