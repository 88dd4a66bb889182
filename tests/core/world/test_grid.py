import itertools

import numpy as np
import pytest

from cogeo_core.world import STATE_CLASSES, GridWorld, World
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


def test_a_grid_has_the_components_that_its_arrays_have():
    shapes, slips = [(1, 1), (1, 2), (2, 1), (4, 1), (3, 4)], (0, 0.5, 1)
    for shape, kind, slip in itertools.product(shapes, ("manhattan", "hex", "moore"), slips):
        grid = GridWorld(*shape, kind, slip=slip, blocked="forbidden")
        arrays = World(grid.successors, grid.chances, grid.costs)
        assert grid.components.tolist() == arrays.components.tolist()
        assert grid.weak_components.tolist() == arrays.weak_components.tolist()


def test_a_torus_has_no_corner_edge_or_centre():
    assert {STATE_CLASSES[index] for index in GridWorld(5, 5, wrap=True).classes} == {"interior"}


def test_classes():
    names = [STATE_CLASSES[index] for index in GridWorld(5, 5).classes[[0, 1, 6, 7, 12]]]
    assert names == ["corner", "edge", "diagonal", "interior", "centre"]


def test_equal_settings_give_equal_worlds():
    assert len({GridWorld(3, 3, walls=[4, 1, 4]), GridWorld(3, 3, walls=np.array([1, 4]))}) == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rows", 0), ("rows", 99_999), ("cols", 2.5), ("cols", True), ("neighbourhood", "oct"),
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


def test_hexagons_have_six_neighbours_one_unit_away():
    world = GridWorld(5, 5, "hex")
    assert world.move_successors[12].tolist() == [7, 13, 17, 16, 11, 6]
    assert world.move_successors[7].tolist() == [3, 8, 13, 12, 6, 2]
    gaps = np.linalg.norm(world.positions[:, None] - world.positions, axis=2)
    assert np.array_equal(world.graph.toarray(), np.isclose(gaps, 1))
    torus = GridWorld(4, 5, "hex", wrap=True).graph.toarray()
    assert (torus == torus.T).all() and (torus.sum(axis=1) == 6).all()
    with pytest.raises(ValueError, match="even for hexagons"):
        GridWorld(5, 5, "hex", wrap=True)


def test_terrain_is_the_cost_of_entering_a_cell():
    world = GridWorld(2, 2, "manhattan", terrain=[[1, 5], [1, 1]], bump_cost=2)
    assert world.expected_costs[:2].tolist() == [[2, 5, 1, 2], [2, 2, 1, 1]]
    for same in ({1: 5}, {(0, 1): 5}, [1, 5, 1, 1], world.terrain):
        assert GridWorld(2, 2, "manhattan", terrain=same, bump_cost=2) == world
    assert GridWorld(2, 2, terrain=np.ones((2, 2))) == GridWorld(2, 2)


def test_a_barrier_blocks_one_way_and_diagonals_do_not_leak_through_it():
    door = GridWorld(1, 2, barriers=[(1, 0)])
    assert door.shortest_paths([0, 1]).tolist() == [[0, np.inf], [1, 0]]
    wall = [(0, 1), (1, 0), (2, 3), (3, 2)]
    assert GridWorld(2, 2, barriers=wall).components.tolist() == [0, 1, 0, 1]
    for cut_corners, steps in ((True, 1), (False, 2)):
        world = GridWorld(2, 2, barriers=wall[:2], cut_corners=cut_corners)
        assert world.shortest_paths([3])[0, 0] == steps


@pytest.mark.parametrize("slip", [0, 0.3])
def test_a_relabelled_grid_is_a_grid_with_its_actions_exchanged(slip):
    world = GridWorld(3, 3, "manhattan", walls=[4], slip=slip, blocked="forbidden")
    assert world.allowed[0].tolist() == [False, True, True, False]
    labels = np.random.default_rng(0).permuted(np.tile(np.arange(4), (9, 1)), axis=1)
    twisted = world.relabelled(labels)
    for name in ("successors", "chances", "costs"):
        expected = getattr(world, name)[np.arange(9)[:, None], labels]
        assert np.array_equal(getattr(twisted, name), expected)
    assert twisted.relabelled(labels.argsort(axis=1)) == world


def test_a_larger_share_of_scrambling_keeps_the_smaller():
    world = GridWorld(5, 4)
    few, many = (world.scrambled(share, seed=3).action_moves for share in (0.25, 0.75))
    changed = (few != np.arange(8)).any(axis=1)
    assert changed.sum() == 5 and (many != np.arange(8)).any(axis=1).sum() == 15
    assert np.array_equal(few[changed], many[changed])


def test_a_cell_can_be_given_as_row_and_column():
    assert GridWorld(3, 4).check_state("goal", (2, 1)) == 9
    with pytest.raises(ValueError, match="the column of goal"):
        GridWorld(3, 4).check_state("goal", (0, 4))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"terrain": {3: 0}}, "terrain of cell 3"),
        ({"terrain": np.ones((3, 2))}, "another order"),
        ({"terrain": "mud"}, "terrain"),
        ({"barriers": [(0, 4)]}, "0 and 4 do not"),
        ({"barriers": [1, 2]}, "pairs of cells"),
        ({"labels": np.zeros((6, 8))}, "state 0 has"),
        ({"blocked": "bounce"}, "blocked"),
    ],
)
def test_bad_cells_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        GridWorld(2, 3, **settings)
