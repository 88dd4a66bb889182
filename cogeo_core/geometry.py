"""The distances of a space of goals, and how one-sided they are.

`D[s, g]` is the cost from s to g under g's own policy. `D_sym = (D + Dᵀ) / 2` is what gets
embedded, and `(D − D_sym) / D_sym` is the asymmetry of a pair.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from . import checks
from .world import Floats, Integers

if TYPE_CHECKING:
    from .solver import Space

DISTANCES = ("free_energy", "information", "steps")


@dataclass(frozen=True)
class MeanCosts:
    """[state] means over the rest of a state's piece; NaN at a wall or a state on its own."""

    to_reach: Floats
    to_leave: Floats


def distances(space: Space, distance: str = "free_energy") -> Floats:
    """[start, goal]: free energy, Decision Information alone, or expected steps alone."""
    if checks.one_of("distance", distance, DISTANCES) == "steps":
        return 0.0 - space.value
    # Information is never negative, but round-off can leave it a hair under zero.
    return np.maximum(space.information if distance == "information" else space.free_energy, 0)


def symmetrised(space: Space, distance: str = "free_energy") -> Floats:
    """[state, state]: the mean of the two directions."""
    directed = distances(space, distance)
    return (directed + directed.T) / 2


def asymmetry(space: Space, distance: str = "free_energy") -> Floats:
    """[start, goal], from −1 to 1: positive where the way there is dearer than the way back.

    It is NaN at a wall and for a pair out of reach.
    """
    directed = distances(space, distance)
    total = directed + directed.T
    with np.errstate(invalid="ignore"):
        return np.where(total == 0, 0.0, (directed - directed.T) / total)


def asymmetry_norm(space: Space, distance: str = "free_energy") -> float:
    """‖D − Dᵀ‖ / ‖D + Dᵀ‖ over the pairs in reach: 0 for a symmetric D, and at most 1."""
    directed = distances(space, distance)
    directed[~np.isfinite(directed + directed.T)] = 0
    total = np.linalg.norm(directed + directed.T)
    return float(np.linalg.norm(directed - directed.T) / total) if total else 0.0


def mean_costs(space: Space, distance: str = "free_energy") -> MeanCosts:
    """How dear each state is to reach, and to leave."""
    directed = distances(space, distance)
    counted = np.isfinite(directed)
    np.fill_diagonal(counted, False)
    with np.errstate(invalid="ignore"):
        return MeanCosts(
            *(directed.sum(axis, where=counted) / counted.sum(axis) for axis in (0, 1))
        )


def nearest_neighbours(
    space: Space, state: int, count: int = 8, *, distance: str = "free_energy"
) -> tuple[Integers, Floats]:
    """The states nearest to `state` by D_sym, and their distances. Ties go by state number."""
    state = space.world.check_state("state", state)
    count = checks.whole_number("count", count, 1, np.iinfo(np.int32).max)
    directed = distances(space, distance)
    row = (directed[state] + directed[:, state]) / 2
    row[state] = np.nan
    others = np.flatnonzero(np.isfinite(row))
    # Single precision hides the round-off that would reorder mirror images.
    nearest = others[np.argsort(row[others].astype(np.float32), kind="stable")[:count]]
    return nearest, row[nearest]
