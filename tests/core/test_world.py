import numpy as np
import pytest

from cogeo_core.world import STATE_CLASSES, GridWorld
from tests.core.solver.cases import random_world
from tests.reference import oracle


def test_states_run_along_rows_and_actions_run_clockwise_from_north():
    world = GridWorld(3, 4)
    assert world.actions == ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
    assert world.successors[5].tolist() == [1, 2, 6, 10, 9, 8, 4, 0]
    assert GridWorld(3, 4, "manhattan").successors[5].tolist() == [1, 6, 9, 4]


def test_a_bump_stays_put_and_only_the_target_blocks_a_diagonal():
    world = GridWorld(2, 2, walls=[1, 2], bump_cost=3)
    assert world.successors[0].tolist() == [0, 0, 0, 3, 0, 0, 0, 0]
    assert world.costs[0].tolist() == [3, 3, 3, 1, 3, 3, 3, 3]


@pytest.mark.parametrize("seed", range(30))
def test_dynamics_equal_the_oracles(seed):
    world = random_world(np.random.default_rng(seed))
    expected = oracle.dynamics(
        world.rows, world.cols, world.neighbourhood, world.walls, world.wrap, world.slip,
        world.bump_cost,
    )  # fmt: skip
    ends = world.successors[world.states][:, :, None] == world.states
    np.testing.assert_allclose(world.move_chances @ ends, expected.transition)
    np.testing.assert_allclose(world.costs[world.states] @ world.move_chances, expected.cost)


def test_pieces_and_shortest_paths():
    world = GridWorld(1, 5, walls=[2])
    assert world.pieces.tolist() == [0, 0, -1, 1, 1]
    assert world.shortest_paths(np.array([0])).tolist() == [[0, 1, np.inf, np.inf, np.inf]]
    assert GridWorld(1, 5, walls=[2], wrap=True).pieces.tolist() == [0, 0, -1, 0, 0]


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
