"""Figures for worlds other than the paper's grids, from the plain iteration or from elsewhere."""

import gymnasium
import numpy as np
import pytest

import cogeo_core as cg
from cogeo_core import presets


@pytest.mark.parametrize(
    ("build", "blocked", "mean"),
    [
        (presets.hanoi, "bump", 11.8938),
        (presets.hanoi, "forbidden", 13.6686),
        (presets.communities, "bump", 6.7802),
        (presets.communities, "forbidden", 8.2855),
    ],
)
def test_mean_free_energy_over_pairs(build, blocked, mean):
    free_energy = cg.solve_all(build(blocked=blocked), beta=1).free_energy
    size = len(free_energy)
    assert free_energy.sum() / (size * (size - 1)) == pytest.approx(mean, abs=5e-5)


def test_archers_four_rooms():
    space = cg.solve_all(presets.archer_rooms(), beta=1, weighting="uniform")
    assert np.nanmean(space.free_energy) == pytest.approx(11.2773, abs=5e-5)


def test_the_cliff_walk_takes_13_steps():
    for world in (presets.cliff(), cg.World.from_gymnasium(gymnasium.make("CliffWalking-v1"))):
        assert cg.solve(world, goal=47, beta=1000).value[36] == pytest.approx(-13)


def test_a_slippery_lake_matches_value_iteration():
    env = gymnasium.make("FrozenLake-v1")
    table, holes, cost = env.unwrapped.P, (5, 7, 11, 12), np.zeros(16)
    for _ in range(3000):
        for state in range(15):
            after = (sum(p * cost[end] for p, end, *_ in each) for each in table[state].values())
            cost[state] = 1 + (cost[0] if state in holes else min(after))
    solution = cg.solve(cg.World.from_gymnasium(env), goal=15, beta=1000)
    np.testing.assert_allclose(-solution.value, cost, rtol=1e-6)


def test_a_taxi_delivers_in_the_fewest_steps():
    env = gymnasium.make("Taxi-v4").unwrapped
    start, goal = env.encode(4, 4, 0, 1), env.encode(0, 4, 1, 1)
    solution = cg.solve(cg.World.from_gymnasium(env), goal, beta=1000)
    assert solution.value[start] == pytest.approx(-18)  # 8 moves, pick up, 8 moves, drop off


def test_a_graph_is_refused_where_a_world_belongs():
    import networkx as nx

    for call in (lambda g: cg.solve(g, 0, 1), lambda g: cg.solve_all(g, 1)):
        with pytest.raises(ValueError, match="from_graph"):
            call(nx.path_graph(3))
