"""Count the goals that the solver leaves on another solution than the iteration reaches.

    python -m benchmarks.accuracy

The plain iteration would take days, so the same solver stands in for it, with leaps ten times
shorter and an error limit 200 times tighter.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

import numpy as np

from cogeo_core.outcomes import outcomes
from cogeo_core.solver.prior import fixed_point as flow
from cogeo_core.solver.prior import step_control as course
from cogeo_core.world import Floats, GridWorld, Integers

from .solver import heading, row

Sample = Iterator[tuple[GridWorld, list[tuple[int, float]], dict[str, Any]]]

SHORT = {"_FIRST_RADIUS": 0.015, "_CROWDED_RADIUS": 0.015, "_LARGEST_RADIUS": 0.025, "_ERROR": 1e-4}
PATIENT = {"_TIGHTER_AFTER": 10_000, "_DAMPED_AFTER": 300}


def distinct_goals(world: GridWorld) -> Integers:
    largest = int(np.bincount(world.components[world.states]).argmax())
    return np.unique(world.symmetries(np.flatnonzero(world.components == largest)).orbits()[0])


def open_grids() -> Sample:
    betas = np.geomspace(0.01, 1, 150).tolist()
    for rows, cols in ((5, 5), (7, 7), (8, 8), (9, 9), (11, 11), (13, 13), (6, 9), (5, 12)):
        world = GridWorld(rows, cols)
        yield world, [(goal, beta) for goal in distinct_goals(world).tolist() for beta in betas], {}


def random_worlds() -> Sample:
    random = np.random.default_rng(0)
    for _ in range(100):
        rows, cols = random.integers(4, 12, 2).tolist()
        walls = np.flatnonzero(random.random(rows * cols) < random.choice([0.03, 0.1, 0.25]))
        wrap, slip = bool(random.random() < 0.15), 0.1 * (random.random() < 0.2)
        world = GridWorld(rows, cols, walls=walls.tolist(), wrap=wrap, slip=slip)
        goals = random.choice(distinct_goals(world), 60).tolist()
        cases = list(zip(goals, (10 ** random.uniform(-2, 2, 60)).tolist(), strict=True))
        yield world, cases, {"weighting": str(random.choice(["live", "pooled", "uniform"]))}


def mean_free_energies(sample: Sample) -> Floats:
    return np.array([found.free_energy for each in sample for found in outcomes(*each)])


if __name__ == "__main__":
    heading("Sample", "Solves", "On another solution", "Largest gap in mean F")
    for name, sample in (("Open grids", open_grids), ("Random worlds", random_worlds)):
        ours = mean_free_energies(sample())
        with (
            patch.multiple(course, **SHORT | PATIENT),  # type: ignore[call-overload]
            patch.multiple(flow, _MOST_LEAPS=1500, _PATIENCE=600),
        ):
            gaps = np.abs(ours / mean_free_energies(sample()) - 1)
        row(name, f"{len(gaps):,}", int((~(gaps <= 1e-4)).sum()), f"{gaps.max():.1%}")
