"""A world's states as squares, hexagons or nodes, with its thin walls, doors and terrain.

Coordinates start at the top left, with y downwards. Neighbouring states are about 1 apart.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
from scipy.spatial import KDTree

from ..world import Floats, GridWorld, Integers, World
from .edges import NODE_RADIUS, Edges, find_edges
from .positions import positions

ROOM_FOR_VALUES = 8  # the longest side at which a state has room for a number beside its arrows
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


@dataclass(frozen=True, eq=False)
class Diagram:
    """Where everything lies in a map of a world.

    Attributes
    ----------
    centres : array, shape (state, 2)
        NaN for a number that is no state and has no place.
    outline : array, shape (corner, 2)
        One state's polygon, about its centre.
    edges : Edges or None
        The links between nodes. Cells have none.
    """

    world: World
    kind: Literal["squares", "hexagons", "nodes"]
    centres: Floats
    outline: Floats
    width: float
    height: float
    edges: Edges | None = None

    @property
    def side(self) -> int:
        """About how many states would fit along the longer side."""
        return int(max(self.width, self.height))

    @cached_property
    def mark_places(self) -> Floats:
        """[state, 2]: where a mark goes. In a large cell it keeps clear of the arrows."""
        inset = {"squares": 0.3, "hexagons": 0.25, "nodes": 0}
        return self.centres - inset[self.kind] * (self.side <= ROOM_FOR_VALUES)

    @cached_property
    def walls(self) -> Integers:
        """The numbers that have a place but are not free."""
        return np.flatnonzero(~self.world.free & np.isfinite(self.centres[:, 0]))

    @cached_property
    def terrain(self) -> Integers:
        """[state]: -1 if it is cheap to enter, 0 at cost 1, and 1 to 3 up to 3, 9 and beyond."""
        if not isinstance(self.world, GridWorld) or not self.world.terrain:
            return np.zeros(self.world.size, dtype=np.intp)
        costs = np.array(list(self.world.terrain))
        return np.where(costs < 1, -1, np.searchsorted([1, 3, 9], costs)) * self.world.free

    @cached_property
    def thin_walls(self) -> Floats:
        """[wall, end, 2]: the sides that are barred in both directions."""
        return self._sides(*self._barriers(one_way=False))

    @cached_property
    def doors(self) -> tuple[Floats, Floats]:
        """The sides [door, end, 2] that are open one way, and triangles that point that way."""
        middles, barred = self._barriers(one_way=True)
        along = barred @ [[0, 1], [-1, 0]]
        corners = [-0.15 * barred, 0.04 * barred + 0.15 * along, 0.04 * barred - 0.15 * along]
        return self._sides(middles, barred), middles[:, None] + np.stack(corners, axis=1)

    def _sides(self, middles: Floats, normals: Floats) -> Floats:
        half = np.hypot(*(self.outline[0] - self.outline[1])) / 2 * normals @ [[0, 1], [-1, 0]]
        return np.stack([middles - half, middles + half], axis=1)

    def _barriers(self, one_way: bool) -> tuple[Floats, Floats]:
        """The middle of each barred side, and the direction that is barred."""
        world = self.world
        if not isinstance(world, GridWorld) or not world.barriers:
            return np.empty((0, 2)), np.empty((0, 2))
        barred = set(world.barriers)
        pairs = [(a, b) for a, b in world.barriers if ((b, a) not in barred) == one_way]
        kept = [(a, b) for a, b in pairs if (one_way or a < b) and world.free[a] and world.free[b]]
        starts, ends = self.centres[np.array(kept, dtype=np.intp).reshape(-1, 2).T]
        steps = ends - starts
        # On a torus, a side at the rim is drawn at both rims.
        wraps = np.abs(steps) > 1.01
        period = [world.cols, world.rows * (0.75**0.5 if self.kind == "hexagons" else 1)]
        steps -= wraps * np.sign(steps) * period
        rim = wraps.any(axis=1)
        middles = np.concatenate([starts + steps / 2, (ends - steps / 2)[rim]])
        return middles, np.concatenate([steps, steps[rim]])


@lru_cache(maxsize=16)
def diagram(world: World) -> Diagram:
    """The diagram of any world.

    Examples
    --------
    >>> drawn = diagram(GridWorld(2, 3))
    >>> drawn.kind, drawn.width, drawn.centres[4]
    ('squares', 3.0, array([1.5, 1.5]))
    """
    if not isinstance(world, GridWorld):
        return _nodes(world)
    hexagons = world.neighbourhood == "hex"
    outline = polygon(6, 3**-0.5) if hexagons else _SQUARE
    centres = world.positions * [1, -1] + outline.max(axis=0)
    width, height = (centres.max(axis=0) + outline.max(axis=0)).tolist()
    return Diagram(world, "hexagons" if hexagons else "squares", centres, outline, width, height)


def polygon(corners: int, radius: float) -> Floats:
    """[corner, 2]: a regular polygon with a corner at the top."""
    angles = 2 * np.pi * np.arange(corners) / corners
    return np.column_stack([radius * np.sin(angles), -radius * np.cos(angles)])


def _nodes(world: World) -> Diagram:
    places = positions(world) * [1, -1]
    free = places[world.states]
    extent = np.ptp(free, axis=0).max()
    gaps = KDTree(free).query(free, k=[2])[0] if len(free) > 1 else np.ones(1)
    here, there = world.graph.nonzero()
    step = np.median(np.hypot(*(places[here] - places[there]).T)) if len(here) else np.inf
    # Crowded nodes may overlap, so that the rest need not be tiny.
    unit = max(np.quantile(gaps, 0.1), min(extent / (2 * len(free) ** 0.5), step / 2))
    centres = places / (min(unit, extent / 4) or 1)
    edges = find_edges(world, centres)
    # Names need room beside the outer nodes.
    margin = 0.6 if world.names is None else 0.85
    reach = np.concatenate([centres, edges.at(0.5)])
    low, high = np.nanmin(reach, axis=0) - margin, np.nanmax(reach, axis=0) + margin
    width, height = (high - low).round(2).tolist()
    outline = polygon(32, NODE_RADIUS)
    return Diagram(world, "nodes", centres - low, outline, width, height, edges.moved(-low))
