import tracemalloc
from itertools import permutations

import numpy as np
import pytest

from cogeo_core.pivots import pivots
from cogeo_core.solver import solve_all
from cogeo_core.world import GridWorld


@pytest.mark.parametrize("beta", [100, 0.1])
@pytest.mark.parametrize(
    ("world", "settings"),
    [
        (GridWorld(6, 6), {}),
        (GridWorld(4, 4, "manhattan"), {"prior": (4, 3, 2, 3)}),
        (GridWorld(3, 4, "manhattan"), {"prior": (0, 1, 1, 0)}),
        (GridWorld(3, 5, "manhattan", wrap=True), {}),
        (GridWorld(4, 6, walls=(2, 8, 14, 20, 23), slip=0.1), {}),
        (GridWorld(1, 4, walls=(1,)), {}),
    ],
)
def test_counts_equal_exhaustive_search(world, settings, beta):
    space = solve_all(world, beta, **settings)
    cost = space.free_energy
    start, middle, goal = np.array(list(permutations(world.states, 3))).T
    with np.errstate(invalid="ignore"):
        gaps = ((cost[start, middle] + cost[middle, goal]) / cost[start, goal] - 1).round(9)
    for epsilon in (0, 0.05, 1):
        found = pivots(space, epsilon)
        expected = np.bincount(middle[gaps < epsilon], minlength=world.size)
        np.testing.assert_array_equal(found.counts, np.where(world.free, expected, np.nan))
        assert found.shortcuts == len(set(zip(start[gaps < 0], goal[gaps < 0], strict=True)))
        assert found.pairs == np.isfinite(cost).sum() - len(world.states)


def test_the_published_shortcuts():
    world = GridWorld(7, 7, "manhattan", walls=(4, 11, 25, 28, 29, 31, 32, 33, 38), slip=0.03)
    found = pivots(solve_all(world, 1, weighting="uniform"))
    assert (found.shortcuts, found.pairs, found.shortcut_share) == (258, 1560, 258 / 1560)
    assert found.largest_saving == pytest.approx(3.434, abs=1e-3)


def test_corners_are_the_commonest_pivots():
    counts = pivots(solve_all(GridWorld(7, 7), 0.07)).counts
    assert np.flatnonzero(counts == counts.max()).tolist() == [0, 6, 42, 48]


def test_memory_is_quadratic_and_progress_is_reported():
    space, fractions = solve_all(GridWorld(15, 15), 100), []
    tracemalloc.start()
    pivots(space, progress=fractions.append)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * space.free_energy.nbytes
    assert fractions == sorted(fractions) and len(fractions) > 10 and fractions[-1] == 1
