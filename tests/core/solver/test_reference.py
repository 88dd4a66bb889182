"""Which solution is returned, and the published figures."""

import json
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
import pytest

from cogeo_core.solver import solve, solve_all, solve_many, stability
from cogeo_core.world import GridWorld
from tests.core.solver.cases import ROOMS
from tests.reference import oracle, plain

CASES = json.loads(Path(oracle.__file__).with_name("solutions.json").read_text())
GROUPS = {
    key: list(cases)
    for key, cases in groupby(CASES, lambda c: (c["size"], c["neighbourhood"], c["beta"]))
}


def test_no_reference_case_is_left_out():
    assert sum(map(len, GROUPS.values())) == 319


@pytest.mark.parametrize(("size", "neighbourhood", "beta"), GROUPS)
def test_reference_solutions(size, neighbourhood, beta):
    distances = solve_all(GridWorld(size, size, neighbourhood), beta).free_energy
    for case in GROUPS[size, neighbourhood, beta]:
        to_goal = np.delete(distances[:, case["goal"]], case["goal"])
        assert to_goal.mean() == pytest.approx(case["mean_free_energy"], rel=1e-3), case
        assert to_goal.max() == pytest.approx(case["max_free_energy"], rel=1e-3), case


@pytest.mark.parametrize(
    ("world", "beta", "goals"),
    [
        (GridWorld(6, 6), 0.3, [0, 1, 2, 7, 8, 14]),
        (GridWorld(4, 6), 0.2, [0, 1, 2, 6, 7, 8]),
        (GridWorld(5, 5, walls=[6, 13], bump_cost=2), 0.7, [0, 7, 12, 21]),
        (GridWorld(4, 5, walls=[7], wrap=True, slip=0.1), 1.5, [0, 2, 11]),
    ],
)
def test_the_answer_is_the_limit_of_the_plain_iteration(world, beta, goals):
    for solution in solve_many(world, goals, [beta]):
        expected = plain.Problem(world, solution.goal, beta).iterate(tolerance=1e-8)
        np.testing.assert_allclose(solution.free_energy[world.free], expected.free_energy, 1e-3)


@pytest.mark.parametrize(("beta", "difference"), [(100, -0.100), (10, -1.000)])
def test_a_corner_is_cheaper_to_reach_than_the_centre(beta, difference):
    distances = solve_all(GridWorld(11, 11, "manhattan"), beta).free_energy
    assert distances[60, 0] - distances[0, 60] == pytest.approx(difference, abs=5e-4)


def test_overall_asymmetry():
    distances = solve_all(GridWorld(11, 11, "manhattan"), 100).free_energy
    asymmetry = np.linalg.norm(distances - distances.T) / np.linalg.norm(distances + distances.T)
    assert asymmetry == pytest.approx(0.00258, abs=5e-6)


@pytest.mark.parametrize(
    ("beta", "route", "gap"),
    [(0.01, (0, 8, 1), -0.860), (100, (0, 12, 6), -0.00109), (0.07, (0, 6, 12, 18), -0.0533)],
)
def test_gaps_of_the_papers_routes(beta, route, gap):
    distances = solve_all(GridWorld(7, 7), beta).free_energy
    legs = sum(distances[leg] for leg in pairwise(route))
    assert legs / distances[route[0], route[-1]] - 1 == pytest.approx(gap, rel=5e-3)


def test_shortcuts_in_slippery_rooms():
    world = GridWorld(7, 7, "manhattan", ROOMS, slip=0.03)
    distances = solve_all(world, 1, weighting="uniform").free_energy[world.free][:, world.free]
    saving = distances - (distances[:, :, None] + distances).min(axis=1)
    assert (saving > 1e-6).sum() == 258
    assert saving.max() == pytest.approx(3.434, abs=5e-4)


@pytest.mark.parametrize(("beta", "ratio"), [(100, 1.98), (5, 1.74), (0.3, 1.10), (0.1, 0.75)])
def test_corners_draw_together(beta, ratio):
    distances = solve_all(GridWorld(), beta).free_energy
    both_ways = distances + distances.T
    assert both_ways[0, 120] / both_ways[0, 60] == pytest.approx(ratio, abs=0.005)


def test_another_start_breaks_the_symmetry_of_an_unstable_solution():
    world = GridWorld(7, 7)
    default = solve(world, 24, 0.01)
    assert not stability(default).stable
    starts = np.random.default_rng(0).dirichlet(np.ones(8), 12)
    others = solve_many(world, [24], [0.01], initial_priors=starts)
    best = min(others, key=lambda other: other.free_energy.mean())
    assert best.free_energy.mean() / default.free_energy.mean() == pytest.approx(0.91, abs=0.01)
    assert stability(best).stable


@pytest.mark.parametrize(
    "settings",
    [{}, {"weighting": "pooled"}, {"weighting": "uniform"}, {"measure": "mir"},
     {"environment_beta": -0.1}],
)  # fmt: skip
@pytest.mark.parametrize("slip", [0, 0.1])
def test_the_rate_of_stability_matches_finite_differences(slip, settings):
    world = GridWorld(4, 5, "manhattan", [8], slip=slip, bump_cost=2)
    solution, problem = solve(world, 7, 1, **settings), plain.Problem(world, 7, 1, **settings)

    def marginal(prior):
        _, policy = problem.best_reply(prior / prior.sum(), solution.free_energy[world.free])
        return problem.weights(policy, problem.weighting) @ policy

    pushes = 1e-5 * np.eye(4)
    jacobian = [
        (marginal(solution.prior + p) - marginal(solution.prior - p)) / 2e-5 for p in pushes
    ]
    expected = np.linalg.eigvals(jacobian).real.max() - 1
    assert stability(solution).rate == pytest.approx(expected, abs=1e-5)
