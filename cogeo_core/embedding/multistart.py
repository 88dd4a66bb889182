"""Metric scaling from many starts, for one component of a world.

Stress has many local minima: at low β the classical start gets stuck where a dome finds the ball,
and at high β a saddle does better than the dome. So fixed and seeded starts descend together, and
the worst are dropped after each round. A large component screens its starts on a sample of states.
"""

from __future__ import annotations

import numpy as np
from scipy.linalg import polar

from ..progress import Progress, part
from ..world import Floats
from .descent import Singles, descend, stresses
from .layout import Layout
from .ties import lowest, perturbation, perturbed

_LANDMARKS = 200
_SEEDED_STARTS = 20
# Each round is the steps to take, and how many starts then go on.
_SCREENING = ((30, 8), (40, 4))
_REFINING = ((40, 2), (60, 1), (400, 1))
_TOLERANCE = 2e-4  # of a step, as a share of the stress
# A bent map settles in about this many steps, mostly too few to lose its symmetry.
_SETTLING = 30
# It is kept if its stress is within this share of the best. It shows the world's symmetry and
# moves smoothly with β, where the very best shape is often asymmetric and changes abruptly.
_ALLOWANCE = 0.012


def multistart(layout: Layout, targets: Floats, dimensions: int, progress: Progress) -> Floats:
    """[state, dimension] points whose distances best match `targets`, which are about 1."""
    wanted = targets.astype(np.float32)
    surfaces = np.array([perturbed(surface) for surface in _surfaces(layout, dimensions)])
    symmetric = descend(wanted, surfaces, _SETTLING, 0, part(progress, 0, 1, 8))
    screened = _screen(layout, wanted, dimensions, part(progress, 1, 0, 8))
    starts = np.concatenate([symmetric, screened])
    best = _eliminate(wanted, starts, _REFINING, part(progress, 1, 6, 8))
    stress = stresses(wanted, best)[0]
    good = symmetric[stresses(wanted, symmetric) <= (1 + _ALLOWANCE) * stress]
    if len(good):
        best = descend(wanted, good[:1], 100, 10 * _TOLERANCE * stress, part(progress, 7, 1, 8))
    return np.asarray(best[0], float)


def _screen(layout: Layout, targets: Singles, dimensions: int, progress: Progress) -> Singles:
    """The best few of the classical and seeded starts, judged on at most `_LANDMARKS` states."""
    random, states = np.random.default_rng(0), layout.states
    sample = np.sort(random.permutation(len(states))[:_LANDMARKS])
    few = targets[np.ix_(sample, sample)]
    seeded = random.normal(size=(_SEEDED_STARTS, len(sample), dimensions))
    starts = np.array([perturbed(_classical(few, dimensions)), *seeded], np.float32)
    points = _eliminate(few, starts, _SCREENING, progress)
    if len(sample) == len(states):
        return points
    nearness = (layout.world.shortest_paths(states[sample])[:, states].T + 0.1) ** -4
    spread = nearness / nearness.sum(axis=1, keepdims=True) @ points
    return np.array([perturbed(start) for start in spread])


def _eliminate(
    targets: Singles, points: Singles, rounds: tuple[tuple[int, int], ...], progress: Progress
) -> Singles:
    """Descend round by round, and keep the best starts after each."""
    stress = 0.1
    for number, (steps, survivors) in enumerate(rounds):
        report = part(progress, number, 1, len(rounds))
        points = descend(targets, points, steps, _TOLERANCE * stress, report)
        scores = stresses(targets, points)
        points, stress = points[lowest(scores, survivors)], scores.min()
    return points


def _surfaces(layout: Layout, dimensions: int) -> list[Floats]:
    """The map itself: flat, or bent into a bowl and two saddles; and rolled up, if it wraps."""
    x, y = layout.axes.T
    surfaces = [(x, y, height / 2) for height in (x * x + y * y, x * y, x * x - y * y)]
    angles = layout.angles()
    if dimensions == 2:
        # A flat map of a torus has to fold through itself, in a way that round-off decides.
        surfaces = surfaces[:1] if angles is None else []
    if angles is not None:
        for around, through in (angles, angles[::-1]):
            radius = 2 + np.cos(through)
            surfaces.append((radius * np.cos(around), radius * np.sin(around), np.sin(through)))
    return [np.column_stack(surface[:dimensions]) for surface in surfaces]


def _classical(targets: Singles, dimensions: int) -> Floats:
    """Classical scaling, with a seeded choice among equal eigenvalues and none that is negative."""
    inner = -(targets.astype(float) ** 2) / 2
    inner -= inner.mean(axis=0)
    inner -= inner.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(inner)
    values, vectors = values[::-1].clip(0), vectors[:, ::-1]
    last = values[:dimensions][-1]
    above, tied = values > last + 1e-4 * values[0], np.abs(values - last) <= 1e-4 * values[0]
    noise = perturbation(len(inner), dimensions)
    chosen = np.linalg.qr(vectors[:, tied] @ (vectors[:, tied].T @ noise[:, above.sum() :]))[0]
    points = np.column_stack([vectors[:, above] * np.sqrt(values[above]), chosen * np.sqrt(last)])
    points = np.pad(points, ((0, 0), (0, dimensions - points.shape[1])))
    # The eigenvectors' signs are arbitrary too.
    return np.asarray(points @ polar(points.T @ noise)[0])
