"""Solutions obey the equations on any legal world, however it is solved."""

import numpy as np
import pytest

from cogeo_core.solver import MEASURES, WEIGHTINGS, schedule, solve, solve_all, solve_many
from cogeo_core.world import GridWorld
from tests.core.solver.cases import bellman_error, pick, random_world, serpentine
from tests.reference import oracle, plain

pytestmark = pytest.mark.filterwarnings("error")


def assert_no_defects(solution):
    dynamics, agent = plain.dynamics(solution.world), solution.agent
    free_energy = solution.free_energy[dynamics.states]
    found = oracle.defects(
        dynamics, solution.goal, agent.beta, solution.prior, free_energy, agent.weighting
    )
    assert found.bellman < 1e-8 and found.marginal < 1e-7 and found.invasion < 1e-5, found


@pytest.mark.parametrize("seed", range(200))
def test_random_worlds_have_no_defects(seed):
    rng = np.random.default_rng(seed)
    while len(states := plain.dynamics(world := random_world(rng)).states) < 2:
        pass
    betas = [0.001, 1000, *10 ** rng.uniform(-3, 3, 2)]
    goals = rng.choice(states, len(betas))
    for solution in solve_many(world, goals, betas, weighting=pick(rng, *WEIGHTINGS)):
        assert_no_defects(solution)
        np.testing.assert_allclose(solution.policy[world.free].sum(axis=1), 1)
        assert solution.live[world.free].sum() == pytest.approx(1)


@pytest.mark.parametrize("seed", range(30))
def test_all_goals_agree_with_each_goal_alone(seed):
    rng = np.random.default_rng(seed)
    world, beta = random_world(rng, longest=5), 10 ** rng.uniform(-2, 2)
    measure = pick(rng, "decision", *MEASURES[:-1])
    space = solve_all(world, beta, measure=measure)
    for goal in world.states:
        alone = solve(world, goal, beta, measure=measure)
        for name in ("free_energy", "information", "value"):
            together = getattr(space, name)[:, goal]
            np.testing.assert_allclose(together, getattr(alone, name), rtol=1e-6, atol=1e-6)
        np.testing.assert_allclose(space.priors[goal], alone.prior, atol=1e-6)
    assert np.isnan(space.free_energy[:, ~world.free]).all()


def test_threads_and_batches_do_not_change_the_answer(monkeypatch):
    world = GridWorld(10, 12, walls=[3, 20, 41])
    monkeypatch.setattr(schedule, "available_cores", lambda: 1)
    whole = solve_all(world, 0.3)
    monkeypatch.setattr(schedule, "available_cores", lambda: 3)
    np.testing.assert_allclose(solve_all(world, 0.3).free_energy, whole.free_energy, rtol=1e-9)


@pytest.mark.parametrize("slip", [0, 0.2])
def test_a_grid_too_wide_for_banded_factors(slip):
    world = GridWorld(82, 82, walls=[8], slip=slip)
    solution = solve(world, 100, 3)
    assert bellman_error(solution) < 1e-8
    marginal = solution.live[world.free] @ solution.policy[world.free]
    np.testing.assert_allclose(marginal, solution.prior, atol=1e-7)


@pytest.mark.parametrize("slip", [0, 0.1])
@pytest.mark.parametrize("neighbourhood", ["manhattan", "moore"])
def test_a_serpentine_maze_solves_at_every_beta(neighbourhood, slip):
    world = serpentine(51, neighbourhood=neighbourhood, slip=slip)
    for solution in solve_many(world, [0], np.logspace(-3, 3, 7)):
        assert np.isfinite(solution.free_energy[world.free]).all()
        assert bellman_error(solution) < 1e-8
        marginal = solution.live[world.free] @ solution.policy[world.free]
        np.testing.assert_allclose(marginal, solution.prior, atol=1e-7)


@pytest.mark.parametrize(
    ("world", "goal"),
    [
        (GridWorld(6, 5, walls=[5, 21, 22, 24], bump_cost=0.01), 1),
        (GridWorld(5, 7, walls=[1, 4, 8, 11, 12, 24], wrap=True, bump_cost=0.2), 34),
        (GridWorld(7, 7, walls=[7, 8, 10, 11, 18, 25, 30, 40, 41, 46, 47], slip=0.03), 21),
    ],
)
def test_a_prior_that_cycles_for_ever_still_gives_a_solution(world, goal):
    assert_no_defects(solve(world, goal, 0.001, weighting="uniform"))


@pytest.mark.parametrize("bump_cost", [0.015440518116554213, *np.linspace(0.012, 0.02, 9)])
def test_a_prior_that_drifts_along_a_line_of_near_solutions_stops(bump_cost):
    world = GridWorld(5, 3, walls=[2, 3, 7], wrap=True, slip=0.95, bump_cost=bump_cost)
    assert_no_defects(solve(world, 6, 1000))


def test_cut_off_states_are_infinite_and_have_no_say():
    cut = solve(GridWorld(3, 5, walls=[3, 8, 13]), 6, 0.05)
    room = solve(GridWorld(3, 3), 4, 0.05)
    np.testing.assert_allclose(cut.free_energy.reshape(3, 5)[:, :3].ravel(), room.free_energy)
    assert (cut.free_energy[4], cut.information[4], cut.value[4]) == (np.inf, np.inf, -np.inf)
    assert cut.live[4] == 0 and np.isnan(cut.free_energy[3]) and np.isnan(cut.policy[3]).all()
    np.testing.assert_allclose(cut.policy[[4, 6]], [cut.prior] * 2)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("slip", [0, 0.3])
def test_a_goal_alone_in_its_piece(measure, slip):
    solution = solve(GridWorld(1, 3, walls=[1], slip=slip), 0, 1, measure=measure)
    np.testing.assert_equal(solution.free_energy, [0, np.nan, np.inf])
    np.testing.assert_allclose(solution.prior, 1 / 8)


def test_a_corridor_needs_no_information():
    solution = solve(GridWorld(1, 6, "manhattan"), 5, 0.5)
    np.testing.assert_allclose(solution.free_energy, [5, 4, 3, 2, 1, 0], atol=1e-6)
    np.testing.assert_allclose(solution.prior, [0, 1, 0, 0], atol=1e-7)
