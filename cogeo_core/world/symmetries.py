"""Groups of symmetries: permutations of states and actions that leave the dynamics unchanged."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from .base import Floats, Integers, World

# A torus can have eight symmetries for each state, so their images are found a few at a time.
_MOST_IMAGES = 20_000


class Group:
    """The known symmetries of some states that no move enters or leaves.

    This class holds the identity alone. A builder that knows more subclasses it.

    Attributes
    ----------
    states : array of int
        The states that the group acts on, in order.
    actions : array of int, shape (element, action)
        The action that each element turns each action into. The identity comes first.
    """

    def __init__(self, world: World, states: Integers) -> None:
        self.world, self.states = world, states
        self.actions: Integers = np.arange(len(world.actions))[None]

    def images(self, states: Integers, elements: Integers | slice = slice(None)) -> Integers:
        """[element, state]: where the elements take these states."""
        return np.tile(states, (len(self.actions[elements]), 1))

    def keeping(self, prior: Floats | None) -> Integers:
        """The elements that leave a fixed prior unchanged; for a default policy, the identity."""
        if prior is None:
            return np.arange(len(self.actions))
        if prior.ndim == 2:
            return np.zeros(1, dtype=np.intp)
        return np.flatnonzero((prior[self.actions] == prior).all(axis=1))

    def fixing(self, states: Integers) -> Integers:
        """The elements that map these states, given in order, on to themselves."""
        elements = np.flatnonzero(np.isin(self.images(states[:1])[:, 0], states))
        return np.asarray(elements[(np.sort(self.images(states, elements)) == states).all(axis=1)])

    def orbits(self, prior: Floats | None = None) -> tuple[Integers, Integers]:
        """For each state, the first state of its orbit and an element that takes that one to it.

        With a `prior`, only the elements that leave it unchanged count.
        """
        elements = self.keeping(prior)
        sources, by = np.full(self.world.size, -1), np.zeros(self.world.size, dtype=np.intp)
        count = max(1, _MOST_IMAGES // len(elements))
        while len(waiting := self.states[sources[self.states] < 0][:count]):
            images = self.images(waiting, elements)
            first = images.min(axis=0) == waiting
            reached, where = np.unique(images[:, first], return_index=True)
            element, source = np.divmod(where, first.sum())
            sources[reached], by[reached] = waiting[first][source], elements[element]
        return sources[self.states], by[self.states]
