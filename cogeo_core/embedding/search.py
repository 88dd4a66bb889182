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
from .alignment import grid_axes
from .descent import Singles, descend, stresses

_LANDMARKS = 200
_RANDOM_STARTS = 20
# Each round is the steps to take, and how many starts then go on.
_RACE = ((30, 8), (40, 3))
_FULL_RACE = ((30, 2), (40, 1))
_FINAL_STEPS = 400
_TOLERANCE = 1e-5
# A seeded start must win by this share. The fixed ones give tidier shapes that vary less with β.
_HANDICAP = 0.005


def lowest_stress(
    world: GridWorld, states: Integers, targets: Floats, dimensions: int, tick: Progress
) -> Floats:
    """[state, dimension] points whose distances best match `targets`, which are about 1."""
    random = np.random.default_rng(0)
    wanted = targets.astype(np.float32)
    sample = np.sort(random.permutation(len(states))[:_LANDMARKS])
    few = wanted[np.ix_(sample, sample)]
    fixed = [*_surfaces(world, states[sample], dimensions), _classical(few, dimensions)]
    seeded = random.normal(size=(_RANDOM_STARTS, len(sample), dimensions))
    points = np.concatenate([fixed, seeded]).astype(np.float32)
    handicaps = np.repeat([1, 1 + _HANDICAP], [len(fixed), len(seeded)])

    points, handicaps = _race(few, points, handicaps, _RACE, part(tick, size=0))
    if len(sample) < len(states):
        nearness = (world.shortest_paths(states[sample])[:, states].T + 0.1) ** -4
        points = (nearness / nearness.sum(axis=1, keepdims=True) @ points).astype(np.float32)
    points, _ = _race(wanted, points, handicaps, _FULL_RACE, part(tick, 0, 1, 2))
    best = descend(wanted, points, _FINAL_STEPS, _TOLERANCE, part(tick, 1, 1, 2))
    return np.asarray(best[0], float)


def _race(
    targets: Singles,
    points: Singles,
    handicaps: Floats,
    rounds: tuple[tuple[int, int], ...],
    tick: Progress,
) -> tuple[Singles, Floats]:
    for number, (steps, survivors) in enumerate(rounds):
        points = descend(targets, points, steps, _TOLERANCE, part(tick, number, 1, len(rounds)))
        kept = np.argsort(stresses(targets, points) * handicaps, kind="stable")[:survivors]
        points, handicaps = points[kept], handicaps[kept]
    return points, handicaps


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
