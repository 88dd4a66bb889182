"""Grid worlds: their states, moves and costs.

State `row * cols + col`, with row 0 at the top. Actions run clockwise from north. A move costs
the terrain of the cell that it enters; one that is blocked stays in place and costs `bump_cost`.
Hexagons lie in rows too, with each odd row half a cell further right.
"""

from __future__ import annotations

import reprlib
from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import checks, limits
from . import cells, validation
from .base import Floats, Integers, Mask, World, read_only
from .grid_symmetries import GridGroup
from .symmetries import Group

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
ACTIONS = {
    "manhattan": tuple(COMPASS)[::2],
    "hex": ("NE", "E", "SE", "SW", "W", "NW"),
    "moore": tuple(COMPASS),
}
STATE_CLASSES = ("corner", "edge", "diagonal", "centre", "interior")

_Scalar = TypeVar("_Scalar", bound=np.generic)


@dataclass(frozen=True)
class GridWorld(World):
    """A rectangular grid. Equal settings give equal, hashable worlds.

    Parameters
    ----------
    rows, cols : int
        The size, from 1 to 256 each.
    neighbourhood : {"moore", "hex", "manhattan"}
        Eight moves, six on hexagons, or four.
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
    terrain : array of shape (rows, cols), or dict, optional
        The cost of entering each cell. A dict gives it by state, and leaves the rest at 1.
    barriers : collection of (state, state), optional
        Blocked moves between cells that share a side, from the first to the second. One pair
        makes a one-way door, and a pair with its reverse a thin wall.
    blocked : {"bump", "forbidden"}
        Whether a blocked move can be chosen. A slip into one is a bump either way.
    labels : array of shape (state, action), optional
        The move that each action makes in each state; see `relabelled`.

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
    terrain: Collection[Any] = ()
    barriers: Collection[Any] = ()
    blocked: str = "bump"
    labels: Collection[Any] = ()

    def __post_init__(self) -> None:
        rows = checks.whole_number("rows", self.rows, 1, limits.MAX_SIDE)
        cols = checks.whole_number("cols", self.cols, 1, limits.MAX_SIDE)
        checks.one_of("neighbourhood", self.neighbourhood, ACTIONS)
        checks.one_of("blocked", self.blocked, validation.BLOCKED)
        walls = cells.wall_states(self.walls, rows, cols)
        if len(walls) == rows * cols:
            raise ValueError(f"walls cover all {rows * cols} cells; at least one must be free")
        canonical = {
            "rows": rows,
            "cols": cols,
            "walls": tuple(sorted(walls)),
            "terrain": cells.terrain_costs(self.terrain, rows, cols),
            "barriers": cells.barrier_pairs(self.barriers, rows, cols),
            "labels": cells.move_labels(self.labels, rows * cols, len(self.actions)),
            "wrap": checks.flag("wrap", self.wrap),
            "cut_corners": checks.flag("cut_corners", self.cut_corners),
            "slip": checks.number("slip", self.slip, 0, limits.MAX_SLIP),
            "bump_cost": checks.number(
                "bump_cost", self.bump_cost, limits.MIN_BUMP_COST, limits.MAX_BUMP_COST
            ),
        }
        for name, value in canonical.items():
            object.__setattr__(self, name, value)
        if self.neighbourhood == "hex" and self.wrap and rows % 2:
            raise checks.refuse("rows", rows, "even for hexagons to wrap")
        if self.barriers:
            self._check_barriers()

    def _check_barriers(self) -> None:
        start, end = np.array(list(self.barriers)).T
        beside = (self._neighbours[start][:, ~self._diagonal] == end[:, None]).any(axis=1)
        for index in np.flatnonzero(~beside)[:1]:
            raise ValueError(
                "each of barriers must join two cells that share a side, "
                f"and {start[index]} and {end[index]} do not"
            )

    def __repr__(self) -> str:
        shown = [
            f"{field.name}={reprlib.repr(getattr(self, field.name))}"
            for index, field in enumerate(fields(self))
            if index < 3 or getattr(self, field.name) != field.default
        ]
        return f"GridWorld({', '.join(shown)})"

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
        if self.neighbourhood == "hex":
            return read_only(np.column_stack([col + row % 2 / 2, -row * np.sqrt(0.75)]))
        return read_only(np.column_stack([col, -row]).astype(float))

    @cached_property
    def successors(self) -> Integers:
        return self._by_action(self.move_successors)

    @cached_property
    def chances(self) -> Floats:
        chances = self.move_chances[self.action_moves] if self.labels else self.move_chances
        return np.broadcast_to(chances if self.slip else 1.0, self.successors.shape)

    @cached_property
    def costs(self) -> Floats:
        costs = self._by_action(self.move_costs)
        if self.blocked == "bump":
            return costs
        blocked = np.take_along_axis(self._targets, self.action_moves, axis=1) < 0
        return read_only(np.where(blocked[:, :, None], np.inf, costs))

    def _by_action(self, by_move: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """[state, move] → [state, action, outcome]. With slip, any move can happen."""
        if self.slip:
            return np.broadcast_to(by_move[:, None], (*by_move.shape, len(self.actions)))
        if self.labels:
            by_move = read_only(np.take_along_axis(by_move, self.action_moves, axis=1))
        return by_move[:, :, None]

    @cached_property
    def action_moves(self) -> Integers:
        """[state, action]: the move that each action aims to make."""
        labels = np.array(list(self.labels or range(len(self.actions))), dtype=np.intp)
        return np.broadcast_to(labels, (self.size, len(self.actions)))

    def relabelled(self, labels: ArrayLike) -> GridWorld:
        order = validation.permutations(labels, self.size, len(self.actions))
        return replace(self, labels=np.take_along_axis(self.action_moves, order, axis=1))

    @cached_property
    def moves(self) -> Integers:
        """[move, 2]: each move's compass step in rows and columns."""
        return read_only(np.array([COMPASS[name] for name in self.actions], dtype=np.intp))

    @cached_property
    def _diagonal(self) -> Mask:
        """[move]: True if it leaves a cell by a corner."""
        return np.asarray(self.moves.all(axis=1) & (self.neighbourhood == "moore"))

    @cached_property
    def _neighbours(self) -> Integers:
        """[state, move]: the cell in that direction, or -1 beyond the edge."""
        row, col = np.divmod(np.arange(self.size)[:, None], self.cols)
        down, right = self.moves.T
        if self.neighbourhood == "hex":  # a move to another row goes half a cell sideways
            right = np.where(down == 0, right, (right - 1) // 2 + row % 2)
        row, col = row + down, col + right
        inside = (row >= 0) & (row < self.rows) & (col >= 0) & (col < self.cols)
        return np.where(inside | self.wrap, row % self.rows * self.cols + col % self.cols, -1)

    @cached_property
    def _targets(self) -> Integers:
        """[state, move]: the cell entered, or -1 for a bump."""
        start, end = np.arange(self.size)[:, None], self._neighbours
        passable = self.free[start] & self.free[end] & self._unbarred(start, end)
        if self._diagonal.any() and (self.barriers or not self.cut_corners):
            # A diagonal goes round its corner by one of the two cells beside it.
            sides = np.array([np.roll(end, turn, axis=1) for turn in (1, -1)])
            clear = self._unbarred(start, sides) & self._unbarred(sides, end)
            by_corner = clear.any(axis=0) if self.cut_corners else (clear & self.free[sides]).all(0)
            passable &= by_corner | ~self._diagonal
        return np.where(passable, end, -1)

    def _unbarred(self, start: Integers, end: Integers) -> Mask:
        barred = [first * self.size + second for first, second in self.barriers]
        return np.isin(start * self.size + end, barred, invert=True) if barred else np.asarray(True)

    @cached_property
    def move_successors(self) -> Integers:
        """[state, move]: where a move ends. A wall leads to itself."""
        return read_only(np.where(self._targets < 0, np.arange(self.size)[:, None], self._targets))

    @cached_property
    def move_costs(self) -> Floats:
        """[state, move]: what a move costs."""
        entry = np.array(list(self.terrain))[self._targets] if self.terrain else 1.0
        return read_only(np.where(self._targets < 0, self.bump_cost, entry))

    @cached_property
    def move_chances(self) -> Floats:
        """[move aimed at, move made]: the chance of the second, given the first."""
        count = len(self.actions)
        return read_only(np.where(np.eye(count), 1 - self.slip, self.slip / (count - 1)))

    @cached_property
    def classes(self) -> Integers:
        """[state]: the index in STATE_CLASSES of each cell's place. A torus is all interior."""
        if self.wrap:
            return np.full(self.size, STATE_CLASSES.index("interior"))
        row, col = np.divmod(np.arange(self.size), self.cols)
        down, across = np.abs(2 * row - self.rows + 1), np.abs(2 * col - self.cols + 1)
        rim_row, rim_col = self.rows - 1 - down, self.cols - 1 - across
        corner, edge = (rim_row == 0) & (rim_col == 0), (rim_row == 0) | (rim_col == 0)
        centre = (down <= 1) & (across <= 1)
        return np.select([corner, edge, centre, rim_row == rim_col], [0, 1, 3, 2], 4)

    def _labelled(self, connection: Literal["strong", "weak"]) -> Integers:
        # With nothing in the way a grid is connected, and the search would cost a tenth of a solve.
        if self.walls or self.barriers or self.slip == 1:
            return super()._labelled(connection)
        return read_only(np.zeros(self.size, dtype=np.intp))

    def symmetries(self, states: Integers) -> Group:
        # With labels, an action is no longer a direction, so a turn says nothing about it.
        return Group(self, states) if self.labels else GridGroup(self, states)

    def check_state(self, name: str, state: object) -> int:
        """The number of a free cell that is given by number or as (row, col)."""
        return super().check_state(name, cells.state_number(name, state, self.rows, self.cols))

    def _not_free(self, name: str, number: int) -> ValueError:
        return ValueError(f"{name} must be a free cell, but {number} is a wall")
