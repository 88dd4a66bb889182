from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from cogeo_core.maps import drawing
from cogeo_core.presets import PRESETS, TASKS, hanoi, preset

SIZES = [(rows, cols) for rows in range(3, 11) for cols in range(3, 11)]
SIZES += [(3, 128), (127, 4), (20, 21), (24, 49), (51, 51), (128, 128)]


@pytest.mark.parametrize("name", PRESETS)
def test_every_size_is_one_piece(name):
    for rows, cols in SIZES:
        # Whatever is connected by four moves is connected by eight.
        world = replace(preset(name, rows, cols, seed=rows), neighbourhood="manhattan")
        assert (world.rows, world.cols, world.components.max()) == (rows, cols, 0)
        assert world.free[0]
        assert bool(world.walls) == (name not in ("open", "torus"))
        assert world.wrap == (name == "torus")


@pytest.mark.parametrize("name", ["four_rooms", "ring", "pillars"])
def test_regular_presets_keep_the_symmetries_of_the_grid(name):
    for rows, cols in SIZES:
        free = preset(name, rows, cols).free.reshape(rows, cols)
        assert np.array_equal(free, free[::-1]) and np.array_equal(free, free[:, ::-1])
        assert np.array_equal(free.T.ravel(), preset(name, cols, rows).free)


def test_four_rooms_has_four_doors():
    assert drawing(preset("four_rooms", 7, 7)) == [
        "...#...",
        ".......",
        "...#...",
        "#.###.#",
        "...#...",
        ".......",
        "...#...",
    ]


def test_a_maze_is_a_tree_that_its_seed_fixes():
    world = replace(preset("maze", 21, 15, seed=4), neighbourhood="manhattan")
    assert world.graph.nnz == 2 * (len(world.states) - 1)
    assert world.walls != preset("maze", 21, 15, seed=5).walls
    assert drawing(preset("maze", 5, 5)) == [".#...", ".###.", ".#...", ".#.#.", "...#."]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("cave", 5, 5), "preset"),
        (("ring", 2, 5), "rows"),
        (("ring", 5, 10**9), "cols"),
        (("maze", 5, 5, -1), "seed"),
    ],
)
def test_bad_arguments_are_named(arguments, named):
    with pytest.raises(ValueError, match=named):
        preset(*arguments)


@pytest.mark.parametrize("name", TASKS)
def test_each_task_is_connected_and_can_be_drawn(name):
    task = TASKS[name]
    world, strict = task.build(), task.build(blocked="forbidden")
    assert world.components.max() == 0 and world.free[[task.start, task.goal]].all()
    assert pdist(world.positions[world.states]).min() > 0.3
    assert (world.graph != strict.graph).nnz == 0
    assert world.allowed[world.states].all() and not strict.allowed[world.states].all()


@pytest.mark.parametrize("discs", [3, 4, 5])
def test_hanoi_takes_its_known_number_of_moves_along_edges_of_one_length(discs):
    world = hanoi(discs)
    assert world.shortest_paths([world.size - 1])[0, 0] == 2**discs - 1
    start, end = world.graph.nonzero()
    assert len(start) == 3 * (3**discs - 1)
    lengths = np.linalg.norm(world.positions[start] - world.positions[end], axis=1)
    np.testing.assert_allclose(lengths, 1, atol=1e-5)
