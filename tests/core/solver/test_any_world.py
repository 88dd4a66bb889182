"""Worlds that are directed, weighted and stochastic, with forbidden actions and dead ends."""

import ast
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from cogeo_core import solver
from cogeo_core.solver import MEASURES, WEIGHTINGS, in_reach, solve, solve_all, solve_many
from cogeo_core.solver.batch import Batch
from cogeo_core.solver.component import Component
from cogeo_core.solver.linalg import chain
from cogeo_core.solver.policy.iterative import PolicyIteration
from cogeo_core.solver.policy.linear import LinearBellman
from cogeo_core.solver.policy.one_step import OneStep
from cogeo_core.solver.policy.risk import RiskSensitive
from cogeo_core.world import GridWorld, World
from tests.core.solver.cases import pick, random_mdp, random_world, renumbered
from tests.reference import oracle, plain

pytestmark = pytest.mark.filterwarnings("error")


def random_problem(rng, goals=1, largest=24):
    """A world, and goals that at least two other states can reach."""
    while True:
        world = random_mdp(rng, largest)
        chosen = rng.permutation(world.size)[:goals].tolist()
        if len(plain.dynamics_in_reach(world, chosen).states) >= goals + 2:
            return world, chosen


def assert_obeys_the_equations(solution):
    world, agent = solution.world, solution.agent
    options = {name: value for name, value in agent.options.items() if name != "prior"}
    problem = plain.Problem(world, list(solution.goals), agent.beta, **options)
    states, prior = problem.states, solution.prior
    assert np.flatnonzero(np.isfinite(solution.free_energy)).tolist() == states
    free_energy, policy = solution.free_energy[states], solution.policy[states]
    if agent.measure == "relevant":
        best = problem.one_decision(prior, policy)
    else:
        updated, best, _ = problem.backup(prior, free_energy)
        np.testing.assert_allclose(updated, free_energy, atol=1e-8 * free_energy.max())
    np.testing.assert_allclose(policy[problem.acting], best[problem.acting], atol=1e-5)
    if agent.measure != "inforl":
        marginal = problem.weights(policy, agent.weighting) @ policy
        np.testing.assert_allclose(marginal, prior, atol=1e-7)
    expected = problem.answer(prior, free_energy, policy)
    for name in ("information", "value", "live"):
        found = getattr(solution, name)[states]
        np.testing.assert_allclose(found, getattr(expected, name), rtol=1e-5, atol=1e-5)


