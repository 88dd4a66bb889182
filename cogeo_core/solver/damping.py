"""What to follow when the plain iteration oscillates or circles. The fixed points stay the same.

Each step of the plain iteration is multiplied by a matrix.
"""

from __future__ import annotations

import numpy as np

from ..world import Floats


def safe_pace(rates: Floats) -> Floats:
    """The largest fraction of a plain step at which no decaying mode overshoots."""
    modes = np.linalg.eigvals(rates)
    decay = np.where(modes.real < -1e-6, -modes.real / np.abs(modes) ** 2, 1)
    return np.asarray(np.minimum(decay.min(axis=1), 1))


def turn_inwards(rates: Floats) -> Floats:
    """The matrix of an implicit step, long enough to make outward spirals wind inwards.

    It stays too short to turn a mode that simply grows, so saddles still repel.
    """
    modes = np.linalg.eigvals(rates)
    spirals = np.abs(modes.imag) > 0.2 * np.abs(modes.real)
    wanted = np.where(spirals & (np.abs(modes) > 1e-8), 8 / np.abs(modes), 0).max(axis=1)
    limit = 0.5 / np.where(spirals, 0, modes.real).max(axis=1, initial=1e-12)
    implicit = np.eye(rates.shape[1]) - np.minimum(wanted, limit)[:, None, None] * rates
    return np.asarray(np.linalg.inv(implicit))
