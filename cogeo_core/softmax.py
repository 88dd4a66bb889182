"""The weighted soft maximum, (1/β) ln Σ w exp(β v), which both papers are built on.

It runs from the minimum at β = −∞, through the mean at 0, to the maximum at +∞. A soft minimum of
costs in bits is the same function at −β ln 2.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .world import Floats

# The logarithm is off by about 1e-16 / β, which shows once β times the values is this small.
_SMALL = 0.01


def soft_maximum(
    values: Floats, weights: Floats, beta: ArrayLike = 1.0, axis: int = -1
) -> tuple[Floats, Floats]:
    """The soft maximum (1/β) ln Σ w exp(β v) along an axis. The arguments are not checked.

    Parameters
    ----------
    values : array
    weights : array
        They sum to 1 along the axis. A value of weight 0 is ignored.
    beta : float or array
        Any number, 0 and ±∞ included. The three arguments broadcast together, with one `beta` for
        the whole axis.
    axis : int

    Returns
    -------
    maximum : array
        Without that axis.
    ratios : array
        exp(β (values − maximum)), or 0 where the weight is. `weights * ratios` is the Gibbs
        distribution.

    Examples
    --------
    >>> values, weights = np.array([0.0, 1.0]), np.array([0.5, 0.5])
    >>> [round(float(soft_maximum(values, weights, beta)[0]), 3) for beta in (-np.inf, 0, 2)]
    [0.0, 0.5, 0.717]
    """
    beta = np.asarray(beta, dtype=float)
    negative = beta < 0
    if weights.all() and (negative.all() or not negative.any()):
        peak = (values.min if negative.any() else values.max)(axis, keepdims=True)
        ignored = None
    else:
        ignored, sign = weights == 0, np.where(negative, -1.0, 1.0)
        peak = sign * np.where(ignored, -np.inf, sign * values).max(axis, keepdims=True)
    with np.errstate(all="ignore"):
        gaps = values - peak
        exponents = beta * gaps
        if np.isinf(beta).any():
            exponents = np.where(gaps == 0, 0.0, exponents)
        if ignored is not None:
            exponents = np.where(ignored, -np.inf, exponents)
        ratios = np.exp(exponents)
        total = (ratios * weights).sum(axis, keepdims=True)
        offset = np.log(total) / beta
        small = ((np.abs(beta * peak) < _SMALL) & (np.abs(total - 1) < _SMALL)).squeeze(axis)
        if small.any():
            full = np.broadcast_arrays(gaps, weights, beta)
            rows = (np.moveaxis(array, axis, -1)[small] for array in full)
            np.moveaxis(offset, axis, -1)[small] = _offset_by_log1p(*rows)
        return (peak + offset).squeeze(axis), ratios / total


def _offset_by_log1p(gaps: Floats, weights: Floats, beta: Floats) -> Floats:
    """[row, 1]: the soft maximum less the peak, for rows whose exponentials sum to nearly 1."""
    gaps = np.where(weights > 0, gaps, 0.0)
    exponents = beta * gaps
    offset = np.log1p((weights * np.expm1(exponents)).sum(-1, keepdims=True)) / beta[:, :1]
    flat = np.abs(exponents).max(-1, keepdims=True) < 1e-17
    return np.asarray(np.where(flat, (weights * gaps).sum(-1, keepdims=True), offset))
