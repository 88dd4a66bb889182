"""Linear solves with 1 − P, for a batch of chains on one component.

Where P's rows sum to at most 1, elimination needs no pivots, and solves with positive right-hand
sides are accurate in every entry, however small.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, eye_array

from ...world import Floats, Integers
from ..component import Component
from .banded import Banded, Memory
from .triangular import Triangle
from .unbanded import Unbanded, dense_lu, krylov, sparse_lu

# Just above 1, so that round-off cannot make a chain that never ends singular.
_DIAGONAL = 1 + 2.0**-49
_WIDEST_BAND = 80
_LARGEST_DENSE = 4096  # states: 130 MB a matrix
# On a random graph, the mean degrees at which sparse factors are nearly full, and start to fill.
_FULL, _FILLING = 11, 2.5


@dataclass(frozen=True)
class Chain:
    """The factors of P − 1. With a `scale` U [problem, state] they stand for U⁻¹ P U instead."""

    factors: Banded | Unbanded | Triangle
    scale: Floats | None = None

    def solve(self, sources: Floats, transposed: bool = False) -> Floats:
        """Solve for [problem, state] or [problem, column, state] right-hand sides."""
        stacked = sources[None] if sources.ndim == 2 else sources.swapaxes(0, 1)
        sides = np.empty(stacked.shape)
        scale = 1.0 if self.scale is None else 1 / self.scale if transposed else self.scale
        np.multiply(stacked, -scale, out=sides)
        self.factors.solve(sides, transposed)
        if self.scale is not None:
            sides *= 1 / scale
        return sides[0] if sources.ndim == 2 else sides.swapaxes(0, 1)

    def take(self, rows: Integers) -> Chain:
        return Chain(self.factors.take(rows), None if self.scale is None else self.scale[rows])


def factor(component: Component, weights: Floats, memory: Memory | None = None) -> Chain:
    """Factor 1 − P, where `weights[problem, move, state]` is P's entry for that move."""
    if component.bandwidth <= _WIDEST_BAND:
        return Chain(Banded.factor(component, weights, _DIAGONAL, memory))
    method = sparse_lu
    if too_large_to_factor(component):
        method = krylov
    elif _has_no_band(component) and component.mean_degree > _FULL:
        method = dense_lu
    starts = np.broadcast_to(np.arange(component.size), component.successors.shape)
    places, shape = (starts.ravel(), component.successors.ravel()), (component.size,) * 2
    diagonal = _DIAGONAL * eye_array(component.size, format="csc")
    matrices = (csc_array((each.ravel(), places), shape=shape) - diagonal for each in weights)
    return Chain(Unbanded([method(each) for each in matrices]))


def too_large_to_factor(component: Component) -> bool:
    """Whether this looks like a large random graph, whose factors would fill the memory."""
    large = component.size > _LARGEST_DENSE
    return large and _has_no_band(component) and component.mean_degree > _FILLING


def _has_no_band(component: Component) -> bool:
    return component.bandwidth > component.size / 4
