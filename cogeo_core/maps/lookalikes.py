"""Files that would load as a grid of cells, but probably mean something else."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ..world import Floats, Mask


def is_adjacency_matrix(values: Floats) -> bool:
    """Whether a table is square with a zero diagonal, and too regular to be a map by chance."""
    edges = values != 0
    size = len(edges)
    if edges.shape != (size, size) or size < 3 or edges.diagonal().any():
        return False
    linked = edges.any(axis=0) | edges.any(axis=1)
    undirected = (edges & edges.T).sum() > 0.9 * edges.sum() and linked.mean() > 0.75
    # A sparse directed graph: every node has a successor and a predecessor.
    directed = size > 4 and edges.any(axis=0).all() and edges.any(axis=1).all()
    return bool(undirected or directed or (1 - edges.mean()) ** size < 1e-3)


def is_edge_list(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a narrow table's rows are all different pairs of different things."""
    pairs = {tuple(row[:2]) for row in rows if len(set(row[:2])) == 2}
    return len(pairs) == len(rows) > 2 and len(rows[0]) <= 3


def is_wall_bitmask(values: Floats) -> bool:
    """Whether each cell is four bits, one a side, on which every two neighbours agree."""
    if not np.isin(values, range(16)).all() or values.max() < 4 or min(values.shape) < 2:
        return False
    bits = [values.astype(int) >> bit & 1 for bit in range(4)]
    return any(
        (east[:, :-1] == west[:, 1:]).all() and (south[:-1] == north[1:]).all()
        for north, east, south, west in permutations(bits)
    )


def is_inside_out(floor: Mask, walls: Mask) -> bool:
    """Whether the walls would make a more likely floor. Cells that are neither are marks."""
    usual, inverted, marks = _areas(~walls), _areas(~floor), ~(floor | walls)
    if len({*usual[marks]}) > 1 == len({*inverted[marks]}) and not _is_framed(~floor):
        return True  # Only the walls lead from the start to the goal.
    largest, other = _largest(usual), _largest(inverted)
    if other < 0.9 * (~floor).sum():
        return False
    if largest < 0.9 * (~walls).sum():
        return other > largest
    # Both are in one piece. Then a frame is wall, and without one the far larger part is floor.
    if min(floor.shape) > 4 and _is_framed(floor):
        return bool(walls.mean() > 1 / 3)
    return other > 3 * largest and bool(_rim(floor).any())


def may_be_inside_out(floor: Mask, walls: Mask) -> bool:
    """Whether the walls, less any frame, have an area at least half as large as the floor's."""
    inside = walls[1:-1, 1:-1] if _is_framed(~floor) else walls
    return 2 * _largest(_areas(inside)) >= _largest(_areas(floor))


def _rim(cells: Mask) -> Mask:
    return np.concatenate([cells[0], cells[-1], cells[1:-1, 0], cells[1:-1, -1]])


def _is_framed(cells: Mask) -> bool:
    return bool(_rim(cells).mean() > 0.85)


def _areas(cells: Mask) -> NDArray[np.int32]:
    """The number of each cell's connected component, or 0."""
    from scipy.ndimage import label  # Most maps never need it, and it is slow to import.

    return np.asarray(label(cells)[0])


def _largest(areas: NDArray[np.int32]) -> int:
    return int(np.bincount(areas[areas > 0]).max(initial=0))
