"""Linear solves with 1 − P, for a batch of chains on one piece.

P's rows sum to at most 1, so elimination needs no pivots, and solves with positive right-hand
sides are accurate in every entry, however small.
"""

from __future__ import annotations

from typing import Protocol

import numpy as np
from scipy.linalg.blas import dtbsv
from scipy.linalg.lapack import dgbtrf, dgbtrs
from scipy.sparse import csc_array, eye_array
from scipy.sparse.linalg import SuperLU, splu

from ..world import Floats, Integers
from .piece import Piece

# A hair above 1, so that round-off cannot make a chain that never ends singular.
_DIAGONAL = 1 + 2.0**-49
_WIDEST_BAND = 64


class Chain(Protocol):
    def solve(self, sources: Floats, transposed: bool = False) -> Floats:
        """Solve for [member, state] or [member, column, state] right-hand sides."""

    def take(self, members: Integers) -> Chain:
        """The chains of some members."""


def factor(piece: Piece, weights: Floats) -> Chain:
    """Factor 1 − P, where `weights[member, move, state]` is P's entry for that move."""
    if piece.bandwidth > _WIDEST_BAND:
        return _Sparse([_sparse_factors(piece, each) for each in weights])
    width, height = piece.bandwidth, 3 * piece.bandwidth + 1
    count, states = len(weights), np.arange(piece.size)
    # The batch is one banded matrix. LAPACK gets its transpose, whose columns are dominant.
    within = states * height + 2 * width + piece.successors - states
    slots = np.arange(count)[:, None, None] * (piece.size * height) + within
    store = np.bincount(slots.ravel(), -weights.ravel(), (count * piece.size + 1) * height)
    band = store.astype(float, copy=False).reshape(-1, height)
    band[:, 2 * width] += _DIAGONAL
    _, pivots, _ = dgbtrf(band[:-1].T, width, width, overwrite_ab=True)
    swaps = pivots - np.arange(len(pivots), dtype=pivots.dtype)
    return _Banded(band, swaps.reshape(count, -1))


class _Banded:
    """LAPACK's band factors, with one spare row so that views may start inside the first."""

    def __init__(self, band: Floats, swaps: Integers) -> None:
        self.band, self.swaps = band, swaps
        self.swapped = swaps.any()
        height = band.shape[1]
        self.width = width = height // 3
        flat = band.ravel()
        self.upper = flat[width : width - height].reshape(-1, height).T
        self.lower = flat[2 * width : 2 * width - height].reshape(-1, height).T

    def solve(self, sources: Floats, transposed: bool = False) -> Floats:
        count, size = self.swaps.shape
        stacked = sources.reshape(count, -1, size).swapaxes(0, 1).copy()
        columns, width = stacked.reshape(len(stacked), -1), self.width
        if self.swapped:
            pivots = self.swaps.ravel() + np.arange(count * size)
            band, trans = self.band[:-1].T, int(not transposed)
            columns[:] = dgbtrs(band, width, width, columns.T, pivots, trans=trans)[0].T
        elif transposed:
            for column in columns:
                dtbsv(width, self.lower, column, lower=1, diag=1, overwrite_x=1)
                dtbsv(width, self.upper, column, overwrite_x=1)
        else:
            # Unlike dgbtrs, this skips the half of U that only pivoting would fill.
            for column in columns:
                dtbsv(width, self.upper, column, trans=1, overwrite_x=1)
                dtbsv(width, self.lower, column, lower=1, trans=1, diag=1, overwrite_x=1)
        return stacked.swapaxes(0, 1).reshape(sources.shape)

    def take(self, members: Integers) -> Chain:
        size = self.swaps.shape[1]
        rows = np.append(members[:, None] * size + np.arange(size), -1)
        return _Banded(self.band.take(rows, axis=0), self.swaps[members])


def _sparse_factors(piece: Piece, weights: Floats) -> SuperLU[np.float64]:
    starts = np.broadcast_to(np.arange(piece.size), weights.shape)
    entries = (weights.ravel(), (starts.ravel(), piece.successors.ravel()))
    matrix = _DIAGONAL * eye_array(piece.size, format="csc") - csc_array(
        entries, shape=(piece.size, piece.size)
    )
    return splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})


class _Sparse:
    def __init__(self, factors: list[SuperLU[np.float64]]) -> None:
        self.factors = factors

    def solve(self, sources: Floats, transposed: bool = False) -> Floats:
        pairs = zip(self.factors, sources, strict=True)
        return np.array([lu.solve(each.T, "T" if transposed else "N").T for lu, each in pairs])

    def take(self, members: Integers) -> Chain:
        return _Sparse([self.factors[member] for member in members])


class Rescaled:
    """The chain U⁻¹ P U, for a diagonal U, solved with the factors of P."""

    def __init__(self, chain: Chain, scale: Floats) -> None:
        self.chain, self.scale = chain, scale

    def solve(self, sources: Floats, transposed: bool = False) -> Floats:
        scale = self.scale if sources.ndim == 2 else self.scale[:, None]
        if transposed:
            return self.chain.solve(sources / scale, True) * scale
        return self.chain.solve(sources * scale) / scale

    def take(self, members: Integers) -> Chain:
        return Rescaled(self.chain.take(members), self.scale[members])
