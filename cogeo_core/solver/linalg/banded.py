"""Solves with P − 1 for a batch of chains, stacked into one band matrix.

LAPACK is given the transpose, whose columns are dominant, so that it has no need to pivot.
"""

from __future__ import annotations

import weakref
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...world import Floats, Integers
from ..component import Component
from .lapack import factor_band, solve_band, substitute

_MANY_SIDES = 4


class Memory:
    """Reuses the memory of bands that are no longer needed, since fresh pages are slow to get."""

    def __init__(self) -> None:
        self._unused: list[NDArray[np.uint8]] = []

    def zeros(self, length: int) -> Floats:
        """An array whose memory comes back here once nothing refers to it."""
        block = self._unused.pop() if self._unused else np.empty(0, np.uint8)
        if len(block) < 8 * length:
            block = np.empty(8 * length, np.uint8)
        block[: 8 * length] = 0
        # Views of a plain slice would refer to `block` itself, and would not keep the slice alive.
        array = np.frombuffer(block.data, count=length)
        weakref.finalize(array, self._unused.append, block)
        return array


class Banded:
    """LAPACK's factors [problem, state, diagonal] and row swaps, of which only `rows` count."""

    def __init__(self, band: Floats, swaps: NDArray[np.intc] | None, rows: Integers) -> None:
        self.band, self.swaps, self.rows = band, swaps, rows

    @classmethod
    def factor(
        cls, component: Component, weights: Floats, diagonal: float, memory: Memory | None
    ) -> Banded:
        count, height = len(weights), component.band_height
        length = count * component.size * height
        entries = memory.zeros(length) if memory else np.zeros(length)
        np.add.at(entries, component.band_slots(count), weights.ravel())
        band = entries.reshape(-1, height)
        band[:, height // 3 * 2] -= diagonal
        swaps = factor_band(band).reshape(count, -1)
        return cls(
            band.reshape(count, -1, height), swaps if swaps.any() else None, np.arange(count)
        )

    def solve(self, sides: Floats, transposed: bool) -> None:
        columns = sides.reshape(len(sides), -1)
        if transposed or self.swaps is not None or len(sides) < _MANY_SIDES:
            solve_band(*self._stacked, columns, not transposed)
            return
        inverse_diagonal, lower, reversed_upper = self._triangles
        columns *= inverse_diagonal
        substitute(lower, columns)
        backwards = columns[:, ::-1].copy()
        substitute(reversed_upper, backwards)
        columns[:] = backwards[:, ::-1]

    def take(self, rows: Integers) -> Banded:
        return Banded(self.band, self.swaps, self.rows[rows])

    @cached_property
    def _stacked(self) -> tuple[Floats, NDArray[np.intc] | None]:
        rows = slice(None) if len(self.rows) == len(self.band) else self.rows
        swaps = None if self.swaps is None else self.swaps[rows].ravel()
        return self.band[rows].reshape(-1, self.band.shape[2]), swaps

    @cached_property
    def _triangles(self) -> tuple[Floats, Floats, Floats]:
        """The factors laid out for forward substitution with no division: nearly twice as fast.

        The width is made odd, because OpenBLAS is slow at the multiples of 16.
        """
        band, rows = self.band, self.rows
        middle, width = band.shape[2] // 3 * 2, band.shape[2] // 3 | 1
        lower = band[rows, :, middle - width : middle + 1]
        upper = band[rows[::-1], ::-1, middle + width : middle - 1 : -1]
        lower, upper = (
            np.ascontiguousarray(each).reshape(-1, width + 1) for each in (lower, upper)
        )
        inverse_diagonal = 1 / lower[:, -1]
        lower *= inverse_diagonal[:, None]
        return inverse_diagonal, lower, upper
