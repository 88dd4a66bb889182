"""Where to draw the states of a world that has no positions.

Pivot MDS (Brandes and Pich 2007) of the shortest paths, or a radial layout for a tree, is the
start for stress majorisation (Gansner, Koren and North 2005). No step depends on chance.
"""

from __future__ import annotations

from functools import lru_cache
from typing import SupportsInt

import numpy as np
from scipy.linalg import polar
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from ..embedding.ties import perturbation
from ..world import Floats, World
from ..world.base import read_only

_PIVOTS = 40
_MAX_STRESS_STATES = 1000  # majorisation needs every pair; larger worlds keep their start
_PAIR_UPDATES = 5e7  # the work that majorisation may do


@lru_cache(maxsize=16)
def positions(world: World) -> Floats:
    """[state, 2]: the world's own positions, with y upwards, or else a stable layout."""
    if world.positions is not None and np.ptp(world.positions[world.states], axis=0).any():
        return world.positions
    graph = world.graph[world.states][:, world.states]
    places = np.full((world.size, 2), np.nan)
    places[world.states] = _layout(csr_array(graph + graph.T), world.weak_components.max() == 0)
    return read_only(places)


def _layout(graph: csr_array, connected: bool) -> Floats:
    count = graph.shape[0]
    if count == 1:
        return np.zeros((1, 2))
    is_tree = connected and graph.nnz == 2 * (count - 1)
    points = _radial(graph) if is_tree else _pivot_mds(graph)
    points += 1e-3 * perturbation(count, 2)  # parts the states that have the same neighbours
    if count <= _MAX_STRESS_STATES:
        points = _majorised(points, _finite(dijkstra(graph, unweighted=True)))
    return _spread(points).round(4)


def _steps_from(graph: csr_array, state: SupportsInt) -> Floats:
    return np.asarray(dijkstra(graph, unweighted=True, indices=[int(state)])[0])


def _finite(steps: Floats) -> Floats:
    """Step counts, with separate components a little further apart than any two linked states."""
    return steps.clip(max=float(steps[np.isfinite(steps)].max()) + 1)


def _pivot_mds(graph: csr_array) -> Floats:
    nearest, rows = np.full(graph.shape[0], np.inf), []
    for _ in range(min(_PIVOTS, len(nearest))):  # each pivot is the furthest from those before
        rows.append(_steps_from(graph, nearest.argmax()))
        nearest = np.minimum(nearest, rows[-1])
    squares = _finite(np.array(rows)).T ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    # Unlike an eigensolver, subspace iteration leaves no choice of basis to round-off.
    axes, product = perturbation(len(rows), 2), squares.T @ squares
    for _ in range(30):
        axes = polar((product + 1e-9 * product.trace() * np.eye(len(rows))) @ axes)[0]
    points = squares @ axes
    return np.asarray(points / points.std())


def _radial(graph: csr_array) -> Floats:
    """A tree in rings round its centre, with an equal angle for each leaf."""
    end = breadth_first_order(graph, 0)[0][-1]
    there = _steps_from(graph, end)
    back = _steps_from(graph, there.argmax())
    order, parents = breadth_first_order(graph, int(np.maximum(there, back).argmin()))
    leaves, first, used, depth = np.zeros((4, len(order)))
    for state in order[:0:-1]:
        leaves[state] = max(leaves[state], 1)
        leaves[parents[state]] += leaves[state]
    for state, parent in zip(order[1:], parents[order[1:]], strict=True):
        first[state], depth[state] = first[parent] + used[parent], depth[parent] + 1
        used[parent] += leaves[state]
    angle = 2 * np.pi * (first + leaves / 2) / leaves[order[0]]
    return np.column_stack([depth * np.sin(angle), depth * np.cos(angle)])


def _majorised(points: Floats, steps: Floats) -> Floats:
    """Lower Σ (distance − steps)² / steps², by Guttman transforms."""
    np.fill_diagonal(steps, np.inf)
    weights = steps**-2
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(steps))
    for _ in range(min(300, int(_PAIR_UPDATES / steps.size))):
        pulls = 1 / (steps * np.maximum(cdist(points, points), 1e-9))
        points = solver @ (pulls.sum(axis=1, keepdims=True) * points - pulls @ points)
    return points


def _spread(points: Floats) -> Floats:
    """Push crowded states apart, so that each can be seen and clicked."""
    gap = 0.6 * np.ptp(points, axis=0).max() / max(np.sqrt(len(points)), 2)
    if np.ptp(points, axis=0).min() < 4 * gap:  # a chain has less room than a sheet
        gap = min(gap, np.ptp(points, axis=0).max() / len(points))
    for _ in range(min(60, 200_000 // len(points))):
        lengths, others = KDTree(points).query(points, k=range(2, min(len(points), 7) + 1))
        away = (points[:, None] - points[others]) / np.maximum(lengths, 1e-9)[..., None]
        points = points + 0.3 * np.einsum("sn,snx->sx", np.maximum(gap - lengths, 0), away)
    return points
