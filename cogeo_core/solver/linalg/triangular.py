"""Chains that seldom move except towards the goal, as the best policy does at a high β.

Split P into D, the moves to a lower level of distance, and the rest R. Then 1 − D is triangular,
so it needs no factoring: a sweep solves it by substitution, a whole level of every problem at a
time. Further sweeps add the paths with one, two, … moves of R (the Gauss–Seidel iteration).
"""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise, starmap

import numpy as np

from ...world import Floats, Integers
from ..component import Component

_NEGLIGIBLE_CHANCE = 1e-13
_MOST_SWEEPS, _BREAK_EVEN = 4, 700


def sweeps_that_pay(component: Component, levels: Integers) -> int:
    """How many sweeps take less time than factoring, by a fit to grids and mazes.

    Each level has a fixed overhead, so large levels favour sweeps, and so does a wide band.
    """
    advantage = component.bandwidth * levels.size / (_BREAK_EVEN * max(levels.max(), 1))
    return min(int(advantage**0.5), _MOST_SWEEPS)


class Levels:
    """The moves of D for a batch, grouped by the level [problem, state] at which they start.

    `moves` are flat indices of [problem, move, state]. Each of `groups` has its span among them,
    and their starts and ends as flat indices of [problem, state].
    """

    def __init__(self, component: Component, levels: Integers) -> None:
        self.component, self.levels = component, levels
        # NumPy sorts numbers of up to 16 bits in linear time.
        levels = levels.astype(np.min_scalar_type(levels.max()))
        moves = np.flatnonzero(component.ahead(levels) < levels[:, None])
        problems = moves // component.successors.size
        starts = moves + component.size * (problems - moves // component.size)
        heights = levels.take(starts)
        order = heights.argsort(kind="stable")
        ends = component.successors.take(moves - problems * component.successors.size)
        self.moves, starts = moves[order], starts[order]
        ends = (ends + component.size * problems)[order]
        spans = starmap(slice, pairwise(np.bincount(heights).cumsum().tolist()))
        self.groups = [(span, starts[span], ends[span]) for span in spans]


class Triangle:
    """P − 1 for a batch of chains, whose `weights` [problem, move, state] are P's entries."""

    def __init__(self, levels: Levels, weights: Floats, sweeps: int = 1) -> None:
        self.levels, self.weights, self.sweeps = levels, weights, sweeps
        self._down = weights.take(levels.moves)

    def converge(self, source: Floats, bound: float, most: int) -> Floats | None:
        """(1 − P)⁻¹ `source` [problem, state], or None if `most` sweeps are not enough.

        No row of R sums to more than `bound`. Later solves take as many sweeps as this one needs
        to be accurate in every entry.
        """
        total = term = self._sweep(source, transposed=False)
        while bound * term.max() > _NEGLIGIBLE_CHANCE * total.min():
            source = self._by_rest(term, transposed=False)
            if (source <= _NEGLIGIBLE_CHANCE * total).all():
                break
            if self.sweeps == most:
                return None
            term = self._sweep(source, transposed=False)
            total, self.sweeps = total + term, self.sweeps + 1
        return total

    def solve(self, sides: Floats, transposed: bool) -> None:
        for side in sides:
            side[:] = term = self._sweep(-side, transposed)
            for _ in range(self.sweeps - 1):
                term = self._sweep(self._by_rest(term, transposed), transposed)
                side += term

    def _sweep(self, source: Floats, transposed: bool) -> Floats:
        """(1 − D)⁻¹, or its transpose, times `source` [problem, state]."""
        values, down = source.flatten(), self._down
        if transposed:
            for span, starts, ends in reversed(self.levels.groups):
                np.add.at(values, ends, down[span] * values[starts])
        else:
            for span, starts, ends in self.levels.groups:
                np.add.at(values, starts, down[span] * values[ends])
        return values.reshape(source.shape)

    def _by_rest(self, values: Floats, transposed: bool) -> Floats:
        """R, or its transpose, times `values` [problem, state]."""
        component = self.levels.component
        if transposed:
            return np.asarray(component.arrivals(self._rest * values[:, None]).sum(axis=1))
        return np.asarray(np.einsum("gms,gms->gs", self._rest, component.ahead(values)))

    @cached_property
    def _rest(self) -> Floats:
        rest = self.weights.copy()
        rest.reshape(-1)[self.levels.moves] = 0
        return rest

    def take(self, rows: Integers) -> Triangle:
        levels = Levels(self.levels.component, self.levels.levels[rows])
        return Triangle(levels, self.weights[rows], self.sweeps)
