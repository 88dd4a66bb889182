import numpy as np
import pytest

from cogeo_core.world import STATE_CLASSES, GridWorld
from tests.core.solver.cases import random_world
from tests.reference import oracle


def test_states_run_along_rows_and_actions_run_clockwise_from_north():
    world = GridWorld(3, 4)
    assert world.actions == ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
    assert world.move_successors[5].tolist() == [1, 2, 6, 10, 9, 8, 4, 0]
    assert GridWorld(3, 4, "manhattan").move_successors[5].tolist() == [1, 6, 9, 4]


def test_a_bump_stays_put_and_only_the_target_blocks_a_diagonal():
    world = GridWorld(2, 2, walls=[1, 2], bump_cost=3)
    assert world.move_successors[0].tolist() == [0, 0, 0, 3, 0, 0, 0, 0]
    assert world.move_costs[0].tolist() == [3, 3, 3, 1, 3, 3, 3, 3]


@pytest.mark.parametrize("seed", range(30))
def test_dynamics_equal_the_oracles(seed):
    world = random_world(np.random.default_rng(seed))
    expected = oracle.dynamics(
        world.rows, world.cols, world.neighbourhood, world.walls, world.wrap, world.slip,
        world.bump_cost,
    )  # fmt: skip
    ends = world.move_successors[world.states][:, :, None] == world.states
    np.testing.assert_allclose(world.move_chances @ ends, expected.transition)
    np.testing.assert_allclose(world.move_costs[world.states] @ world.move_chances, expected.cost)


def test_pieces_and_shortest_paths():
    world = GridWorld(1, 5, walls=[2])
    assert world.components.tolist() == [0, 0, -1, 1, 1]
    assert world.shortest_paths(np.array([0])).tolist() == [[0, 1, np.inf, np.inf, np.inf]]
    assert GridWorld(1, 5, walls=[2], wrap=True).components.tolist() == [0, 0, -1, 0, 0]


def test_classes():
    names = [STATE_CLASSES[index] for index in GridWorld(5, 5).classes[[0, 1, 6, 7, 12]]]
    assert names == ["corner", "edge", "diagonal", "interior", "centre"]


def test_equal_settings_give_equal_worlds():
    assert len({GridWorld(3, 3, walls=[4, 1, 4]), GridWorld(3, 3, walls=np.array([1, 4]))}) == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rows", 0), ("rows", 99_999), ("cols", 2.5), ("cols", True), ("neighbourhood", "hex"),
        ("walls", [121]), ("walls", "12"), ("walls", range(121)), ("wrap", "yes"),
        ("slip", 1.5), ("slip", float("nan")), ("bump_cost", 0),
    ],
)  # fmt: skip
def test_bad_settings_are_named(name, value):
    with pytest.raises(ValueError, match=name):
        GridWorld(**{name: value})


@pytest.mark.parametrize("kind", [int, bool, float])
@pytest.mark.parametrize("shape", [(9,), (3, 3)])
def test_walls_can_be_a_mask(kind, shape):
    mask = (np.arange(9) == 4).astype(kind).reshape(shape)
    assert GridWorld(3, 3, walls=mask).walls == (4,)
    assert GridWorld(3, 3, walls=mask.tolist()).walls == (4,)


@pytest.mark.parametrize("walls", [[0, 0, 1, 0], np.zeros((3, 2)), [True], [[0, 2, 0]] * 2])
def test_a_mask_that_does_not_fit_is_refused(walls):
    with pytest.raises(ValueError, match="a mask of 2×3 cells"):
        GridWorld(2, 3, walls=walls)


def test_a_diagonal_that_may_not_cut_corners_needs_both_cells_beside_it():
    assert GridWorld(2, 2, walls=[1, 2]).shortest_paths([3])[0, 0] == 1
    assert GridWorld(2, 2, walls=[1, 2], cut_corners=False).shortest_paths([3])[0, 0] == np.inf
    assert GridWorld(2, 2, walls=[1], cut_corners=False).shortest_paths([3])[0, 0] == 2
    assert GridWorld(2, 2, cut_corners=False).shortest_paths([3])[0, 0] == 1
