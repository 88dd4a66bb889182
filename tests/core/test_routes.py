import dataclasses
import math
from itertools import pairwise, permutations

import numpy as np
import pytest

from cogeo_core.routes import infodesics, price_route, value_geodesics, waypoint_gaps
from cogeo_core.solver import solve_all
from cogeo_core.world import GridWorld

MOORE = GridWorld(7, 7)
SPLIT = GridWorld(3, 5, walls=(2, 7, 12))


def exhaustive(space, start, goal, epsilon, sizes):
    cost = space.free_energy
    others = [s for s in space.world.states.tolist() if s not in (start, goal)]
    routes = [(start, *via, goal) for size in sizes for via in permutations(others, size - 2)]
    gaps = [sum(cost[leg] for leg in pairwise(r)) / cost[start, goal] - 1 for r in routes]
    ranked = sorted((round(gap, 9), len(r), r) for gap, r in zip(gaps, routes, strict=True))
    return [route for gap, _, route in ranked if gap < epsilon]


@pytest.mark.parametrize("beta", [100, 1, 0.05])
@pytest.mark.parametrize(
    "world",
    [
        GridWorld(4, 4),
        GridWorld(3, 5, "manhattan", walls=(7,), slip=0.1),
        GridWorld(3, 4, "manhattan", wrap=True),
        SPLIT,
    ],
)
def test_search_equals_exhaustive_search(world, beta):
    space = solve_all(world, beta)
    for goal, epsilon, sizes in [(1, 2.0, (3, 4, 5)), (11, 0.05, (3, 4, 5)), (10, math.inf, (5,))]:
        expected = exhaustive(space, 0, goal, epsilon, sizes)
        for limit in (7, 10_000):
            found = infodesics(space, 0, goal, epsilon=epsilon, min_states=sizes[0], limit=limit)
            assert [route.states for route in found] == expected[:limit]


@pytest.mark.parametrize("seed", range(6))
def test_search_is_exact_on_any_matrix_and_round_off_keeps_the_order(seed):
    random = np.random.default_rng(seed)
    cost = random.integers(1, 9, (9, 9)) / 10 * (1 - np.eye(9))
    space = dataclasses.replace(solve_all(GridWorld(3, 3), 1), free_energy=cost)
    noisy = dataclasses.replace(space, free_energy=cost * (1 + 1e-13 * random.normal(size=(9, 9))))
    for epsilon in (0, 1, 4):
        found = infodesics(noisy, 0, 4, epsilon=epsilon, max_states=7, limit=5000)
        assert [r.states for r in found] == exhaustive(space, 0, 4, epsilon, range(3, 8))


def test_the_published_routes():
    space = solve_all(MOORE, 0.01)
    priced = price_route(space, [0, 8, 1])
    assert [leg.cost for leg in priced.legs] == pytest.approx([7.604, 3.195], abs=2e-3)
    assert priced.direct.cost == pytest.approx(77.0, abs=0.01)
    assert priced.gap == pytest.approx(-0.860, abs=1e-3)
    assert (0, 8, 1) in [route.states for route in infodesics(space, 0, 1, max_states=3)]
    assert price_route(solve_all(MOORE, 100), [0, 12, 6]).gap == pytest.approx(-0.00109, abs=1e-5)
    by_corner = price_route(solve_all(MOORE, 0.07), [0, 6, 12, 18])
    assert by_corner.gap == pytest.approx(-0.0533, abs=1e-4)


def test_prices_agree_with_the_search_and_split_into_steps_and_information():
    space = solve_all(MOORE, 0.3)
    routes = infodesics(space, 0, 18, epsilon=1)
    assert len(routes) == 20
    for route in routes:
        priced = price_route(space, route.states)
        assert (priced.cost, priced.gap) == (route.cost, route.gap)
        assert priced.cost == pytest.approx(priced.steps + priced.information / 0.3)
        assert all(x.cost == pytest.approx(x.steps + x.information_cost) for x in priced.legs)
    assert waypoint_gaps(space, 0, 18)[6] == pytest.approx(price_route(space, [0, 6, 18]).gap)


def test_ends_that_coincide_or_are_cut_off():
    space = solve_all(SPLIT, 1)
    assert infodesics(space, 0, 0) == infodesics(space, 0, 4) == ()
    assert infodesics(solve_all(GridWorld(1, 2), 1), 0, 1) == ()
    assert np.isnan(waypoint_gaps(space, 0, 4)).all()
    gaps = waypoint_gaps(space, 0, 11)
    assert np.isnan(gaps[[0, 2, 11]]).all() and gaps[4] == math.inf and np.isfinite(gaps[5])
    assert price_route(space, [0, 4, 1]).gap == math.inf
    round_trip = price_route(space, [0, 11, 0])
    assert round_trip.cost > 0 and math.isnan(round_trip.gap)


def test_value_geodesics():
    assert value_geodesics(MOORE, 48, 0).tolist() == [48, 40, 32, 24, 16, 8, 0]
    assert value_geodesics(GridWorld(3, 4, "manhattan"), 0, 6).tolist() == [0, 1, 4, 2, 5, 6]
    assert value_geodesics(SPLIT, 0, 4).tolist() == []
    assert value_geodesics(SPLIT, 5, 5).tolist() == [5]


@pytest.mark.parametrize(
    "bad",
    [{"start": 2}, {"goal": 15}, {"epsilon": math.nan}, {"max_states": 8}, {"min_states": 6}],
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        infodesics(solve_all(SPLIT, 1), **{"start": 0, "goal": 1} | bad)


@pytest.mark.parametrize("states", [[0], 3, [0, 2], [0, 1.5]])
def test_a_bad_route_is_refused(states):
    with pytest.raises(ValueError, match="states"):
        price_route(solve_all(SPLIT, 1), states)
