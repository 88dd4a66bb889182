"""The search for the lowest stress in one connected piece of a world.

Stress has many local minima: at low β the classical start crumples where a dome finds the ball,
and at high β the dome loses to a saddle. So fixed and seeded starts race, and the worst drop out.
A large piece runs the race on a sample of its states first.
"""

from __future__ import annotations

import numpy as np
from scipy.linalg import eigh

from ..progress import Progress, part
from ..world import Floats, GridWorld, Integers
from .descent import Singles, descend, stresses
from .orientation import grid_axes

_LANDMARKS = 200
_SEEDED_STARTS = 20
# Each round is the steps to take, and how many starts then go on.
_HEATS = ((30, 8), (40, 4))
_FINALS = ((40, 2), (60, 1), (400, 1))
_TOLERANCE = 2e-4  # of a step, as a share of the stress
# A bent grid settles in about this many steps, which is too few for round-off to crumple it.
_SETTLING = 30
# It is kept if its stress is within this share of the best. It shows the world's symmetry and
# moves smoothly with β, where the very best shape is often lopsided and changes by leaps.
_ALLOWANCE = 0.012


def lowest_stress(
    world: GridWorld, states: Integers, targets: Floats, dimensions: int, tick: Progress
) -> Floats:
    """[state, dimension] points whose distances best match `targets`, which are about 1."""
    wanted = targets.astype(np.float32)
    surfaces = np.array(_surfaces(world, states, dimensions), np.float32)
    tidy = descend(wanted, surfaces, _SETTLING, 0, part(tick, 0, 1, 8))
    rivals = _heats(world, states, wanted, dimensions, part(tick, 1, 0, 8))
    best = _race(wanted, np.concatenate([tidy, rivals]), _FINALS, part(tick, 1, 6, 8))
    stress = stresses(wanted, best)[0]
    good = tidy[stresses(wanted, tidy) <= (1 + _ALLOWANCE) * stress]
    if len(good):
        best = descend(wanted, good[:1], 100, 10 * _TOLERANCE * stress, part(tick, 7, 1, 8))
    return np.asarray(best[0], float)


def _heats(
    world: GridWorld, states: Integers, targets: Singles, dimensions: int, tick: Progress
) -> Singles:
    """The best few of the classical and seeded starts, raced on at most `_LANDMARKS` states."""
    random = np.random.default_rng(0)
    sample = np.sort(random.permutation(len(states))[:_LANDMARKS])
    few = targets[np.ix_(sample, sample)]
    seeded = random.normal(size=(_SEEDED_STARTS, len(sample), dimensions))
    points = _race(few, np.array([_classical(few, dimensions), *seeded], np.float32), _HEATS, tick)
    if len(sample) == len(states):
        return points
    nearness = (world.shortest_paths(states[sample])[:, states].T + 0.1) ** -4
    return np.asarray(nearness / nearness.sum(axis=1, keepdims=True) @ points, np.float32)


def _race(
    targets: Singles, points: Singles, rounds: tuple[tuple[int, int], ...], tick: Progress
) -> Singles:
    stress = 0.1
    for number, (steps, survivors) in enumerate(rounds):
        report = part(tick, number, 1, len(rounds))
        points = descend(targets, points, steps, _TOLERANCE * stress, report)
        scores = stresses(targets, points)
        points, stress = points[np.argsort(scores, kind="stable")[:survivors]], scores.min()
    return points


def _surfaces(world: GridWorld, states: Integers, dimensions: int) -> list[Floats]:
    """The grid itself: flat, or bent into a bowl and two saddles; and rolled up, if it wraps."""
    x, y = grid_axes(world, states).T
    surfaces = [(x, y, height / 2) for height in (x * x + y * y, x * y, x * x - y * y)]
    surfaces = surfaces[: 3 if dimensions == 3 else 1]
    if world.wrap:
        row, col = np.divmod(states, world.cols)
        turns = np.pi * (2 * col + 1) / world.cols, np.pi * (2 * row + 1) / world.rows
        for around, through in (turns, turns[::-1]):
            radius = 2 + np.cos(through)
            surfaces.append((radius * np.cos(around), radius * np.sin(around), np.sin(through)))
    return [np.column_stack(surface[:dimensions]) for surface in surfaces]


def _classical(targets: Singles, dimensions: int) -> Floats:
    """Classical scaling. scikit-learn's gives NaN when it keeps a negative eigenvalue."""
    inner = -(targets.astype(float) ** 2) / 2
    inner -= inner.mean(axis=0)
    inner -= inner.mean(axis=1, keepdims=True)
    values, vectors = eigh(inner, subset_by_index=(max(0, len(inner) - dimensions), len(inner) - 1))
    points = vectors * np.sqrt(values.clip(0))
    return np.pad(points, ((0, 0), (0, dimensions - len(values))))
