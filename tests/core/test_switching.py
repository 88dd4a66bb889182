import math

import numpy as np
import pytest

from cogeo_core.pivots import pivots
from cogeo_core.solver import solve_all
from cogeo_core.switching import held_free_energy, shared_prior, solve_shared, switching_cost
from cogeo_core.world import GridWorld

SETTINGS = [{}, {"weighting": "uniform"}, {"measure": "mir"}, {"measure": "to_go"}, {}]


def random_space(seed):
    random = np.random.default_rng(seed)
    rows, cols = random.integers(2, 5, 2).tolist()
    world = GridWorld(
        rows,
        cols,
        str(random.choice(["manhattan", "moore"])),
        walls=random.choice(rows * cols, random.integers(3), replace=False).tolist(),
        wrap=random.random() < 0.2,
        slip=random.choice([0, 0, 0.1]),
        bump_cost=random.choice([0.5, 1, 3]),
    )
    return solve_all(world, 10 ** random.uniform(-2, 2), **SETTINGS[seed % len(SETTINGS)])


@pytest.mark.parametrize("seed", range(15))
def test_the_inequality_with_switching_cost_holds_on_every_triple(seed):
    space = random_space(seed)
    states, cost = space.world.states, space.free_energy
    for waypoint in states:
        for goal in states:
            restored = held_free_energy(space, waypoint, goal) + cost[waypoint, goal]
            assert (cost[states, goal] <= restored[states] * (1 + 1e-7)).all()


@pytest.mark.parametrize("seed", range(15))
def test_one_shared_prior_gives_a_quasimetric(seed):
    space = random_space(seed)
    shared, states = solve_shared(space), space.world.states
    np.testing.assert_allclose(shared.priors[states] - shared_prior(space), 0, atol=1e-6)
    cost = shared.free_energy[np.ix_(states, states)]
    assert (cost <= (cost[:, :, None] + cost).min(axis=1) * (1 + 1e-9)).all()
    assert switching_cost(shared, states[[0, 0, 0]]).cost == 0


def test_a_shortcut_is_paid_for_by_the_change_of_prior():
    space = solve_all(GridWorld(7, 7), 0.01)
    for states in [(0, 8, 1), (0, 6, 12, 18)]:
        switch = switching_cost(space, states)
        assert switch.route.cost < switch.route.direct.cost <= switch.restored
        assert switch.restored == switch.route.cost + sum(switch.costs) and switch.costs[-1] == 0
        np.testing.assert_array_equal(switch.priors, space.priors[list(states[1:])])
    assert pivots(space).shortcuts > 0 == pivots(solve_shared(space)).shortcuts


def test_the_cost_is_infinite_when_the_goals_prior_cannot_reach_the_waypoint():
    space = solve_all(GridWorld(1, 5, "manhattan"), 1)
    assert switching_cost(space, (2, 4, 0)).cost == math.inf
    assert switching_cost(space, (4, 2, 0)).cost < 0


def test_a_leg_out_of_reach_is_refused():
    with pytest.raises(ValueError, match="3 is not from 0"):
        switching_cost(solve_all(GridWorld(1, 4, walls=(2,)), 1), (0, 3, 1))
