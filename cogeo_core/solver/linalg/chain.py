"""Linear solves with 1 − P, for a batch of chains on one component.

Where P's rows sum to at most 1, elimination needs no pivots, and solves with positive right-hand
sides are accurate in every entry, however small.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lu_factor, lu_solve
from scipy.sparse import csc_array, eye_array
from scipy.sparse.linalg import SuperLU, splu

from ... import limits
from ...world import Floats, Integers
from ..component import Component
from .lapack import factor_band, solve_band
from .triangular import Triangle

# A hair above 1, so that round-off cannot make a chain that never ends singular.
_DIAGONAL = 1 + 2.0**-49
_WIDEST_BAND = 80
# A graph with no narrow order and this many edges a state has nearly full factors, as a random one
# does. Dense elimination is then several times faster.
_MANY_EDGES = 6


class _Banded:
    """The batch as one banded matrix. LAPACK has its transpose, whose columns are dominant."""

    def __init__(self, band: Floats, swaps: NDArray[np.intc]) -> None:
        self.band, self.swaps = band, swaps
        self.flat = band.reshape(-1, band.shape[2]), swaps.ravel() if swaps.any() else None

    @classmethod
    def factor(cls, component: Component, weights: Floats) -> _Banded:
        count, height = len(weights), 3 * component.bandwidth + 1
        entries = np.bincount(
            component.band_slots(count), weights.ravel(), count * component.size * height
        )
        band = entries.astype(float, copy=False).reshape(-1, height)
        band[:, 2 * component.bandwidth] -= _DIAGONAL
        return cls(band.reshape(count, -1, height), factor_band(band).reshape(count, -1))

    def solve(self, sides: Floats, transposed: bool) -> None:
        solve_band(*self.flat, sides.reshape(len(sides), -1), not transposed)

    def take(self, rows: Integers) -> _Banded:
        return _Banded(self.band[rows], self.swaps[rows])


class _Sparse:
    def __init__(self, factors: list[SuperLU[np.float64]]) -> None:
        self.factors = factors

    @classmethod
    def factor(cls, component: Component, weights: Floats) -> _Sparse:
        matrices = _matrices(component, weights)
        # A grid's supernodes are small; with these settings a city map factors four times faster.
        tuning = {"SymmetricMode": True, "DiagPivotThresh": 0.0, "Relax": 1, "PanelSize": 4}
        return cls([splu(each, "MMD_AT_PLUS_A", options=tuning) for each in matrices])

    def solve(self, sides: Floats, transposed: bool) -> None:
        for row, factors in enumerate(self.factors):
            way = "T" if transposed else "N"
            # SciPy documents the second argument, but its type stubs leave it out.
            sides[:, row] = factors.solve(sides[:, row].T, way).T  # type: ignore[call-overload]

    def take(self, rows: Integers) -> _Sparse:
        return _Sparse([self.factors[row] for row in rows])


class _Dense:
    def __init__(self, factors: list[tuple[Floats, NDArray[np.int32]]]) -> None:
        self.factors = factors

    @classmethod
    def factor(cls, component: Component, weights: Floats) -> _Dense:
        # As with a band, LAPACK has the transpose, which needs no pivots.
        matrices = (each.toarray(order="C").T for each in _matrices(component, weights))
        return cls([lu_factor(each, overwrite_a=True, check_finite=False) for each in matrices])

    def solve(self, sides: Floats, transposed: bool) -> None:
        for row, factors in enumerate(self.factors):
            way: Literal[0, 1] = 0 if transposed else 1
            sides[:, row] = lu_solve(factors, sides[:, row].T, way, check_finite=False).T

    def take(self, rows: Integers) -> _Dense:
        return _Dense([self.factors[row] for row in rows])


def _matrices(component: Component, weights: Floats) -> Iterator[csc_array]:
    """P − 1 for each problem."""
    starts = np.broadcast_to(np.arange(component.size), component.successors.shape)
    places, shape = (starts.ravel(), component.successors.ravel()), (component.size,) * 2
    diagonal = _DIAGONAL * eye_array(component.size, format="csc")
    return (csc_array((each.ravel(), places), shape=shape) - diagonal for each in weights)


@dataclass(frozen=True)
class Chain:
    """The factors of P − 1. With a `scale` U [problem, state] they stand for U⁻¹ P U instead."""

    factors: _Banded | _Sparse | _Dense | Triangle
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


def factor(component: Component, weights: Floats) -> Chain:
    """Factor 1 − P, where `weights[problem, move, state]` is P's entry for that move."""
    if component.bandwidth <= _WIDEST_BAND:
        return Chain(_Banded.factor(component, weights))
    size = component.size
    full = component.bandwidth > size / 2 and component.edge_count > _MANY_EDGES * size
    kind = _Dense if full and size <= limits.MAX_GEOMETRY_CELLS else _Sparse
    return Chain(kind.factor(component, weights))
