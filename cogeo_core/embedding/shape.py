"""Metric multidimensional scaling of the symmetrised distances.

With δ the true distances and d those between the points, over pairs in reach of each other,
stress-1 is `√(Σ (d − δ)² / Σ d²)`, as in scikit-learn.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial.distance import pdist, squareform

from .. import checks, geometry
from ..progress import Progress, part
from ..world import Floats, Integers
from .alignment import side_by_side
from .orientation import align_to_grid
from .search import lowest_stress

if TYPE_CHECKING:
    from ..solver import Space

_NEGLIGIBLE = 1e-9  # distances all below this are the solver's round-off, and have no shape


@dataclass(frozen=True)
class Shape:
    """Points in the units of `distance`. Gaps between the pieces of a world mean nothing."""

    points: Floats  # [state, dimension]; NaN at a wall
    stress: float
    distance: str = "free_energy"
    pieces: int = 1


@dataclass(frozen=True)
class Shepard:
    """True against embedded distances, for all pairs in reach or a sample of them."""

    pairs: Integers  # [pair, 2], the lower state first
    true: Floats
    embedded: Floats
    total: int  # how many pairs there are to sample from


def embed(
    space: Space,
    dimensions: int = 3,
    *,
    distance: str = "free_energy",
    progress: Progress | None = None,
) -> Shape:
    """The shape of a space, with x along the columns, row 0 at the top and a bowl's rim high.

    `progress(fraction)` is called often; an exception from it cancels the work.
    """
    dimensions = checks.whole_number("dimensions", dimensions, 2, 3)
    world, true = space.world, geometry.symmetrised(space, distance)
    # Not `world.components`: a fixed prior that lacks some moves can cut a piece up further.
    firsts = np.isfinite(true[world.states]).argmax(axis=1)
    pieces = [world.states[firsts == first] for first in np.unique(firsts)]
    tick = part(progress)
    shapes, error, spread, done = [], 0.0, 0.0, 0
    for states in pieces:
        targets = true[np.ix_(states, states)]
        report = part(tick, done, len(states), len(world.states))
        shapes.append(_embed_piece(space, states, targets, dimensions, report))
        fitted = pdist(shapes[-1])
        error += np.square(fitted - squareform(targets, checks=False)).sum()
        spread += np.square(fitted).sum()
        done += len(states)
    points = np.full((world.size, dimensions), np.nan)
    points[np.concatenate(pieces)] = np.concatenate(side_by_side(world, pieces, shapes))
    tick(1.0)
    return Shape(points, float(np.sqrt(error / spread)) if spread else 0.0, distance, len(pieces))


def shepard(space: Space, shape: Shape, *, limit: int = 4000, seed: int = 0) -> Shepard:
    """The data of a Shepard plot, with at most `limit` pairs. A perfect shape has them equal."""
    limit = checks.whole_number("limit", limit, 1, np.iinfo(np.int32).max)
    random = np.random.default_rng(checks.whole_number("seed", seed, 0, 2**63 - 1))
    if not np.array_equal(np.isfinite(shape.points[:, 0]), space.world.free):
        raise ValueError("shape must be an embedding of the same world as space")
    true = geometry.symmetrised(space, shape.distance)
    pairs = np.argwhere(np.triu(np.isfinite(true), 1))
    total = len(pairs)
    pairs = pairs[np.sort(random.choice(total, min(limit, total), replace=False))]
    first, second = pairs.T
    embedded = np.linalg.norm(shape.points[first] - shape.points[second], axis=1)
    return Shepard(pairs, true[first, second], embedded, total)


def _embed_piece(
    space: Space, states: Integers, targets: Floats, dimensions: int, tick: Progress
) -> Floats:
    if targets.max() < _NEGLIGIBLE:
        return np.zeros((len(states), dimensions))
    # Imported here because it is slow to load, and nothing else in the core needs it.
    from sklearn.manifold import smacof

    scale = np.sqrt(np.square(targets).mean())
    scaled = targets / scale
    start = lowest_stress(space.world, states, scaled, dimensions, tick)
    # The last steps are in double precision.
    points, _ = smacof(scaled, n_components=dimensions, init=start, n_init=1, max_iter=2)
    return align_to_grid(space.world, states, points * scale, space.agent.fixed_prior(space.world))
