"""Which way up a shape goes. Stress is blind to turning and mirroring, so these are chosen.

A shape is fitted to a template that depends on the world alone, so it cannot flip merely because
β has moved, and it owes nothing to the shapes made before it.
"""

from __future__ import annotations

import numpy as np
from scipy.linalg import polar
from scipy.sparse import csc_array, diags_array
from scipy.sparse.linalg import splu

from ..symmetry import Group
from ..world import Floats, GridWorld, Integers

_HEIGHT_WEIGHT = 0.1  # enough to fix the sign of the third axis, too little to tilt the other two
_MOST_IMAGES = 1_000_000


def grid_axes(world: GridWorld, states: Integers) -> Floats:
    """[state, 2]: x along the columns and y up the rows, centred, with a mean square of 1."""
    row, col = np.divmod(states, world.cols)
    return standardised(np.column_stack([col, -row]).astype(float))


def standardised(points: Floats) -> Floats:
    """Centred, with a root-mean-square radius of 1 unless they all coincide."""
    centred = points - points.mean(axis=0)
    return np.asarray(centred / (np.sqrt(np.square(centred).sum(axis=1).mean()) or 1))


def align_to_grid(
    world: GridWorld, states: Integers, points: Floats, prior: Floats | None
) -> Floats:
    """Centre, turn and mirror one piece so that it lies as the map does, with its rim high.

    `prior` is the agent's fixed prior, if it has one, which may take symmetries away.
    """
    dimensions, points = points.shape[1], points - points.mean(axis=0)
    axes = grid_axes(world, states)
    x, y = axes.T
    bowl = standardised((x * x + y * y)[:, None])[:, 0]
    template = np.column_stack([x, y, bowl + 0.6 * x * y + 0.3 * (x * x - y * y)])[:, :dimensions]
    # Smooth waves with no symmetry, so that no two copies of a shape fit equally well.
    waves = np.sin(axes @ np.array([[1.9, -1.1, 1.3], [0.7, 2.3, 1.7]]) + [0.4, 1.3, 2.6])
    lopsided = template + 0.3 * waves[:, :dimensions]
    points = _best_copy(world, states, points, lopsided + _bends(world, states, lopsided), prior)
    template += _bends(world, states, template)
    template[:, 2:] *= _HEIGHT_WEIGHT
    return np.asarray(points @ polar(points.T @ template)[0])


def _best_copy(
    world: GridWorld, states: Integers, points: Floats, template: Floats, prior: Floats | None
) -> Floats:
    """Relabelling by a symmetry of the world keeps the stress; take the copy that fits best."""
    group = Group(world, int(world.components[states[0]]))
    if len(group.members) != len(states):
        return points
    elements = np.arange(len(group.turns))
    if prior is not None:
        elements = elements[(prior[group.actions] == prior).all(axis=1)]
    # A torus has several symmetries for each state, so a large one is judged on a sample.
    judged = np.random.default_rng(0).permutation(len(states))[: _MOST_IMAGES // len(elements)]
    copies = points[np.searchsorted(states, group.images(states[judged], elements))]
    fits = np.linalg.svdvals(copies.swapaxes(1, 2) @ template[judged]).sum(axis=1)
    (best,) = group.images(states, elements[[fits.argmax()]])
    return np.asarray(points[np.searchsorted(states, best)])


def _bends(world: GridWorld, states: Integers, template: Floats) -> Floats:
    """The smoothest modes of the piece's graph, each as like a column of `template` as can be.

    Shapes bend along these, so they tell a maze's two sides apart where rows and columns cannot.
    """
    graph = world.graph[states][:, states].astype(float)
    # The graph's Laplacian, shifted a little to make it regular.
    smooth = splu(csc_array(diags_array(graph.sum(axis=1) + 1e-8) - graph)).solve
    modes = template
    for _ in range(6):
        modes = polar(standardised(smooth(standardised(modes))))[0]
    return np.asarray(modes @ polar(modes.T @ template)[0] * np.sqrt(len(states) / 2))
