"""Grid worlds: their states, moves and costs.

State `row * cols + col`, with row 0 at the top. Actions run clockwise from north. A move costs 1;
one that meets a wall or the edge stays in place and costs `bump_cost`.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, shortest_path

from . import checks, limits

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]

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


@dataclass(frozen=True)
class GridWorld:
    """A rectangular grid. Equal settings give equal, hashable worlds.

    `walls` holds state numbers, `wrap` joins opposite edges, and `slip` is the chance that one of
    the other moves happens in place of the chosen one.
    """

    rows: int = 11
    cols: int = 11
    neighbourhood: str = "moore"
    walls: Collection[int] = ()
    wrap: bool = False
    slip: float = 0.0
    bump_cost: float = 1.0

    def __post_init__(self) -> None:
        rows = checks.whole_number("rows", self.rows, 1, limits.MAX_SIDE)
        cols = checks.whole_number("cols", self.cols, 1, limits.MAX_SIDE)
        checks.one_of("neighbourhood", self.neighbourhood, ACTIONS)
        if not isinstance(self.wrap, bool | np.bool_):
            raise checks.refuse("wrap", self.wrap, "True or False")
        if not isinstance(self.walls, Iterable) or isinstance(self.walls, str | bytes):
            raise checks.refuse("walls", self.walls, "a collection of state numbers")
        walls = {checks.whole_number("each of walls", s, 0, rows * cols - 1) for s in self.walls}
        if len(walls) == rows * cols:
            raise ValueError(f"walls cover all {rows * cols} cells; at least one must be free")
        canonical = {
            "rows": rows,
            "cols": cols,
            "walls": tuple(sorted(walls)),
            "wrap": bool(self.wrap),
            "slip": checks.number("slip", self.slip, 0, limits.MAX_SLIP),
            "bump_cost": checks.number(
                "bump_cost", self.bump_cost, limits.MIN_BUMP_COST, limits.MAX_BUMP_COST
            ),
        }
        for name, value in canonical.items():
            object.__setattr__(self, name, value)

    @property
    def size(self) -> int:
        """The number of cells, walls included."""
        return self.rows * self.cols

    @property
    def actions(self) -> tuple[str, ...]:
        return ACTIONS[self.neighbourhood]

    @cached_property
    def moves(self) -> Integers:
        """[action, 2]: each action's step in rows and columns."""
        return np.array([COMPASS[name] for name in self.actions], dtype=np.intp)

    @cached_property
    def free(self) -> Mask:
        """[state]: False at a wall."""
        free = np.ones(self.size, dtype=bool)
        free[list(self.walls)] = False
        return free

    @cached_property
    def states(self) -> Integers:
        """The numbers of the free cells."""
        return np.flatnonzero(self.free)

    @cached_property
    def _targets(self) -> Integers:
        """[state, move]: the cell entered, or -1 for a bump."""
        row, col = np.divmod(np.arange(self.size)[:, None], self.cols)
        row, col = row + self.moves[:, 0], col + self.moves[:, 1]
        inside = (row >= 0) & (row < self.rows) & (col >= 0) & (col < self.cols)
        target = row % self.rows * self.cols + col % self.cols
        return np.where((inside | self.wrap) & self.free[target] & self.free[:, None], target, -1)

    @cached_property
    def successors(self) -> Integers:
        """[state, move]: where a move ends. A wall leads to itself."""
        return np.where(self._targets < 0, np.arange(self.size)[:, None], self._targets)

    @cached_property
    def costs(self) -> Floats:
        """[state, move]: what a move costs."""
        return np.where(self._targets < 0, self.bump_cost, 1.0)

    @cached_property
    def move_chances(self) -> Floats:
        """[action, move]: the chance of each move, given the action chosen."""
        count = len(self.actions)
        return np.where(np.eye(count, dtype=bool), 1 - self.slip, self.slip / (count - 1))

    @cached_property
    def graph(self) -> csr_array:
        """[state, state]: which cells are one move apart. It is symmetric."""
        source, move = np.nonzero(self._targets >= 0)
        edges = (np.ones(len(source), dtype=bool), (source, self._targets[source, move]))
        return csr_array(edges, shape=(self.size, self.size))

    @cached_property
    def pieces(self) -> Integers:
        """[state]: which connected piece a state is in, counted from 0; -1 at a wall."""
        if not self.walls:
            return np.zeros(self.size, dtype=np.intp)
        _, labels = connected_components(self.graph, directed=False)
        pieces = np.full(self.size, -1, dtype=np.intp)
        pieces[self.states] = np.unique(labels[self.states], return_inverse=True)[1]
        return pieces

    @cached_property
    def classes(self) -> Integers:
        """[state]: the index in STATE_CLASSES of each cell's place in the grid."""
        row, col = np.divmod(np.arange(self.size), self.cols)
        down, across = np.abs(2 * row - self.rows + 1), np.abs(2 * col - self.cols + 1)
        rim_row, rim_col = self.rows - 1 - down, self.cols - 1 - across
        corner, edge = (rim_row == 0) & (rim_col == 0), (rim_row == 0) | (rim_col == 0)
        centre = (down <= 1) & (across <= 1)
        return np.select([corner, edge, centre, rim_row == rim_col], [0, 1, 3, 2], 4)

    def shortest_paths(self, goals: Integers) -> Floats:
        """[goal, state]: the fewest moves to each goal, infinite where there is no way."""
        return shortest_path(self.graph, method="D", unweighted=True, indices=goals)

    def check_state(self, name: str, state: object) -> int:
        """Return `state` if it is a free cell; otherwise raise, calling it `name`."""
        number = checks.whole_number(name, state, 0, self.size - 1)
        if not self.free[number]:
            raise ValueError(f"{name} must be a free cell, but {number} is a wall")
        return number
