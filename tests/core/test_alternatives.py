import numpy as np
import pytest

from cogeo_core.alternatives import find_alternatives
from cogeo_core.solver import solve
from cogeo_core.world import GridWorld
from tests.reference import oracle


def test_the_symmetric_moore_solution_is_unstable_and_9_percent_dearer():
    found = find_alternatives(GridWorld(7, 7), 24, 0.01)
    default, other = found.solutions
    assert not default.stable and default.copies == 1 and default.initial_prior is None
    assert other.stable and other.copies == 4
    assert other.saving == pytest.approx(0.09, abs=0.005)
    assert default.hits + other.hits == found.starts == 48


def test_the_manhattan_grid_has_one_solution():
    (only,) = find_alternatives(GridWorld(7, 7, "manhattan"), 24, 0.01).solutions
    assert only.stable and only.saving == 0


@pytest.mark.parametrize(("side", "goal", "beta"), [(7, 24, 0.01), (11, 18, 0.1), (7, 16, 0.05)])
def test_each_is_a_true_solution_that_can_be_had_again(side, goal, beta):
    world, dynamics = GridWorld(side, side), oracle.dynamics(side, side, "moore")
    found = find_alternatives(world, goal, beta)
    assert found == find_alternatives(world, goal, beta)
    means = [each.mean_free_energy for each in found.solutions]
    assert len(means) > 1 and means[1:] == sorted(set(means[1:]))
    for each in found.solutions:
        again = solve(world, goal, beta, initial_prior=each.initial_prior)
        np.testing.assert_allclose(again.prior, each.prior, atol=1e-6)
        assert again.free_energy.sum() / (world.size - 1) == pytest.approx(each.mean_free_energy)
        assert max(oracle.defects(dynamics, goal, beta, again.prior, again.free_energy)) < 1e-5


def test_the_copy_that_is_listed_does_not_depend_on_the_seed():
    one, other = (find_alternatives(GridWorld(7, 7), 24, 0.01, seed=seed) for seed in (1, 2))
    np.testing.assert_allclose(one.solutions[1].prior, other.solutions[1].prior, atol=1e-5)


@pytest.mark.parametrize(
    ("world", "settings"),
    [
        (GridWorld(1, 1), {}),
        (GridWorld(2, 2, "manhattan", wrap=True), {}),  # east and west do the same
        (GridWorld(3, 3), {"measure": "inforl"}),
    ],
)
def test_worlds_with_nothing_to_choose_have_one_solution(world, settings):
    assert len(find_alternatives(world, 0, 0.1, **settings).solutions) == 1
