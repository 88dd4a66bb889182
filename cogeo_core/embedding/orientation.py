"""The orientation of a shape. Stress does not change under rotation or reflection, so a rule must.

A shape is fitted to a template that depends on the world alone (orthogonal Procrustes), so it
cannot flip merely because β has moved, and does not depend on the shapes made before it.
"""

from __future__ import annotations

import numpy as np
from scipy.linalg import polar

from ..world import Floats
from .layout import Layout, standardised
from .ties import perturbation

_HEIGHT_WEIGHT = 0.1  # enough to fix the sign of the third axis, too little to tilt the other two
_TIE_WEIGHT = 0.003  # of the asymmetric template, for an axis that the symmetric one leaves free
_MOST_IMAGES = 1_000_000


def orient(layout: Layout, points: Floats, prior: Floats | None) -> Floats:
    """Centre, rotate and reflect one component so that it lies as the map does, with its rim high.

    `prior` is the agent's fixed prior, if it has one, which may take symmetries away.
    """
    dimensions, points = points.shape[1], points - points.mean(axis=0)
    x, y = layout.axes.T
    bowl = standardised((x * x + y * y)[:, None])[:, 0]
    template = np.column_stack([x, y, bowl + 0.6 * x * y + 0.3 * (x * x - y * y)])[:, :dimensions]
    # Smooth waves with no symmetry, so that no two copies of a shape fit equally well.
    phases = layout.axes @ np.array([[1.9, -1.1, 1.3], [0.7, 2.3, 1.7]]) + [0.4, 1.3, 2.6]
    asymmetric = template + 0.3 * np.sin(phases[:, :dimensions])
    # Shapes bend along the graph's modes, which tell a maze's two sides apart where x and y cannot.
    asymmetric += layout.smoothest_modes(asymmetric)
    template += layout.smoothest_modes(template)
    points = _best_copy(layout, points, asymmetric, prior)
    template += _TIE_WEIGHT * (asymmetric + perturbation(*points.shape))
    template[:, 2:] *= _HEIGHT_WEIGHT
    return np.asarray(points @ polar(points.T @ template)[0])


def _best_copy(layout: Layout, points: Floats, template: Floats, prior: Floats | None) -> Floats:
    """Relabelling by a symmetry of the world keeps the stress; take the copy that fits best."""
    world, states = layout.world, layout.states
    group = world.symmetries(world.linked_to(states))
    if len(group.states) != len(states):
        return points
    elements = group.keeping(prior)
    # A torus has several symmetries for each state, so a large one is judged on a sample.
    judged = np.random.default_rng(0).permutation(len(states))[: _MOST_IMAGES // len(elements)]
    copies = points[np.searchsorted(states, group.images(states[judged], elements))]
    fits = np.linalg.svdvals(copies.swapaxes(1, 2) @ template[judged]).sum(axis=1)
    first_best = (fits >= fits.max() * (1 - 1e-5)).argmax()
    (best,) = group.images(states, elements[[first_best]])
    return np.asarray(points[np.searchsorted(states, best)])
