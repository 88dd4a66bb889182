"""The other measures, fixed priors and the environment's temperature."""

import numpy as np
import pytest

from cogeo_core.solver import (
    MEASURES,
    ConvergenceError,
    DivergenceError,
    relevant_information,
    solve,
    solve_all,
)
from cogeo_core.solver.policy import one_step as myopic
from cogeo_core.world import GridWorld
from tests.core.solver.cases import serpentine
from tests.reference import plain

pytestmark = pytest.mark.filterwarnings("error")


def small_world(slip, neighbourhood="manhattan"):
    return GridWorld(4, 5, neighbourhood, [7, 12], slip=slip, bump_cost=2)


def assert_matches_plain(world, goal, beta, **settings):
    solution = solve(world, goal, beta, **settings)
    expected = plain.Problem(world, goal, beta, **settings).iterate()
    for name in ("free_energy", "information", "value", "live"):
        found = getattr(solution, name)[world.free]
        np.testing.assert_allclose(found, getattr(expected, name), rtol=1e-5, atol=1e-5)
    np.testing.assert_allclose(solution.prior, expected.prior, atol=1e-5)
    acting = world.states != goal
    np.testing.assert_allclose(
        solution.policy[world.free][acting], expected.policy[acting], atol=1e-5
    )


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("slip", [0, 0.15])
@pytest.mark.parametrize(("neighbourhood", "beta"), [("manhattan", 0.3), ("moore", 6)])
def test_each_measure_matches_its_plain_iteration(measure, slip, neighbourhood, beta):
    assert_matches_plain(small_world(slip, neighbourhood), 8, beta, measure=measure)


@pytest.mark.parametrize(("measure", "weighting"), [("discounted", "uniform"), ("mir", "pooled")])
@pytest.mark.parametrize("discount", [1, 1 - 1e-9])
@pytest.mark.parametrize("slip", [0, 0.15])
def test_no_discount_is_decision_information(measure, weighting, discount, slip):
    world = small_world(slip)
    np.testing.assert_allclose(
        solve_all(world, 0.5, measure=measure, discount=discount).free_energy,
        solve_all(world, 0.5, weighting=weighting).free_energy,
        rtol=1e-5,
    )


def test_without_slip_information_to_go_is_a_higher_beta():
    world = GridWorld(4, 5, "manhattan", [7, 12])  # every move must cost the same
    higher = 0.5 + np.log2(len(world.states))
    np.testing.assert_allclose(
        solve_all(world, 0.5, measure="to_go").free_energy * 0.5,
        solve_all(world, higher, weighting="uniform").free_energy * higher,
    )


@pytest.mark.parametrize("measure", MEASURES)
def test_each_measure_nears_the_shortest_path(measure):
    world = small_world(0)
    steps = world.shortest_paths(np.array([8]))[0, world.free]
    if measure in ("discounted", "mir"):
        steps = (1 - 0.95**steps) / 0.05
    low, high = (solve(world, 8, beta, measure=measure) for beta in (10, 1000))
    assert np.nansum(high.free_energy) < np.nansum(low.free_energy)
    np.testing.assert_allclose(high.free_energy[world.free], steps, rtol=0.01)
    np.testing.assert_allclose(-high.value[world.free], steps, rtol=1e-9)


def test_relevant_information_is_the_mutual_information_of_state_and_action():
    world = small_world(0.15)
    result = relevant_information(world, 8, 2)
    policy = result.solution.policy[world.states[world.states != 8]]
    assert result.converged
    assert result.information == pytest.approx(
        (policy * np.log2(policy / policy.mean(axis=0))).sum(axis=1).mean()
    )


def test_relevant_information_that_does_not_settle_gives_no_number(monkeypatch):
    monkeypatch.setattr(myopic, "_MOST_SWEEPS", 1)
    result = relevant_information(small_world(0), 8, 2)
    assert (result.converged, result.information, result.solution) == (False, None, None)
    with pytest.raises(ConvergenceError, match="cycles"):
        solve(small_world(0), 8, 2, measure="relevant")


@pytest.mark.parametrize("slip", [0, 0.15])
def test_holding_the_solved_prior_gives_the_solution_back(slip):
    free = solve(small_world(slip, "moore"), 8, 0.1)
    held = solve(free.world, 8, 0.1, prior=free.prior)
    np.testing.assert_allclose(held.free_energy, free.free_energy, rtol=1e-9)


