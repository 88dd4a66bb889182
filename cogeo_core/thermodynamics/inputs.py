"""Limits, and checks of priors, utilities and temperatures."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..world import Floats

MAX_UTILITY = 1e100  # so that no sum or difference overflows
MAX_TREE_NODES = 10_000
MAX_DRAWS = 100_000
MAX_BALLS = 10_000
MAX_WALKS = 100_000
MAX_TABLE = 10_000_000  # numbers in one array of a sweep


def temperature(name: str, beta: object) -> float:
    return checks.number(name, beta, -math.inf, math.inf)


def numbers(name: str, given: ArrayLike, allowed: str, low: float, high: float) -> Floats:
    """`given` as a new array, if it is a non-empty list of numbers from `low` to `high`."""
    try:
        values = np.asarray(given).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise checks.refuse(name, given, allowed) from None
    if values.ndim != 1 or not len(values) or not low <= values.min() <= values.max() <= high:
        raise checks.refuse(name, given, allowed)
    return values


def temperatures(name: str, betas: ArrayLike) -> Floats:
    return numbers(name, betas, "a list of numbers, which may be infinite", -math.inf, math.inf)


def chances(name: str, weights: ArrayLike) -> Floats:
    """Weights, scaled to sum to 1."""
    allowed = "a list of finite weights, none negative and not all 0"
    values = numbers(name, weights, allowed, 0, float(np.finfo(float).max))
    if not values.any():
        raise checks.refuse(name, weights, allowed)
    # A power of two keeps the sum from overflowing, and rounds nothing.
    values = np.ldexp(values, -np.frexp(values.max())[1])
    return np.asarray(values / values.sum())


def outcomes(prior: ArrayLike, utility: ArrayLike) -> tuple[Floats, Floats]:
    weights = chances("prior", prior)
    allowed = f"a list of {len(weights):,} numbers, one for each prior, within ±{MAX_UTILITY:g}"
    values = numbers("utility", utility, allowed, -MAX_UTILITY, MAX_UTILITY)
    if len(values) != len(weights):
        raise checks.refuse("utility", utility, allowed)
    return weights, values


def check_table(what: str, size: int) -> None:
    if size > MAX_TABLE:
        raise checks.refuse(what, size, f"at most {MAX_TABLE:,}")
