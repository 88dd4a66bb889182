"""Rules that settle ties, so that round-off never chooses between equally good shapes."""

from __future__ import annotations

import numpy as np
from scipy.spatial import KDTree

from ..world import Floats, Integers
from .descent import Singles

SAME_DISTANCE = 1e-6  # distances that differ by less than this share are equal
_SAME_STRESS = 1e-3


def lowest(stresses: Floats, count: int) -> Integers:
    """The indices of the `count` lowest stresses. Of those within 0.1 %, the first wins."""
    left, chosen = stresses.copy(), []
    for _ in range(min(count, len(left))):
        # The constant makes exact fits tie, whose stress is all round-off.
        chosen.append(int((left <= left.min() * (1 + _SAME_STRESS) + 1e-4).argmax()))
        left[chosen[-1]] = np.inf
    return np.array(chosen, dtype=np.intp)


def perturbation(count: int, dimensions: int) -> Floats:
    """[state, dimension]: seeded normal noise, which breaks a symmetry the same way every time."""
    return np.random.default_rng(1).normal(size=(dimensions, count)).T


def perturbed(start: Floats) -> Singles:
    """A start of radius about 1, moved by too little to see but by far more than round-off.

    A symmetric start may be a saddle point of the stress, which round-off would leave in any
    direction. Points that coincide move further, as single precision blurs very short distances.
    """
    gaps = KDTree(start).query(start, k=[2])[0]
    sizes = np.where(gaps < 0.003, 0.03, 0.001)
    return np.asarray(start + sizes * perturbation(*start.shape), np.float32)


def merge_ties(distances: Floats) -> Floats:
    """The same distances, with those that differ only by round-off made exactly equal."""
    values, inverse = np.unique(distances, return_inverse=True)
    starts = np.diff(values, prepend=-np.inf) > SAME_DISTANCE * values
    return np.asarray(values[starts][starts.cumsum() - 1][inverse])
