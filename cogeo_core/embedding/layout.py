"""Coordinates that depend on the world alone, from which shapes start and by which they turn."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy.linalg import polar
from scipy.sparse import csc_array, diags_array
from scipy.sparse.linalg import splu

from ..world import Floats, Integers, World
from .ties import perturbation


def standardised(points: Floats) -> Floats:
    """Centred, with a root-mean-square radius of 1 unless they all coincide."""
    centred = points - points.mean(axis=0)
    return np.asarray(centred / (np.sqrt(np.square(centred).sum(axis=1).mean()) or 1))


class Layout:
    """The map of one component of a world.

    Attributes
    ----------
    axes : array, shape (state, 2)
        The states' positions, standardised. A world without positions gets a spectral layout.
    """

    def __init__(self, world: World, states: Integers) -> None:
        self.world, self.states = world, states
        self._graph = world.graph[states][:, states]
        graph = (self._graph + self._graph.T).astype(float)
        # The graph's Laplacian, shifted by less than its first mode to make it regular.
        laplacian = diags_array(graph.sum(axis=1) + 0.1 / len(states) ** 2) - graph
        self._smooth: Callable[[Floats], Floats] = splu(csc_array(laplacian)).solve
        if world.positions is None:
            self.axes = standardised(self.smoothest_modes(perturbation(len(states), 2), 20))
        else:
            self.axes = standardised(world.positions[states])

    def smoothest_modes(self, template: Floats, steps: int = 6) -> Floats:
        """The Laplacian's lowest modes, each as like a column of `template` as can be.

        Inverse iteration from the template, unlike an eigensolver, leaves no choice of basis to
        round-off where eigenvalues are equal.
        """
        modes = template = template + 1e-3 * perturbation(*template.shape)  # for full rank
        for _ in range(steps):
            modes = polar(standardised(self._smooth(standardised(modes))))[0]
        modes = modes - modes.mean(axis=0)
        return np.asarray(modes @ polar(modes.T @ template)[0] * np.sqrt(len(modes) / 2))

    def angles(self) -> Floats | None:
        """[2, state]: x and y as angles round a torus; None unless edges join opposite sides."""
        if self.world.positions is None:
            return None
        everywhere = self.world.positions * [1, -1]
        places, extent = everywhere[self.states] - everywhere.min(axis=0), np.ptp(everywhere, 0)
        lines = np.array([len(np.unique(axis)) for axis in everywhere.T])
        here, there = self._graph.nonzero()
        if not ((np.abs(places[here] - places[there]) > extent / 2) & (lines > 2)).any():
            return None
        line = places * (lines - 1) / np.where(extent > 0, extent, 1)
        return np.asarray((np.pi * (2 * line + 1) / lines).T)
