"""The turns, mirrors and shifts of a grid, each checked against the grid's moves and costs."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from .base import Integers
from .symmetries import Group

if TYPE_CHECKING:
    from .grid import GridWorld

# The eight symmetries of a square, acting on (row, column). The first four keep rows as rows.
_MIRRORS = np.array([np.diag([down, right]) for down in (1, -1) for right in (1, -1)])
_TURNS = np.concatenate([_MIRRORS, _MIRRORS[:, ::-1]])


class GridGroup(Group):
    """An element is a turn or mirror about cell 0, followed by a shift."""

    world: GridWorld

    def __init__(self, world: GridWorld, states: Integers) -> None:
        super().__init__(world, states)
        self._costs = np.where(world.allowed, world.move_costs, np.inf)
        turns, self._turned_actions = _turned_actions(tuple(map(tuple, world.moves.tolist())))
        self._turns, self._shifts = self._on_torus(turns) if world.wrap else self._on_plane(turns)
        self.actions = self._turned_actions[self._turns]

    def images(self, states: Integers, elements: Integers | slice = slice(None)) -> Integers:
        moved = self._turned(self._turns[elements], states) + self._shifts[elements, :, None]
        rows, cols = self.world.rows, self.world.cols
        return np.asarray(moved[:, 0] % rows * cols + moved[:, 1] % cols)

    def _turned(self, turns: Integers, states: Integers) -> Integers:
        """[turn, 2, state]: rows and columns after turning about cell 0."""
        return np.asarray(_TURNS[turns] @ np.array(np.divmod(states, self.world.cols)))

    def _on_plane(self, turns: Integers) -> tuple[Integers, Integers]:
        """A symmetry keeps the states' bounding box, which fixes the shift of each turn."""
        world, states = self.world, self.states
        turned = self._turned(turns, states)
        low, high = turned.min(axis=2), turned.max(axis=2)
        fits = (high - low == high[0] - low[0]).all(axis=1)
        turns, shifts = turns[fits], low[0] - low[fits]
        row, col = (turned[fits] + shifts[:, :, None]).swapaxes(0, 1)
        images = np.zeros((len(turns), world.size), dtype=np.intp)
        images[:, states] = row * world.cols + col
        ends, costs = world.move_successors, self._costs
        moves = images[:, states, None] * ends.shape[1] + self._turned_actions[turns, None]
        same = ends.take(moves) == images.take(ends[states], axis=1)
        same &= costs.take(moves) == costs[states]
        keeps = same.all(axis=(1, 2)) & (np.sort(images[:, states]) == states).all(axis=1)
        return turns[keeps], shifts[keeps]

    def _on_torus(self, turns: Integers) -> tuple[Integers, Integers]:
        """Cross-correlation finds every shift that lays the turned grid on the grid."""
        rows, cols = self.world.rows, self.world.cols
        turns = turns if rows == cols else turns[turns < len(_MIRRORS)]
        row, col = self._turned(turns, self.states).swapaxes(0, 1)
        kinds = self._kinds_of_cell(turns)
        pictures = np.zeros((len(turns), rows, cols), dtype=np.intp)
        pictures[np.arange(len(turns))[:, None], row % rows, col % cols] = kinds + 1
        # Two pictures are equal where every bit of every cell agrees, each bit counting ±1.
        bits, agreement = int(pictures.max()).bit_length(), np.zeros(pictures.shape)
        for bit in range(bits):
            spectra = np.fft.rfft2(2 * (pictures >> bit & 1) - 1)
            agreement += np.fft.irfft2(spectra[0] * spectra.conj(), s=(rows, cols))
        found = np.argwhere(agreement > bits * rows * cols - 1)
        return turns[found[:, 0]], found[:, 1:]

    def _kinds_of_cell(self, turns: Integers) -> Integers:
        """[turn, state]: equal for turned cells whose moves have the same steps and costs."""
        world, states = self.world, self.states
        ends, costs = world.move_successors[states], self._costs[states]
        down = (ends // world.cols - states[:, None] // world.cols) % world.rows
        steps = down * world.cols + (ends - states[:, None]) % world.cols
        cells, kinds = _distinct_rows(np.column_stack([steps, costs.view(np.intp)]))
        steps, costs = np.split(cells, 2, axis=1)
        row, col = self._turned(turns, steps.ravel()).swapaxes(0, 1)
        steps = (row % world.rows * world.cols + col % world.cols).reshape(-1, *costs.shape)
        order = self._turned_actions[turns].argsort(axis=1)
        turned = [np.c_[each[:, by], costs[:, by]] for each, by in zip(steps, order, strict=True)]
        return _distinct_rows(np.concatenate(turned))[1].reshape(len(turns), -1)[:, kinds]


def _distinct_rows(table: Integers) -> tuple[Integers, Integers]:
    """The distinct rows, and each row's place among them; ten times faster than `axis=0`."""
    rows = np.ascontiguousarray(table).view(f"V{table.shape[1] * table.itemsize}")[:, 0]
    _, first, places = np.unique(rows, return_index=True, return_inverse=True)
    return table[first], places


@cache
def _turned_actions(bearings: tuple[tuple[int, int], ...]) -> tuple[Integers, Integers]:
    """The turns that map the actions on to each other, and [turn, action]: what each becomes."""
    matches = ((np.array(bearings) @ _TURNS.swapaxes(1, 2))[:, :, None] == bearings).all(axis=3)
    return np.flatnonzero(matches.any(axis=2).all(axis=1)), matches.argmax(axis=2)
