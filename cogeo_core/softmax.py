"""The weighted soft maximum, (1/β) ln Σ w exp(β v), which both papers are built on.

It runs from the minimum at β = −∞, through the mean at 0, to the maximum at +∞. A soft minimum of
costs in bits is the same function at −β ln 2.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .world import Floats

# The logarithm is off by about 1e-16 / β, which shows once β times the values is this small.
_MILD = 0.01


def soft_maximum(
    values: Floats, weights: Floats, beta: ArrayLike = 1.0, axis: int = -1
) -> tuple[Floats, Floats]:
    """The soft maximum along `axis`, and the ratios exp(β (values − that)).

    `weights` sum to 1 along the axis, so `weights * ratios` is the Gibbs distribution. A value of
    weight 0 is ignored, and has ratio 0. The three arguments broadcast together, with one `beta`
    for the whole axis. Nothing is checked here.
    """
    beta = np.asarray(beta, dtype=float)
    falling = beta < 0
    if weights.all() and (falling.all() or not falling.any()):
        peak = (values.min if falling.any() else values.max)(axis, keepdims=True)
        ignored = None
    else:
        ignored, sign = weights == 0, np.where(falling, -1.0, 1.0)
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
        rise = np.log(total) / beta
        mild = ((np.abs(beta * peak) < _MILD) & (np.abs(total - 1) < _MILD)).squeeze(axis)
        if mild.any():
            full = np.broadcast_arrays(gaps, weights, beta)
            rows = (np.moveaxis(array, axis, -1)[mild] for array in full)
            np.moveaxis(rise, axis, -1)[mild] = _mild_rise(*rows)
        return (peak + rise).squeeze(axis), ratios / total


def _mild_rise(gaps: Floats, weights: Floats, beta: Floats) -> Floats:
    """[row, 1]: the soft maximum of rows whose sum of exponentials is close to 1."""
    gaps = np.where(weights > 0, gaps, 0.0)
    exponents = beta * gaps
    rise = np.log1p((weights * np.expm1(exponents)).sum(-1, keepdims=True)) / beta[:, :1]
    flat = np.abs(exponents).max(-1, keepdims=True) < 1e-17
    return np.asarray(np.where(flat, (weights * gaps).sum(-1, keepdims=True), rise))
