"""Ranges of β to solve over."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

import numpy as np

from . import checks, limits

MAX_BETAS = 500


def sweep_betas(count: int = 17, first: float = 100.0, last: float = 0.01) -> tuple[float, ...]:
    """Values of β evenly spaced in their logarithm, to three significant figures.

    Parameters
    ----------
    count : int
        From 2 to 500.
    first, last : float
        From 0.001 to 1,000.

    Returns
    -------
    tuple of float

    Examples
    --------
    >>> sweep_betas(5, first=10, last=0.1)
    (10.0, 3.16, 1.0, 0.316, 0.1)
    """
    count = checks.whole_number("count", count, 2, MAX_BETAS)
    first = checks.number("first", first, limits.MIN_BETA, limits.MAX_BETA)
    last = checks.number("last", last, limits.MIN_BETA, limits.MAX_BETA)
    return tuple(float(f"{beta:.3g}") for beta in np.geomspace(first, last, count))


def check_betas(betas: Iterable[float]) -> tuple[float, ...]:
    listed = tuple(islice(betas, MAX_BETAS + 1)) if isinstance(betas, Iterable) else ()
    if not 1 <= len(listed) <= MAX_BETAS:
        raise checks.refuse("betas", betas, f"a sequence of 1 to {MAX_BETAS} numbers")
    return tuple(
        checks.number("each of betas", b, limits.MIN_BETA, limits.MAX_BETA) for b in listed
    )
