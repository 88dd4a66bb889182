"""Count the goals for which the solver does not return the limit of the plain iteration.

    python -m benchmarks.accuracy [--open N] [--walled N]

The plain iteration takes thousands of steps a goal, so the time goes almost wholly to it.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator

import numpy as np

from cogeo_core.outcomes import outcome
from cogeo_core.solver import solve_many
from cogeo_core.world import Floats, GridWorld, Integers
from tests.reference.batched import PlainIteration

from .solver import heading, row

# A world, its weighting, and as many goals as values of β.
Sample = Iterator[tuple[GridWorld, str, Integers, Floats]]

SIDES = range(5, 13)
GOALS_OF_A_WALLED_WORLD = 60


def random_betas(random: np.random.Generator, count: int) -> Floats:
    return np.exp(random.uniform(np.log(0.02), 0, count))


def open_grids(count: int) -> Sample:
    random, each = np.random.default_rng(777), -(-count // len(SIDES))
    for side in SIDES:
        goals = random.integers(side * side, size=each)
        yield GridWorld(side, side), "live", goals, random_betas(random, each)


def walled_grids(count: int) -> Sample:
    random = np.random.default_rng(778)
    for _ in range(-(-count // GOALS_OF_A_WALLED_WORLD)):
        cols, rows = sorted(random.integers(SIDES.start, SIDES.stop, 2).tolist())
        walls = np.flatnonzero(random.random(rows * cols) < random.choice([0.03, 0.1, 0.25]))
        world = GridWorld(rows, cols, walls=walls.tolist())
        largest = np.bincount(world.components[world.states]).argmax()
        world = GridWorld(rows, cols, walls=np.flatnonzero(world.components != largest).tolist())
        goals = random.choice(world.states, GOALS_OF_A_WALLED_WORLD)
        betas = random_betas(random, len(goals))
        yield world, str(random.choice(["live"] * 3 + ["pooled", "uniform"])), goals, betas


def gaps(world: GridWorld, weighting: str, goals: Integers, betas: Floats) -> Floats:
    """The relative gap in mean F of each goal that the solver leaves on another solution."""
    solutions = solve_many(world, goals.tolist(), betas.tolist(), weighting=weighting)
    found = [outcome(solution) for solution in solutions]
    means = np.array([each.free_energy for each in found])
    priors = np.array([each.prior for each in found])
    reference, different = PlainIteration(world, goals.tolist(), betas, weighting), None
    # The iteration can all but stop and then go on, so it is run further wherever the two differ.
    for tolerance, most in ((1e-9, 400_000), (1e-13, 3_000_000)):
        reference.run(tolerance, different, most)
        in_mean = np.abs(means / reference.mean_free_energies - 1)
        in_prior = np.abs(priors - np.exp(reference.log_priors)).max(axis=1)
        different = np.flatnonzero(~((in_mean <= 1e-4) & (in_prior <= 0.01)))
    return np.asarray(in_mean[different])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Compare the solver with the plain iteration.")
    parser.add_argument("--open", type=int, default=400, help="goals on open grids")
    parser.add_argument("--walled", type=int, default=300, help="goals on grids with walls")
    sizes = parser.parse_args()
    heading("Sample", "Goals", "On another solution", "Largest gap in mean F")
    for name, sample in (("Open", open_grids(sizes.open)), ("Walled", walled_grids(sizes.walled))):
        worlds = list(sample)
        wrong = [gap for each in worlds for gap in gaps(*each)]
        total = sum(len(goals) for _, _, goals, _ in worlds)
        row(name, f"{total:,}", len(wrong), f"{max(wrong, default=0):.1%}")