def test_a_shared_prior_that_breaks_symmetry_is_not_mirrored():
    world, prior = GridWorld(3, 3, "manhattan"), [4, 1, 2, 1]
    each = [solve(world, goal, 1, prior=prior).free_energy for goal in range(9)]
    np.testing.assert_allclose(solve_all(world, 1, prior=prior).free_energy.T, each)


def test_a_prior_without_an_action_cannot_reach_some_goals():
    solution = solve(GridWorld(2, 3, "manhattan"), 1, 1, prior=[1, 1, 0, 0])
    assert np.isfinite(solution.free_energy).tolist() == [True, True, False, True, True, False]
    assert solution.policy[3, 2:].tolist() == [0, 0]
    assert solution.policy[4].tolist() == pytest.approx([1, 0, 0, 0])


def test_a_long_maze_under_a_prior_without_an_action():
    world = serpentine(41, neighbourhood="manhattan")
    goal = 38 * 41 + 20
    free_energy = solve(world, goal, 1, prior=[0, 1, 1, 1]).free_energy
    assert np.isfinite(free_energy[world.states[world.states < 39 * 41]]).all()
    assert np.isinf(free_energy[40 * 41 :]).all()


def test_a_goal_that_only_a_run_of_slips_can_reach_is_refused():
    with pytest.raises(DivergenceError, match="as good as infinite"):
        solve(GridWorld(12, 1, "manhattan", slip=0.03), 11, 1, prior=[1, 0, 0, 0])


@pytest.mark.parametrize("environment_beta", [2, 0.1, -0.1, -0.3])
@pytest.mark.parametrize("measure", ["decision", "mir"])
def test_risk_matches_its_plain_iteration(environment_beta, measure):
    assert_matches_plain(small_world(0.1), 8, 2, measure=measure, environment_beta=environment_beta)


@pytest.mark.parametrize("environment_beta", [0, 1e-14, -1e-14, 1e-300])
def test_a_neutral_environment_is_the_ordinary_solver(environment_beta):
    world = small_world(0.1)
    risky = solve_all(world, 1, environment_beta=environment_beta)
    np.testing.assert_allclose(risky.free_energy, solve_all(world, 1).free_energy, rtol=1e-7)


def test_at_a_fixed_prior_cost_rises_with_pessimism():
    world = small_world(0.1)
    solutions = [
        solve(world, 8, 2, prior=[1, 2, 1, 1], environment_beta=each)
        for each in (1000, 1, 0, -0.1, -0.3)
    ]
    starts = world.states[world.states != 8]
    assert (np.diff([each.free_energy[starts] for each in solutions], axis=0) > 0).all()
    premiums = [(s.free_energy - s.information / 2 + s.value)[starts].mean() for s in solutions]
    assert np.sign(np.round(premiums, 9)).tolist() == [-1, -1, 0, 1, 1]


def test_a_pessimist_diverges_exactly_where_the_geometric_series_does():
    # One step from the goal, a try fails with chance 1/2, and each failure weighs 2^(−β_env).
    world, east = GridWorld(1, 2, "manhattan", slip=0.5), [0, 1, 0, 0]
    odds = 0.5 * 2**0.999
    solution = solve(world, 1, 1, prior=east, environment_beta=-0.999)
    assert solution.free_energy[0] == pytest.approx(np.log2(odds / (1 - odds)) / 0.999)
    with pytest.raises(DivergenceError, match="environment_beta"):
        solve(world, 1, 1, prior=east, environment_beta=-1.001)


def test_a_pessimist_whom_only_the_uniform_prior_defeats_still_has_a_solution():
    world = GridWorld(7, 7, slip=0.1, bump_cost=3)
    with pytest.raises(DivergenceError):
        solve(world, 0, 0.1, measure="inforl", environment_beta=-0.25)
    solution = solve(world, 0, 0.1, environment_beta=-0.25)
    problem = plain.Problem(world, 0, 0.1, environment_beta=-0.25)
    updated, policy, _ = problem.backup(solution.prior, solution.free_energy)
    np.testing.assert_allclose(updated, solution.free_energy)
    np.testing.assert_allclose(problem.weights(policy, "live") @ policy, solution.prior, atol=1e-7)
