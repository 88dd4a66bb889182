"""Where the start and the goal lie until they are chosen."""

from __future__ import annotations

import numpy as np
from scipy.sparse.csgraph import dijkstra

from cogeo_core.world import Floats, GridWorld, World

# Rows down from the top, and columns in from the right. In the default view, the best way
# between them is by the corner.
DEFAULT_GOAL, DEFAULT_START = (1, 1), (0, 1)


def default_ends(world: World) -> tuple[int, int]:
    """The start and the goal of a world that comes with none."""
    if not isinstance(world, GridWorld):
        return far_apart(world, None, None)
    goal = nearest(world, DEFAULT_GOAL)
    return nearest(world, DEFAULT_START, goal), goal


def nearest(world: GridWorld, place: tuple[int, int], avoid: int = -1) -> int:
    """The free cell nearest to `place`: rows down from the top, and columns from the right.

    It is `avoid` only if there is no other.
    """
    row, col = np.divmod(world.states, world.cols)
    distance = np.hypot(row - place[0], world.cols - 1 - col - place[1])
    distance[world.states == avoid] = np.inf
    return int(world.states[distance.argmin()])


def far_apart(world: World, start: int | None, goal: int | None) -> tuple[int, int]:
    """Fill in a missing start or goal, as far from the other as the goal can be reached."""
    if start is None and goal is not None:
        return _farthest(world.shortest_paths([goal])[0]), goal
    if start is None:
        sizes = np.bincount(world.components[world.states])
        # Where no state can return to another, begin at one that has a way out.
        first = world.components == sizes.argmax() if sizes.max() > 1 else world.graph.sum(1) > 0
        start = int(first.argmax() if first.any() else world.states[0])
    return start, _farthest(moves_from(world, start)) if goal is None else goal


def moves_from(world: World, start: int) -> Floats:
    """[state]: the fewest moves from `start`, infinite where there is no way."""
    return dijkstra(world.graph, unweighted=True, indices=[start])[0]  # type: ignore[no-any-return]


def _farthest(moves: Floats) -> int:
    reached = np.flatnonzero(np.isfinite(moves))
    return int(reached[np.lexsort((reached, moves[reached]))[-1]])
