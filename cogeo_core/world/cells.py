"""A grid's settings for single cells, from the forms that users give to one hashable form."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from .. import checks, limits
from . import validation


def state_number(name: str, state: object, rows: int, cols: int) -> int:
    """The number of a cell that is given by number or as a tuple (row, col)."""
    if isinstance(state, tuple) and len(state) == 2:
        row = checks.whole_number(f"the row of {name}", state[0], 0, rows - 1)
        return row * cols + checks.whole_number(f"the column of {name}", state[1], 0, cols - 1)
    return checks.whole_number(name, state, 0, rows * cols - 1)


def wall_states(walls: object, rows: int, cols: int) -> set[int]:
    """The state numbers that `walls` lists, or that it marks if it is a mask."""
    allowed = f"state numbers, tuples (row, col), or a mask of {rows}×{cols} cells"
    if not isinstance(walls, Iterable) or isinstance(walls, str | bytes):
        raise checks.refuse("walls", walls, allowed)
    listed = walls if isinstance(walls, np.ndarray) else list(walls)
    cells = np.array(listed, dtype=object)
    binary = all(np.isscalar(cell) and cell in (0, 1) for cell in cells.flat)
    # Three or more zeros and ones would repeat themselves as state numbers.
    numbers = cells.ndim == 1 and not (binary and len(cells) > 2)
    # In a grid two cells wide, pairs of zeros and ones are the rows of a mask.
    pairs = (
        cells.shape[1:] == (2,)
        and all(isinstance(cell, tuple) for cell in listed)
        and not (binary and cols == 2)
    )
    if (numbers or pairs) and not any(isinstance(cell, bool | np.bool_) for cell in cells.flat):
        return {state_number("each of walls", cell, rows, cols) for cell in listed}
    if binary and cells.shape in [(rows, cols), (rows * cols,)]:
        return set(np.flatnonzero(cells).tolist())
    raise checks.refuse("walls", walls, allowed)


def terrain_costs(terrain: Any, rows: int, cols: int) -> tuple[float, ...]:
    """The cost of entering each cell, in state order; empty if every cost is 1."""
    if isinstance(terrain, Mapping):
        given = {state_number("each of terrain", k, rows, cols): v for k, v in terrain.items()}
        terrain = [given.get(state, 1) for state in range(rows * cols)]
    if isinstance(terrain, Collection) and not len(terrain):
        return ()
    shape = (rows * cols,) if np.array(terrain, dtype=object).ndim == 1 else (rows, cols)
    axes = "state" if len(shape) == 1 else "row, col"
    costs = validation.numbers("terrain", terrain, shape, axes).ravel()
    low, high = limits.MIN_BUMP_COST, limits.MAX_BUMP_COST
    for state in np.flatnonzero(~((low <= costs) & (costs <= high)))[:1]:
        checks.number(f"the terrain of cell {state}", costs[state], low, high)
    return () if (costs == 1).all() else tuple(costs.tolist())


def barrier_pairs(barriers: Any, rows: int, cols: int) -> tuple[tuple[int, ...], ...]:
    """The barriers as sorted pairs of state numbers."""
    try:
        pairs = [(start, end) for start, end in barriers]
    except (TypeError, ValueError):
        raise checks.refuse("barriers", barriers, "pairs of cells, (from, to)") from None
    name = "each cell of barriers"
    return tuple(sorted({tuple(state_number(name, c, rows, cols) for c in pair) for pair in pairs}))


def move_labels(labels: Any, size: int, actions: int) -> tuple[tuple[int, ...], ...]:
    """Each state's permutation of the moves; empty if no state has one."""
    if isinstance(labels, Collection) and not len(labels):
        return ()
    table = validation.permutations(labels, size, actions)
    return () if (table == np.arange(actions)).all() else tuple(map(tuple, table.tolist()))
