"""How faithful a shape is: its trustworthiness, and the data of its Shepard plot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial.distance import cdist

from .. import checks, geometry
from ..world import Floats, Integers
from .ties import SAME_DISTANCE

if TYPE_CHECKING:
    from ..solver import Space
    from .shape import Shape

NEIGHBOURS = 5
_ROWS_AT_ONCE = 64


@dataclass(frozen=True)
class Shepard:
    """True against embedded distances, for all pairs in reach of each other or a sample of them.

    Attributes
    ----------
    pairs : array of int, shape (pair, 2)
        The two states, the lower first.
    true, embedded : array, shape (pair,)
        The symmetrised distance, and that between the two points.
    total : int
        How many pairs there are to sample from.
    """

    pairs: Integers
    true: Floats
    embedded: Floats
    total: int


def shepard(
    space: Space, shape: Shape, *, limit: int = 4000, seed: int = 0, distances: Floats | None = None
) -> Shepard:
    """The data of a Shepard plot. In a perfect shape, true and embedded distances are equal.

    Parameters
    ----------
    space : Space
    shape : Shape
        An embedding of `space`.
    limit : int
        The most pairs to return.
    seed : int
        Chooses the sample, if there are more pairs than `limit`.
    distances : array, optional
        `geometry.distances(space, shape.distance)`, to save computing it again.

    Returns
    -------
    Shepard

    Raises
    ------
    ValueError
        If `shape` belongs to another world.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(3, 3), beta=1)
    >>> plot = shepard(space, cg.embed(space), limit=10)
    >>> len(plot.pairs), plot.total
    (10, 36)
    """
    limit = checks.whole_number("limit", limit, 1, np.iinfo(np.int32).max)
    random = np.random.default_rng(checks.whole_number("seed", seed, 0, 2**63 - 1))
    if not np.array_equal(np.isfinite(shape.points[:, 0]), space.world.free):
        raise ValueError("shape must be an embedding of the same world as space")
    true = geometry.symmetrised(space, shape.distance if distances is None else distances)
    pairs = np.argwhere(np.triu(np.isfinite(true), 1))
    total = len(pairs)
    pairs = pairs[np.sort(random.choice(total, min(limit, total), replace=False))]
    first, second = pairs.T
    embedded = np.linalg.norm(shape.points[first] - shape.points[second], axis=1)
    return Shepard(pairs, true[first, second], embedded, total)


def rank_errors(true: Floats, points: Floats) -> tuple[int, int]:
    """Trustworthiness (Venna and Kaski 2001) is 1 − the first of these ÷ the second.

    For each state's k nearest points, the first sums how far past k each ranks by true distance.
    The second is the most that this sum could be. Tied distances share their lowest rank:
    scikit-learn's `trustworthiness` orders them arbitrarily, and so faults an exact grid.
    """
    size = len(true)
    count, errors = min(NEIGHBOURS, (size - 1) // 2), 0
    for top in range(0, size, _ROWS_AT_ONCE):
        rows = slice(top, top + _ROWS_AT_ONCE)
        embedded = cdist(points[rows], points, "sqeuclidean")
        np.fill_diagonal(embedded[:, rows], np.inf)
        nearest = np.argpartition(embedded, count, axis=1)[:, :count]
        bounds = np.take_along_axis(true[rows], nearest, axis=1) * (1 - SAME_DISTANCE)
        # The state itself is one of those that are nearer, so ranks start at 1.
        ranks = (true[rows, None] < bounds[:, :, None]).sum(axis=2)
        errors += int((ranks - count).clip(0).sum())
    return errors, size * count * (2 * size - 3 * count - 1) // 2
