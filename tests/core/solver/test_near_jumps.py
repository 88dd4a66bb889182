"""Near a jump in β the iteration passes close to a saddle, or two rare actions race to return."""

import json
from pathlib import Path

import numpy as np
import pytest

from cogeo_core.outcomes import outcome
from cogeo_core.solver import WEIGHTINGS, solve, solve_many
from cogeo_core.world import GridWorld
from tests.reference import plain
from tests.reference.batched import PlainIteration

LIMITS = json.loads((Path(plain.__file__).parent / "near-jumps.json").read_text())


def assert_plain_limits(world, goals, betas):
    expected = PlainIteration(world, goals, betas).run(tolerance=1e-8)
    found = [outcome(each) for each in solve_many(world, goals, betas)]
    priors, means = [each.prior for each in found], [each.free_energy for each in found]
    np.testing.assert_allclose(priors, np.exp(expected.log_priors), atol=1e-3)
    np.testing.assert_allclose(means, expected.mean_free_energies, rtol=1e-4)


@pytest.mark.parametrize("case", LIMITS, ids=lambda case: f"{case['size']}-{case['goal']}")
def test_stored_limits_of_the_plain_iteration(case):
    world = GridWorld(case["size"], case["size"], case["neighbourhood"])
    solution = solve(world, case["goal"], case["beta"])
    assert outcome(solution).free_energy == pytest.approx(case["mean_free_energy"], rel=1e-5)
    assert solution.free_energy.max() == pytest.approx(case["max_free_energy"], rel=1e-5)


def test_goal_12_of_8_by_8_on_both_sides_of_its_jump():
    betas = [0.02, *np.linspace(0.0204, 0.0217, 6), 0.022]
    assert_plain_limits(GridWorld(8, 8), [12] * len(betas), betas)


def test_jumps_of_7_by_7():
    cases = {8: (0.449, 0.477, 0.48), 10: (0.3152, 0.32, 0.323, 0.326), 3: (0.19,)}
    goals, betas = zip(*((goal, beta) for goal in cases for beta in cases[goal]), strict=True)
    assert_plain_limits(GridWorld(7, 7), goals, betas)


@pytest.mark.parametrize(
    ("side", "goal", "low", "high", "jumps"),
    [(5, 7, 0.45, 0.7, 0), (7, 8, 0.44, 0.5, 1), (9, 13, 0.18, 0.23, 1)],
)
def test_the_solution_does_not_flicker_as_beta_changes(side, goal, low, high, jumps):
    solutions = solve_many(GridWorld(side, side), [goal], np.linspace(low, high, 60))
    changes = np.abs(np.diff([solution.prior for solution in solutions], axis=0)).max(axis=1)
    assert (changes > 0.05).sum() == jumps


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_the_batched_reference_agrees_with_the_dense_one(weighting):
    world, goals, betas = GridWorld(4, 5, walls=[7]), [2, 10], [0.7, 2.0]
    batched = PlainIteration(world, goals, betas, weighting).run()
    for goal, beta, logs in zip(goals, betas, batched.log_priors, strict=True):
        dense = plain.Problem(world, goal, beta, weighting).iterate(tolerance=1e-9)
        np.testing.assert_allclose(np.exp(logs), dense.prior, atol=1e-5)
