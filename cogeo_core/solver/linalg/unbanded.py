"""Solves with P − 1 where no order of the states gives a narrow band, one problem at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Literal

import numpy as np
from scipy.linalg import lu_factor, lu_solve
from scipy.sparse import csc_array, csr_array, diags_array
from scipy.sparse.linalg import LinearOperator, gmres, splu

from ...world import Floats, Integers

# From right-hand sides [column, state], and whether to transpose the matrix, to the solutions.
Solve = Callable[[Floats, bool], Floats]

_TOLERANCE, _RESTART, _MOST_RESTARTS = 1e-10, 60, 5  # of GMRES


class Unbanded:
    def __init__(self, solves: list[Solve]) -> None:
        self.solves = solves

    def solve(self, sides: Floats, transposed: bool) -> None:
        for row, solve in enumerate(self.solves):
            sides[:, row] = solve(sides[:, row], transposed)

    def take(self, rows: Integers) -> Unbanded:
        return Unbanded([self.solves[row] for row in rows])


def sparse_lu(matrix: csc_array) -> Solve:
    # A grid's supernodes are small; with these settings a city map factors four times faster.
    tuning = {"SymmetricMode": True, "DiagPivotThresh": 0.0, "Relax": 1, "PanelSize": 4}
    factors = splu(matrix, "MMD_AT_PLUS_A", options=tuning)
    # SciPy documents the second argument, but its type stubs leave it out.
    return lambda sides, transposed: factors.solve(sides.T, "T" if transposed else "N").T  # type: ignore[call-overload]


def dense_lu(matrix: csc_array) -> Solve:
    # As with a band, LAPACK has the transpose, which needs no pivots.
    factors = lu_factor(matrix.toarray(order="C").T, overwrite_a=True, check_finite=False)

    def solve(sides: Floats, transposed: bool) -> Floats:
        way: Literal[0, 1] = 0 if transposed else 1
        return np.asarray(lu_solve(factors, sides.T, way, check_finite=False).T)

    return solve


def krylov(matrix: csc_array) -> Solve:
    """GMRES, preconditioned by each state's likeliest move. If it stalls, sparse LU takes over.

    A chain that spreads its weight on a random graph mixes fast, and one that does not is close to
    the preconditioner. Unlike elimination, GMRES is accurate only in a solution's largest entries.
    """
    diagonal, states = diags_array(matrix.diagonal()), np.arange(matrix.shape[0])
    moves = csr_array(matrix - diagonal)
    chances, ends = moves.max(axis=1).toarray(), np.asarray(moves.argmax(axis=1), dtype=np.intp)
    likeliest = csc_array((chances, (states, ends)), shape=matrix.shape, dtype=np.float64)
    rough = sparse_lu(csc_array(likeliest + diagonal))
    exact = cache(lambda: sparse_lu(matrix))

    def solve_one(side: Floats, transposed: bool) -> Floats:
        if not exact.cache_info().currsize:
            solution, failed = gmres(
                matrix.T if transposed else matrix,
                side,
                M=LinearOperator(matrix.shape, lambda x: rough(x, transposed), dtype=float),
                rtol=_TOLERANCE,
                restart=_RESTART,
                maxiter=_MOST_RESTARTS,
            )
            if not failed:
                return solution
        return exact()(side, transposed)

    return lambda sides, transposed: np.array([solve_one(side, transposed) for side in sides])