def test_the_solver_imports_no_builder():
    allowed = {"Floats", "Integers", "Mask", "World", "check_world"}
    package = Path(solver.__file__).parent
    for path in package.rglob("*.py"):
        depth = len(path.relative_to(package).parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert not any("cogeo" in alias.name for alias in node.names), path
            elif isinstance(node, ast.ImportFrom):
                names = {alias.name for alias in node.names}
                assert "cogeo" not in (node.module or ""), path
                if node.level > depth and node.module == "world":
                    assert names <= allowed, path
                elif node.level > depth:
                    modules = {node.module} if node.module else names
                    if path.name == "results.py":  # a result shows itself as a table or picture
                        modules -= {"display", "frames"}
                    assert modules <= {"checks", "limits", "progress", "softmax"}, path


@pytest.mark.parametrize("seed", range(40))
def test_random_worlds_have_no_defects_and_ignore_numbering(seed):
    rng = np.random.default_rng(seed)
    (world, (goal,)), weighting = random_problem(rng), pick(rng, *WEIGHTINGS)
    other, states, actions = renumbered(world, rng)
    dynamics, betas = (
        plain.dynamics_in_reach(world, [goal]),
        [0.001, 1000, 10 ** rng.uniform(-3, 3)],
    )
    assert np.flatnonzero(in_reach(world, goal)).tolist() == dynamics.states
    copies = solve_many(other, [states.argsort()[goal]], betas, weighting=weighting)
    for one, copy in zip(
        solve_many(world, [goal], betas, weighting=weighting), copies, strict=True
    ):
        free_energy = one.free_energy[dynamics.states]
        found = oracle.defects(dynamics, goal, one.agent.beta, one.prior, free_energy, weighting)
        assert found.bellman < 1e-8 and found.marginal < 1e-7 and found.invasion < 1e-5, found
        np.testing.assert_allclose(copy.free_energy, one.free_energy[states], rtol=1e-5)
        np.testing.assert_allclose(copy.prior, one.prior[actions], atol=1e-5)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("measure", MEASURES)
def test_each_measure_with_risk_and_several_goals(measure, seed):
    rng = np.random.default_rng([seed, MEASURES.index(measure)])
    world, goals = random_problem(rng, pick(rng, 1, 2, 3))
    risk = 0 if measure == "relevant" else pick(rng, 0, 1, -0.001)
    beta = 10 ** rng.uniform(-1, 2)
    assert_obeys_the_equations(solve(world, goals, beta, measure=measure, environment_beta=risk))


@pytest.mark.parametrize("seed", range(12))
def test_all_goals_agree_with_each_goal_alone(seed):
    rng = np.random.default_rng(seed)
    world, beta = random_mdp(rng, largest=9), 10 ** rng.uniform(-1, 2)
    measure = pick(rng, "decision", *MEASURES[:-1])
    space = solve_all(world, beta, measure=measure)
    for goal in world.states:
        alone = solve(world, goal, beta, measure=measure)
        np.testing.assert_allclose(space.free_energy[:, goal], alone.free_energy, rtol=1e-6)
        np.testing.assert_allclose(space.value[:, goal], alone.value, rtol=1e-5)


@pytest.mark.parametrize("seed", range(16))
def test_the_jacobian_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    world, goals = random_problem(rng, largest=10)
    options = pick(
        rng, *({"weighting": each} for each in WEIGHTINGS), *({"measure": m} for m in MEASURES[2:])
    )
    risk = 0 if options.get("measure") == "relevant" else pick(rng, 0, 0.5)
    agent = solver.Agent(0.1, environment_beta=risk, **options)
    count = len(world.actions)
    component = Component(world, world.linked_to(goals))
    batch = Batch(component, agent, [tuple(goals)] * 3, np.full(3, agent.beta))
    kind = RiskSensitive if batch.risk else PolicyIteration if agent.has_distance else OneStep
    method = LinearBellman(batch) if batch.linear else kind(batch, lambda: None)
    prior, change = rng.dirichlet(np.full(count, 5)), rng.normal(size=count)
    change -= change @ prior
    priors = prior * (1 + np.outer([0, 1e-5, -1e-5], change))
    response = method.best_response(np.arange(3), priors, np.zeros(3))
    measured = (response.growth[1] - response.growth[2]) / 2e-5
    np.testing.assert_allclose(method.jacobian(response)[0] @ change, measured, atol=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_a_grid_solves_as_its_arrays_do_in_any_order(seed):
    rng = np.random.default_rng(seed)
    grid = random_world(rng, longest=5)
    grid = replace(
        grid,
        neighbourhood=pick(rng, grid.neighbourhood, grid.neighbourhood if grid.wrap else "hex"),
        blocked=pick(rng, "bump", "forbidden"),
        terrain=np.where(rng.random((grid.rows, grid.cols)) < pick(rng, 0, 0.1), 3, 1),
    ).scrambled(pick(rng, 0, 0, 0.3))
    world, states, _ = renumbered(grid, rng)
    beta = pick(rng, 0.03, 1, 50)
    expected = solve_all(grid, beta).free_energy[np.ix_(states, states)]
    np.testing.assert_allclose(solve_all(world, beta).free_energy, expected, rtol=1e-5)


def test_an_action_that_risks_a_dead_end_is_dropped_and_then_those_that_led_to_it():
    # 0 is the goal and 3 a trap. 1 must gamble between them; 2 can gamble on 1, or pay 5.
    ends = [[[0, 0]] * 2, [[0, 3]] * 2, [[0, 1], [0, 0]], [[3, 3]] * 2]
    world = World(ends, 0.5, np.array([1, 5])[None, :, None])
    solution = solve(world, 0, 1)
    np.testing.assert_allclose(solution.free_energy, [0, np.inf, 5, np.inf])
    assert solution.policy[2].tolist() == [0, 1]
    # The prior is not renormalised, so the one usable action costs a bit.
    assert solve(world, 0, 1, measure="inforl").free_energy[2] == pytest.approx(6)


@pytest.mark.parametrize("measure", MEASURES)
def test_a_goal_that_nothing_reaches(measure):
    solution = solve(World([[[1], [2]], [[2], [1]], [[1], [1]]], 1, 1), 0, 1, measure=measure)
    assert solution.free_energy.tolist() == [0, np.inf, np.inf]
    assert solution.prior.tolist() == [0.5, 0.5] and solver.stability(solution).stable


@pytest.mark.parametrize("slip", [0, 0.1])
@pytest.mark.parametrize("cost", [1e-4, 0.25, 3, 1e4])
def test_scaling_the_costs_is_scaling_beta(cost, slip):
    grid = GridWorld(4, 5, walls=[7], slip=slip)
    scaled = World(grid.successors, grid.chances, cost * grid.costs, free=grid.free)
    expected, found = solve(grid, 3, 0.1 * cost**0.5), solve(scaled, 3, 0.1 / cost**0.5)
    np.testing.assert_allclose(found.free_energy, cost * expected.free_energy, rtol=1e-6)
    np.testing.assert_allclose(found.value, cost * expected.value, rtol=1e-6)


def test_goals_in_separate_rooms_share_one_prior():
    solution = solve(GridWorld(1, 5, "manhattan", walls=[2]), {4, (0, 0)}, 100)
    assert solution.goals == (0, 4)
    np.testing.assert_allclose(solution.information, [0, 1, np.nan, 1, 0], atol=1e-9)
    with pytest.raises(ValueError, match="one goal state"):
        _ = solution.goal


def test_a_goal_by_name_or_place_or_in_a_list():
    grid, named = GridWorld(3, 4), World.from_graph(nx.path_graph(["home", "park", "work"]))
    for goal in (6, (1, 2), [6, 6], np.array([6]), np.array(6), [(1, 2)]):
        assert solve(grid, goal, 1).goal == 6
    assert solve(named, "work", 1).goal == 2 and solve(named, ["work", 0], 1).goals == (0, 2)
    with pytest.raises(ValueError, match=r"^goal must be at least one state"):
        solve(grid, [], 1)
    with pytest.raises(ValueError, match=r"^goal must list states, not be a mask"):
        solve(grid, np.eye(12, dtype=int)[6], 1)
    with pytest.raises(ValueError, match="from_graph"):
        solve(nx.path_graph(3), 0, 1)


@pytest.mark.parametrize("shape", [(200, 3, 1), (200, 8, 1), (200, 4, 3)])
def test_a_random_graph_with_no_narrow_band(shape):
    rng = np.random.default_rng(0)
    world = World(rng.integers(200, size=shape), 1 / shape[2], rng.uniform(0.5, 2, shape))
    assert_obeys_the_equations(solve(world, [0, 1], 0.5))


@pytest.mark.parametrize("outcomes", [1, 2])
def test_a_random_graph_too_large_to_factor(outcomes, monkeypatch):
    rng, shape = np.random.default_rng(0), (300, 3, outcomes)
    world = World(rng.integers(300, size=shape), 1 / outcomes, rng.uniform(0.5, 2, shape))
    monkeypatch.setattr(chain, "_LARGEST_DENSE", 100)
    assert chain.too_large_to_factor(Component(world, world.states))
    assert_obeys_the_equations(solve(world, [0, 1], 0.5))
