"""LAPACK's band routines, called so that other threads can run meanwhile.

SciPy's Python wrappers hold the interpreter lock. `scipy.linalg.cython_lapack` exports the same
routines as plain function pointers, and ctypes releases the lock when it calls one.

A band is a C-ordered array [column, 3 · width + 2]: LAPACK's layout for `dgbtrf`, and one more 0.
"""

from __future__ import annotations

from collections.abc import Callable
from ctypes import CFUNCTYPE, PYFUNCTYPE, byref, c_char_p, c_int, c_void_p, py_object, pythonapi

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cython_lapack

from ...world import Floats

_signature = PYFUNCTYPE(c_char_p, py_object)(("PyCapsule_GetName", pythonapi))
_address = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", pythonapi))


def _routine(name: str) -> Callable[..., None]:
    capsule = vars(cython_lapack)["__pyx_capi__"][name]
    signature = _signature(capsule)
    if not signature.endswith(b", int *)"):
        raise ImportError(f"cogeo needs a SciPy whose LAPACK takes C ints, not {signature!r}")
    return CFUNCTYPE(None, *[c_void_p] * signature.count(b"*"))(_address(capsule, signature))


_dgbtrf, _dgbtrs, _dtbtrs = map(_routine, ("dgbtrf", "dgbtrs", "dtbtrs"))


def _whole(*numbers: int) -> list[object]:
    return [byref(c_int(number)) for number in numbers]


def factor_band(band: Floats) -> NDArray[np.intc]:
    """LU in place. Returns how far below each row its pivot was found."""
    rows = np.arange(1, len(band) + 1, dtype=np.intc)
    pivots = np.empty_like(rows)
    size, width, height, status = _whole(len(band), band.shape[1] // 3, band.shape[1], 0)
    _dgbtrf(size, size, width, width, band.ctypes.data, height, pivots.ctypes.data, status)
    return pivots - rows


def solve_band(band: Floats, swaps: NDArray[np.intc] | None, sides: Floats, flip: bool) -> None:
    """Overwrite each C-ordered row of `sides` with its solution; `flip` transposes the matrix."""
    diagonals, factors, answers = band.shape[1] // 3, band.ctypes.data, sides.ctypes.data
    size, width, height, count, status = _whole(len(band), diagonals, band.shape[1], len(sides), 0)
    way = b"T" if flip else b"N"
    if swaps is not None:
        pivots = swaps + np.arange(1, len(band) + 1, dtype=np.intc)
        rows = pivots.ctypes.data
        _dgbtrs(way, size, width, width, count, factors, height, rows, answers, size, status)
        return
    # Unlike dgbtrs, this skips the half of U that only pivoting would fill.
    offset = diagonals * band.itemsize
    triangles = [(b"L", b"U", factors + 2 * offset), (b"U", b"N", factors + offset)]
    for half, unit, start in reversed(triangles) if flip else triangles:
        _dtbtrs(half, way, unit, size, width, count, start, height, answers, size, status)


def substitute(triangle: Floats, sides: Floats) -> None:
    """`solve_band` for a lower triangle with a unit diagonal, stored as [row, width + 1]."""
    size, width, height, count, status = _whole(
        len(triangle), triangle.shape[1] - 1, triangle.shape[1], len(sides), 0
    )
    entries, answers = triangle.ctypes.data, sides.ctypes.data
    _dtbtrs(b"U", b"T", b"U", size, width, count, entries, height, answers, size, status)
