"""Each way of solving with 1 − P gives what a dense solve does, whatever the batch."""

import tracemalloc

import numpy as np
import pytest

from cogeo_core.solver import Agent, solve, solve_many
from cogeo_core.solver.batch import Batch
from cogeo_core.solver.component import Component
from cogeo_core.solver.linalg.banded import Memory
from cogeo_core.solver.linalg.chain import factor
from cogeo_core.solver.linalg.triangular import Triangle
from cogeo_core.solver.policy.linear import LinearBellman
from cogeo_core.solver.prior.fixed_point import choose_method
from cogeo_core.world import GridWorld, World
from tests.core.solver.cases import serpentine

pytestmark = pytest.mark.filterwarnings("error")

WALLED = GridWorld(9, 10, walls=[3, 14, 15, 27, 40, 52, 53, 54, 77])
HIGH_BETAS = [
    (WALLED, 100, 1),
    (WALLED, 30, 2),
    (WALLED, 21, 3),
    (GridWorld(6, 7, "hex", terrain={3: 2.5, 10: 1.3, 25: 3}, blocked="forbidden"), 300, 1),
    (GridWorld(1, 30, "manhattan", barriers=[(9, 8), (20, 21)]), 50, 1),
    (serpentine(7, neighbourhood="manhattan"), 1000, 1),
]


def dense(component, weights):
    matrices = np.tile(np.eye(component.size), (len(weights), 1, 1))
    for matrix, each in zip(matrices, weights, strict=True):
        np.subtract.at(matrix, (np.arange(component.size), component.successors), each)
    return matrices


def assert_solves(chain, matrices, rng):
    for columns in (1, 5):
        sides = rng.random((len(matrices), columns, matrices.shape[1]))
        for transposed in (False, True):
            expected = np.linalg.solve(matrices.mT if transposed else matrices, sides.mT).mT
            np.testing.assert_allclose(chain.solve(sides, transposed), expected, rtol=1e-9)


@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (4, 7), (15, 15)])
@pytest.mark.parametrize("largest", [1 / 8, 3], ids=["dominant", "pivoted"])
def test_a_band_solves_for_all_its_problems_or_some(shape, largest):
    rng, world = np.random.default_rng(0), GridWorld(*shape)
    component = Component(world, world.states)
    weights = rng.uniform(0, largest, (4, *component.successors.shape))
    chain, matrices = factor(component, weights, Memory()), dense(component, weights)
    assert_solves(chain, matrices, rng)
    assert_solves(chain.take(np.array([0, 2, 3])).take(np.array([1, 2])), matrices[2:], rng)


def test_memory_is_reused_only_when_nothing_refers_to_it():
    memory = Memory()
    view = memory.zeros(100).reshape(10, 10)[0]
    view += 1
    address, other = view.ctypes.data, memory.zeros(100)
    assert view.all() and not np.shares_memory(view, other)
    del view
    again = memory.zeros(50)
    assert again.ctypes.data == address and not again.any()


@pytest.mark.parametrize(("world", "beta", "sweeps"), HIGH_BETAS)
def test_sweeps_give_what_factoring_does(world, beta, sweeps):
    goals = [(goal,) for goal in np.resize(world.states[:-1], 60).tolist()]
    batch = Batch(Component(world, world.states), Agent(beta), goals, np.full(60, float(beta)))
    swept, factored = LinearBellman(batch), LinearBellman(batch)
    swept.most_sweeps, factored.most_sweeps = 4, 0
    problems = np.arange(5, 60)
    priors = np.random.default_rng(0).dirichlet(np.full(batch.action_count, 20), len(problems))
    ours, theirs = (each.best_response(problems, priors, 0) for each in (swept, factored))
    assert ours.chain.factors.sweeps == sweeps
    assert not isinstance(theirs.chain.factors, Triangle)
    for name in ("energy", "steps", "growth"):
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-10)
    rows = np.arange(0, 55, 4)
    found, expected = swept.jacobian(ours.take(rows)), factored.jacobian(theirs.take(rows))
    np.testing.assert_allclose(found, expected, atol=1e-8)


@pytest.mark.parametrize("prior", [None, [1, 1e-12, 1, 1, 1, 1e-12, 1, 1]])
@pytest.mark.parametrize("beta", [22, 100])
def test_a_goal_that_is_swept_in_a_batch_is_the_same_alone(beta, prior):
    # Under the uneven prior detours are common at β = 22, so the sweeps give way to factoring.
    for together in solve_many(WALLED, WALLED.states, [beta], prior=prior)[::16]:
        alone = solve(WALLED, together.goal, beta, prior=prior)
        for name in ("free_energy", "information", "value", "live", "prior"):
            np.testing.assert_allclose(getattr(together, name), getattr(alone, name), atol=1e-6)


@pytest.mark.parametrize("options", [{}, {"environment_beta": 0.1}, {"measure": "relevant"}])
def test_the_jacobian_of_many_actions_needs_no_array_of_all_their_pairs(options):
    rng, size, actions = np.random.default_rng(0), 4000, 64
    steps = rng.integers(-6, 3, (size, actions, 2))
    world = World(np.clip(np.arange(size)[:, None, None] + steps, 0, size - 1), 0.5, 1)
    batch = Batch(Component(world, world.states), Agent(0.01, **options), [(0,)], np.full(1, 0.01))
    method, prior = choose_method(batch, lambda: None), np.full((1, actions), 1 / actions)
    change = np.resize([1.0, -1.0], actions)
    above, below, response = (
        method.best_response(np.arange(1), prior * (1 + step * change), np.zeros(1))
        for step in (1e-4, -1e-4, 0)
    )
    tracemalloc.start()
    jacobian = method.jacobian(response)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size * actions**2 * 8
    np.testing.assert_allclose(jacobian @ change, (above.growth - below.growth) / 2e-4, atol=1e-6)
