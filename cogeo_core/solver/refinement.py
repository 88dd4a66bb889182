"""Colour refinement: the actions whose priors stay equal in exact arithmetic.

Round-off would part them at a low β, where the symmetric solution is often unstable. Each
(state, action) pair is coloured by its state, its action and its outcomes; each state by its pairs
out and in; each action by its pairs; and this repeats until no class splits. A colour is a 64-bit
hash, and a multiset of colours is their sum, so the numbering of states and actions has no effect.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..world import Floats, Integers, Mask
from .component import Component, Goal

Colours = NDArray[np.uint64]

_ODD, _OTHER_ODD = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)  # SplitMix64's
# Chances count in units of 1 / this, so that decimals and simple fractions add up exactly.
_CHANCE_UNITS = 720_720 * 10**7


def equal_actions(
    component: Component, goals: Sequence[Goal], steps: Floats, usable: Mask, surprise: Floats
) -> Mask:
    """[goal, action, action]: True for two actions of one class.

    `steps` [goal, state] is 0 where the agent does not act, and `usable` [goal, action, state] is
    False there. `surprise` is the information that each action costs beside its divergence.
    """
    classes = _orbits(component, goals)
    finest = _count(classes)
    weights = np.rint(component.chances * _CHANCE_UNITS).astype(np.uint64)
    costs, extra = _of_numbers(component.costs) | np.uint64(1), _of_numbers(1 + surprise)

    rows, sizes = np.arange(len(goals)), np.zeros(len(goals), dtype=np.intp)
    states, actions = _of_numbers(steps + 1), np.zeros(classes.shape, dtype=np.uint64)
    while len(rows):
        pairs = (component.outcomes(states) * costs * weights).sum(axis=2)
        pairs += (states * _ODD)[:, None]
        pairs += actions[:, :, None] + extra
        pairs = _mixed(pairs) * usable[rows]
        actions = _mixed(pairs.sum(axis=2))
        # The classes never get finer than the orbits of the known symmetries. Most goals get
        # there in one round, and a large symmetric grid is spared hundreds.
        coarse = _count(actions) < finest[rows]
        rows, pairs, actions, last = rows[coarse], pairs[coarse], actions[coarse], sizes[coarse]
        if not len(rows):
            break
        incoming = np.zeros((len(rows), component.size), dtype=np.uint64)
        ends = component.successors + component.size * np.arange(len(rows))[:, None, None]
        flow = component.by_move(pairs[:, :, None] * weights)
        np.add.at(incoming.reshape(-1), ends.ravel(), flow.ravel())
        states = _mixed((pairs.sum(axis=1) + _mixed(incoming)) * (steps[rows] > 0) + _ODD)
        sizes = _count(states) + _count(actions)
        stable = sizes <= last
        classes[rows[stable]] = actions[stable].view(np.intp)
        rows, sizes = rows[~stable], sizes[~stable]
        states, actions = states[~stable], actions[~stable]
    return np.asarray(classes[:, :, None] == classes[:, None])


def _orbits(component: Component, goals: Sequence[Goal]) -> Integers:
    """[goal, action]: the first action of its orbit under the known symmetries of a single goal."""
    group, firsts = component.group, np.array([goal[0] for goal in goals])
    single = np.array([len(goal) == 1 for goal in goals])
    element, row = np.nonzero((group.images(firsts) == firsts) & single)
    orbits = np.tile(group.actions[0], (len(goals), 1))
    np.minimum.at(orbits, row, group.actions[element])
    return orbits


def _count(colours: NDArray[Any]) -> Integers:
    """[row]: the number of different colours."""
    ordered = np.sort(colours, axis=1)
    return np.asarray(1 + (ordered[:, 1:] != ordered[:, :-1]).sum(axis=1))


def _of_numbers(values: Floats) -> Colours:
    """Colours that are equal for positive numbers that agree to 12 digits."""
    return _mixed((values.view(np.uint64) + np.uint64(1 << 11)) >> np.uint64(12))


def _mixed(colours: Colours) -> Colours:
    """Scramble the bits in place, so that different multisets have different sums."""
    for odd in (_ODD, _OTHER_ODD):
        colours *= odd
        colours ^= colours >> np.uint64(31)
    return colours
