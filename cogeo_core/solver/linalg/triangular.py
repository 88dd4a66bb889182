"""Chains that only ever move closer to the goal, as the best policy does at a high β.

With each problem's states sorted by distance, the matrix is triangular and needs no factoring.
"""

from __future__ import annotations

import numpy as np

from ...world import Floats, Integers, Mask
from ..component import Component
from .lapack import solve_triangle


class TriangularOrder:
    """The order of the states for each problem of a batch, and each move's place in the band."""

    def __init__(self, component: Component, distances: Floats, closer: Mask) -> None:
        self.order = np.argsort(distances, axis=1, kind="stable")
        ranks = np.argsort(self.order, axis=1)
        ends = ranks.take(component.successors, axis=1)
        # Any other move lands on the diagonal, which LAPACK takes to be 1 and does not read.
        drops = (ranks[:, None] - ends) * closer
        self.height = int(drops.max()) + 1
        self.slots = ends * self.height + drops

    def triangle(self, problems: Integers, weights: Floats) -> Triangle:
        count, size = len(problems), self.order.shape[1]
        slots = self.slots[problems] + np.arange(count)[:, None, None] * (size * self.height)
        band = np.bincount(slots.ravel(), -weights.ravel(), count * size * self.height)
        return Triangle(
            band.astype(float, copy=False).reshape(count, size, -1), self.order[problems]
        )


class Triangle:
    """P − 1 for a batch of chains, as one lower triangle in a band."""

    def __init__(self, band: Floats, order: Integers) -> None:
        self.band, self.order = band, order
        self.places = (order + order.shape[1] * np.arange(len(order))[:, None]).ravel()

    def solve(self, sides: Floats, transposed: bool) -> None:
        columns = sides.reshape(len(sides), -1)
        ordered = columns.take(self.places, axis=1)
        solve_triangle(self.band.reshape(len(self.places), -1), ordered, transposed)
        columns[:, self.places] = -ordered

    def take(self, rows: Integers) -> Triangle:
        return Triangle(self.band[rows], self.order[rows])
