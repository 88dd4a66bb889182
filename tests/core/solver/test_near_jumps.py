"""Near a jump in β the flow passes close to a saddle, and a coarse step ends on the wrong side."""

import numpy as np
import pytest

from cogeo_core.solver import solve, solve_many
from cogeo_core.world import GridWorld
from tests.reference.plain import Problem

CASES = {8: (0.449, 0.477, 0.48), 10: (0.3152, 0.32, 0.323, 0.326), 3: (0.19,)}


@pytest.mark.parametrize(("goal", "beta"), [(g, b) for g, betas in CASES.items() for b in betas])
def test_the_solution_is_that_of_the_plain_iteration(goal, beta):
    world = GridWorld(7, 7)
    expected = Problem(world, goal, beta).iterate(tolerance=1e-8).prior
    assert solve(world, goal, beta).prior == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("side", "goal", "low", "high", "jumps"),
    [(5, 7, 0.45, 0.7, 0), (7, 8, 0.44, 0.5, 1), (9, 13, 0.18, 0.23, 1)],
)
def test_the_solution_does_not_flicker_as_beta_changes(side, goal, low, high, jumps):
    solutions = solve_many(GridWorld(side, side), [goal], np.linspace(low, high, 60))
    changes = np.abs(np.diff([solution.prior for solution in solutions], axis=0)).max(axis=1)
    assert (changes > 0.05).sum() == jumps
