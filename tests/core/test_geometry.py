import numpy as np
import pytest

from cogeo_core import geometry
from cogeo_core.solver import solve_all
from cogeo_core.world import GridWorld


def test_the_published_asymmetry():
    space = solve_all(GridWorld(11, 11, "manhattan"), 100)
    assert geometry.asymmetry_norm(space) == pytest.approx(0.00258, abs=1e-5)
    mean, asymmetry = geometry.symmetrised(space), geometry.asymmetry(space)
    assert 2 * asymmetry[60, 0] * mean[60, 0] == pytest.approx(-0.100, abs=1e-3)
    np.testing.assert_allclose(mean * (1 + asymmetry), space.free_energy)
    np.testing.assert_array_equal(asymmetry, -asymmetry.T)


def test_the_distances_add_up():
    space = solve_all(GridWorld(3, 4, slip=0.1), 0.5)
    total, bits, steps = (geometry.symmetrised(space, name) for name in geometry.DISTANCES[:3])
    np.testing.assert_allclose(total, steps + bits / 0.5)
    with pytest.raises(ValueError, match="distance must be one of"):
        geometry.distances(space, "value")


def test_corners_are_cheap_to_reach_and_dear_to_leave():
    costs = geometry.mean_costs(solve_all(GridWorld(7, 7), 0.1))
    assert costs.to_reach[0] < costs.to_reach[24]
    assert costs.to_leave[0] > costs.to_reach[0]


def test_walls_and_pieces_take_no_part():
    space = solve_all(GridWorld(1, 5, walls=(3,)), 1)
    alone = solve_all(GridWorld(1, 3), 1)
    costs = geometry.mean_costs(space)
    np.testing.assert_allclose(costs.to_reach[:3], alone.free_energy.sum(axis=0) / 2)
    np.testing.assert_allclose(costs.to_leave[:3], alone.free_energy.sum(axis=1) / 2)
    assert np.isnan(costs.to_reach[3:]).all()
    assert np.isnan(geometry.asymmetry(space)[0, 3:]).all()
    assert geometry.asymmetry_norm(space) == pytest.approx(geometry.asymmetry_norm(alone))
    assert np.isinf(space.free_energy[0, 4])
    assert geometry.asymmetry_norm(solve_all(GridWorld(1, 1), 1)) == 0
    assert sorted(geometry.nearest_neighbours(space, 0)[0]) == [1, 2]


def test_nearest_neighbours_are_true_and_ties_go_by_state_number():
    space = solve_all(GridWorld(5, 5, "manhattan"), 10)
    states, distances = geometry.nearest_neighbours(space, 12, 4)
    assert states.tolist() == [7, 11, 13, 17]
    np.testing.assert_allclose(distances, geometry.symmetrised(space)[12, states])
