"""Grid worlds: their states, moves and costs.

State `row * cols + col`, with row 0 at the top. Actions run clockwise from north. A move costs 1;
one that meets a wall or the edge stays in place and costs `bump_cost`.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import checks, limits
from .base import Floats, Integers, Mask, World, read_only

COMPASS = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}
ACTIONS = {"manhattan": tuple(COMPASS)[::2], "moore": tuple(COMPASS)}
STATE_CLASSES = ("corner", "edge", "diagonal", "centre", "interior")

_Scalar = TypeVar("_Scalar", bound=np.generic)


@dataclass(frozen=True)
class GridWorld(World):
    """A rectangular grid. Equal settings give equal, hashable worlds.

    Parameters
    ----------
    rows, cols : int
        The size, from 1 to 256 each.
    neighbourhood : {"moore", "manhattan"}
        Eight moves, or four.
    walls : collection of int, or mask
        State numbers, or a mask of the cells, flat or of shape (rows, cols), that is true at walls.
    wrap : bool
        Whether opposite edges are joined.
    slip : float
        The chance that one of the other moves happens in place of the chosen one.
    bump_cost : float
        The cost of a move that is blocked.
    cut_corners : bool
        Whether a diagonal move may pass beside a wall. If not, it needs both cells beside it free.

    Examples
    --------
    >>> world = GridWorld(2, 3, "manhattan", walls=[[0, 1, 0], [0, 0, 0]])
    >>> world.walls, world.actions
    ((1,), ('N', 'E', 'S', 'W'))
    """

    rows: int = 11
    cols: int = 11
    neighbourhood: str = "moore"
    walls: Collection[int] = ()
    wrap: bool = False
    slip: float = 0.0
    bump_cost: float = 1.0
    cut_corners: bool = True

    def __post_init__(self) -> None:
        rows = checks.whole_number("rows", self.rows, 1, limits.MAX_SIDE)
        cols = checks.whole_number("cols", self.cols, 1, limits.MAX_SIDE)
        checks.one_of("neighbourhood", self.neighbourhood, ACTIONS)
        walls = _wall_states(self.walls, rows, cols)
        if len(walls) == rows * cols:
            raise ValueError(f"walls cover all {rows * cols} cells; at least one must be free")
        canonical = {
            "rows": rows,
            "cols": cols,
            "walls": tuple(sorted(walls)),
            "wrap": checks.flag("wrap", self.wrap),
            "cut_corners": checks.flag("cut_corners", self.cut_corners),
            "slip": checks.number("slip", self.slip, 0, limits.MAX_SLIP),
            "bump_cost": checks.number(
                "bump_cost", self.bump_cost, limits.MIN_BUMP_COST, limits.MAX_BUMP_COST
            ),
        }
        for name, value in canonical.items():
            object.__setattr__(self, name, value)

    @cached_property
    def actions(self) -> tuple[str, ...]:
        return ACTIONS[self.neighbourhood]

    @cached_property
    def names(self) -> None:
        return None

    @cached_property
    def free(self) -> Mask:
        free = np.ones(self.rows * self.cols, dtype=bool)
        free[list(self.walls)] = False
        return read_only(free)

    @cached_property
    def positions(self) -> Floats:
        row, col = np.divmod(np.arange(self.size), self.cols)
        return read_only(np.column_stack([col, -row]).astype(float))

    @cached_property
    def successors(self) -> Integers:
        return self._by_action(self.move_successors)

    @cached_property
    def chances(self) -> Floats:
        return np.broadcast_to(self.move_chances if self.slip else 1.0, self.successors.shape)

    @cached_property
    def costs(self) -> Floats:
        return self._by_action(self.move_costs)

    def _by_action(self, by_move: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """[state, move] → [state, action, outcome], as a view. With slip, any move can happen."""
        if not self.slip:
            return by_move[:, :, None]
        return np.broadcast_to(by_move[:, None], (*by_move.shape, len(self.actions)))

    @cached_property
    def moves(self) -> Integers:
        """[action, 2]: each action's step in rows and columns."""
        return read_only(np.array([COMPASS[name] for name in self.actions], dtype=np.intp))

    @cached_property
    def _targets(self) -> Integers:
        """[state, move]: the cell entered, or -1 for a bump."""
        row, col = np.divmod(np.arange(self.size)[:, None], self.cols)
        to_row, to_col = row + self.moves[:, 0], col + self.moves[:, 1]
        inside = (to_row >= 0) & (to_row < self.rows) & (to_col >= 0) & (to_col < self.cols)
        to_row, to_col = to_row % self.rows, to_col % self.cols
        free = self.free.reshape(self.rows, self.cols)
        passable = (inside | self.wrap) & free[row, col] & free[to_row, to_col]
        if not self.cut_corners:
            passable &= free[row, to_col] & free[to_row, col]
        return np.where(passable, to_row * self.cols + to_col, -1)

    @cached_property
    def move_successors(self) -> Integers:
        """[state, move]: where a move ends. A wall leads to itself."""
        return read_only(np.where(self._targets < 0, np.arange(self.size)[:, None], self._targets))

    @cached_property
    def move_costs(self) -> Floats:
        """[state, move]: what a move costs."""
        return read_only(np.where(self._targets < 0, self.bump_cost, 1.0))

    @cached_property
    def move_chances(self) -> Floats:
        """[action, move]: the chance of each move, given the action chosen."""
        count = len(self.actions)
        return read_only(np.where(np.eye(count), 1 - self.slip, self.slip / (count - 1)))

    @cached_property
    def classes(self) -> Integers:
        """[state]: the index in STATE_CLASSES of each cell's place in the grid."""
        row, col = np.divmod(np.arange(self.size), self.cols)
        down, across = np.abs(2 * row - self.rows + 1), np.abs(2 * col - self.cols + 1)
        rim_row, rim_col = self.rows - 1 - down, self.cols - 1 - across
        corner, edge = (rim_row == 0) & (rim_col == 0), (rim_row == 0) | (rim_col == 0)
        centre = (down <= 1) & (across <= 1)
        return np.select([corner, edge, centre, rim_row == rim_col], [0, 1, 3, 2], 4)


def _wall_states(walls: object, rows: int, cols: int) -> set[int]:
    """The state numbers that `walls` lists, or that it marks if it is a mask."""
    allowed = f"state numbers, or a mask of {rows}×{cols} cells"
    if not isinstance(walls, Iterable) or isinstance(walls, str | bytes):
        raise checks.refuse("walls", walls, allowed)
    cells = np.array(walls if isinstance(walls, np.ndarray) else list(walls), dtype=object)
    binary = all(np.isscalar(cell) and cell in (0, 1) for cell in cells.flat)
    # Three or more zeros and ones would repeat themselves as state numbers.
    numbers = cells.ndim == 1 and not (binary and len(cells) > 2)
    if numbers and not any(isinstance(cell, bool | np.bool_) for cell in cells):
        return {checks.whole_number("each of walls", cell, 0, rows * cols - 1) for cell in cells}
    if binary and cells.shape in [(rows, cols), (rows * cols,)]:
        return set(np.flatnonzero(cells).tolist())
    raise checks.refuse("walls", walls, allowed)
