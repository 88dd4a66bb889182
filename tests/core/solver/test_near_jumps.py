"""Near a jump in β the flow passes close to a saddle, and a coarse step ends on the wrong side."""

import pytest

from cogeo_core.solver import solve
from cogeo_core.world import GridWorld
from tests.reference.plain import Problem

CASES = {8: (0.449, 0.477, 0.48), 10: (0.3152, 0.32, 0.323, 0.326), 3: (0.19,)}


@pytest.mark.parametrize(("goal", "beta"), [(g, b) for g, betas in CASES.items() for b in betas])
def test_the_solution_is_that_of_the_plain_iteration(goal, beta):
    world = GridWorld(7, 7)
    expected = Problem(world, goal, beta).iterate(tolerance=1e-8).prior
    assert solve(world, goal, beta).prior == pytest.approx(expected, abs=1e-3)
