"""The turns, mirrors and shifts that map a connected piece of a world onto itself.

Only the goal's own piece counts: cells that cannot reach a goal have no say in its solution.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from .world import ACTIONS, COMPASS, Floats, GridWorld, Integers

# The eight symmetries of a square, acting on (row, column). The first four keep rows as rows.
_MIRRORS = np.array([np.diag([down, right]) for down in (1, -1) for right in (1, -1)])
_TURNS = np.concatenate([_MIRRORS, _MIRRORS[:, ::-1]])


@dataclass(frozen=True, eq=False)
class Symmetries:
    """Symmetry k takes state s to `states[k, s]` and action a to `actions[k, a]`.

    The identity comes first. Walls and states outside the piece stay where they are.
    """

    states: Integers
    actions: Integers


class Group:
    """Every symmetry of one piece. An element is a turn or mirror, followed by a shift."""

    def __init__(self, world: GridWorld, piece: int) -> None:
        self.world = world
        self.inside = world.components == piece
        self.members = np.flatnonzero(self.inside)
        self.turns, self.shifts = self._on_torus() if world.wrap else self._on_plane()
        self.actions = _turned_actions(world.neighbourhood)[self.turns]

    def _turned(self, turns: Integers, states: Integers) -> Integers:
        """[turn, 2, state]: rows and columns after turning about cell 0."""
        return np.asarray(_TURNS[turns] @ np.array(np.divmod(states, self.world.cols)))

    def _on_plane(self) -> tuple[Integers, Integers]:
        """A symmetry keeps the piece's bounding box, which fixes the shift of each turn."""
        turned = self._turned(np.arange(8), self.members)
        low, high = turned.min(axis=2), turned.max(axis=2)
        turns = np.flatnonzero((high - low == high[0] - low[0]).all(axis=1))
        shifts = low[0] - low[turns]
        row, col = (turned[turns] + shifts[:, :, None]).swapaxes(0, 1)
        keeps = self.inside[row * self.world.cols + col].all(axis=1)
        return turns[keeps], shifts[keeps]

    def _on_torus(self) -> tuple[Integers, Integers]:
        """Cross-correlation finds every shift that lays the turned piece on the piece."""
        rows, cols = self.world.rows, self.world.cols
        turns = np.arange(8 if rows == cols else 4)
        row, col = self._turned(turns, self.members).swapaxes(0, 1)
        pictures = np.zeros((len(turns), rows, cols))
        pictures[turns[:, None], row % rows, col % cols] = 1
        spectra = np.fft.rfft2(pictures)
        overlap = np.fft.irfft2(spectra[0] * spectra.conj(), s=(rows, cols))
        found = np.argwhere(overlap > len(self.members) - 0.5)
        return found[:, 0], found[:, 1:]

    def images(self, states: Integers, elements: Integers | slice = slice(None)) -> Integers:
        """[element, state]: where the elements take these states of the piece."""
        moved = self._turned(self.turns[elements], states) + self.shifts[elements, :, None]
        rows, cols = self.world.rows, self.world.cols
        return np.asarray(moved[:, 0] % rows * cols + moved[:, 1] % cols)

    def orbits(self, prior: Floats | None = None) -> tuple[Integers, Integers]:
        """For each member, the first state of its orbit and an element that takes that one to it.

        With a `prior`, only the elements that leave it unchanged count.
        """
        elements = np.arange(len(self.turns))
        if prior is not None:
            elements = elements[(prior[self.actions] == prior).all(axis=1)]
        sources, by = np.full(self.world.size, -1), np.zeros(self.world.size, dtype=np.intp)
        # A torus can have eight elements for each state, so take few states at a time.
        lot = max(1, 20_000 // len(elements))
        while len(waiting := self.members[sources[self.members] < 0][:lot]):
            images = self.images(waiting, elements)
            first = images.min(axis=0) == waiting
            reached, where = np.unique(images[:, first], return_index=True)
            element, source = np.divmod(where, first.sum())
            sources[reached], by[reached] = waiting[first][source], elements[element]
        return sources[self.members], by[self.members]

    def averaging(self, goals: Integers) -> Floats:
        """[goal, action, action]: the matrix that averages a prior over the goal's symmetries."""
        element, goal = np.nonzero(self.images(goals) == goals)
        count = self.actions.shape[1]
        matrices = np.zeros((len(goals), count, count))
        np.add.at(matrices, (goal[:, None], np.arange(count), self.actions[element]), 1)
        return matrices / np.bincount(goal)[:, None, None]


@cache
def _turned_actions(neighbourhood: str) -> Integers:
    """[turn, action]: the action that each becomes."""
    moves = np.array([COMPASS[name] for name in ACTIONS[neighbourhood]])
    turned = moves @ _TURNS.swapaxes(1, 2)
    return np.asarray((turned[:, :, None] == moves).all(axis=3).argmax(axis=2))


def stabiliser(world: GridWorld, goal: int) -> Symmetries:
    """The symmetries that fix `goal`.

    `prior[actions]` lists a prior's images, and `free_energy[states]` the matching free energies.
    """
    goal = world.check_state("goal", goal)
    group = Group(world, int(world.components[goal]))
    elements = np.flatnonzero(group.images(np.array([goal]))[:, 0] == goal)
    states = np.tile(np.arange(world.size), (len(elements), 1))
    states[:, group.members] = group.images(group.members, elements)
    return Symmetries(states, group.actions[elements])
