"""A fixed prior, and a default policy: one prior for each state."""

from dataclasses import replace

import numpy as np
import pytest

from cogeo_core.solver import Agent, solve, solve_all, solve_many
from cogeo_core.world import GridWorld
from tests.core.solver.cases import pick, random_mdp
from tests.reference import oracle, plain

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("seed", range(25))
def test_a_default_policy_obeys_the_bellman_equation(seed):
    rng = np.random.default_rng(seed)
    world, beta = random_mdp(rng, largest=12), 10 ** rng.uniform(-3, 3)
    default = rng.random(world.allowed.shape) * (rng.random(world.allowed.shape) > 0.2)
    default[~default.any(axis=1)] = 1
    default /= default.sum(axis=1, keepdims=True)
    space = solve_all(world, beta, prior=default)
    for goal in world.states:
        dynamics = plain.dynamics_in_reach(world, [goal], default > 0)
        states, solution = np.array(dynamics.states), solve(world, goal, beta, prior=default)
        assert np.flatnonzero(np.isfinite(solution.free_energy)).tolist() == dynamics.states
        free_energy, acting = solution.free_energy[states], states != goal
        updated, log_ratio = oracle.backup(dynamics, beta, default[states], free_energy)
        np.testing.assert_allclose(updated[acting], free_energy[acting], rtol=1e-8)
        policy = default.copy()
        policy[states[acting]] *= np.exp(np.minimum(log_ratio[acting], 700))
        np.testing.assert_allclose(solution.policy, policy, atol=1e-6)
        np.testing.assert_allclose(
            (solution.information / beta - solution.value)[states], free_energy
        )
        for name in ("free_energy", "information", "value"):
            together = getattr(space, name)[:, goal]
            np.testing.assert_allclose(together, getattr(solution, name), rtol=1e-7, atol=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_equal_rows_are_one_prior(seed):
    rng = np.random.default_rng(seed)
    world, prior = GridWorld(3, 4, "manhattan", [5], slip=0.1 * (seed % 2)), [4, 0, 2, 1]
    options = {"measure": pick(rng, "decision", "mir", "to_go"), "environment_beta": seed // 3}
    one, rows = (solve(world, 0, 1, prior=each, **options) for each in (prior, [prior] * 12))
    for name in ("free_energy", "information", "policy", "prior"):
        np.testing.assert_allclose(getattr(rows, name), getattr(one, name))


def test_a_solved_policy_serves_as_the_default():
    world = GridWorld(3, 3, "manhattan", [4])
    habit = solve(world, 8, 100).policy  # NaN at the wall
    solution = solve(world, 8, 1, prior=habit)
    np.testing.assert_allclose(solution.information[world.free], 0, atol=1e-9)
    assert len({solution.agent, replace(solution.agent), Agent(1, prior=2 * habit)}) == 1


@pytest.mark.parametrize(
    ("prior", "message"),
    [
        (np.ones((4, 6)), r"shape \[state, action\], \(6, 4\)"),
        (np.ones((6, 4, 1)), "a row of them for each state"),
        (np.eye(6, 4), "some action a weight in state 4"),
        (1 - 2 * np.eye(6, 4, -3), "row 3 of prior must"),
        ([[1] * 4] * 5 + [[1]], "prior must be"),
    ],
)
def test_a_bad_default_policy_is_named(prior, message):
    with pytest.raises(ValueError, match=message):
        solve(GridWorld(2, 3, "manhattan"), 0, 1, prior=prior)


@pytest.mark.parametrize("beta", [0.001, 1, 30, 45, 1000])  # the inverse underflows from about 40
@pytest.mark.parametrize("measure", ["decision", "to_go"])
def test_all_goals_from_one_inverse_agree_with_each_goal_alone(beta, measure):
    terrain = np.random.default_rng(0).choice([1, 2], (9, 10))
    world, prior = GridWorld(9, 10, walls=[3, 24], terrain=terrain), range(1, 9)
    space = solve_all(world, beta, measure=measure, prior=prior)
    for alone in solve_many(world, world.states, [beta], measure=measure, prior=prior):
        for name in ("free_energy", "information", "value"):
            together = getattr(space, name)[:, alone.goal]
            np.testing.assert_allclose(together, getattr(alone, name), rtol=1e-9, atol=1e-9)
        np.testing.assert_equal(space.priors[alone.goal], alone.prior)
