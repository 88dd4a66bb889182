import numpy as np
import pytest

from cogeo_core import presets
from cogeo_core.solver import Agent, solve, stability
from cogeo_core.solver.batch import Batch
from cogeo_core.solver.component import Component
from cogeo_core.symmetry import stabiliser
from cogeo_core.world import GridWorld
from tests.core.solver.cases import random_world, renumbered
from tests.reference import plain


@pytest.mark.parametrize(
    ("world", "orbits"),
    [
        (GridWorld(11, 11), 21),
        (GridWorld(3, 5), 6),
        (GridWorld(6, 4, wrap=True), 1),
        (GridWorld(51, 51, wrap=True), 1),
        (GridWorld(4, 4, walls=[1]), 15),
    ],
)
def test_orbits(world, orbits):
    assert len(set(world.symmetries(world.states).orbits()[0])) == orbits


@pytest.mark.parametrize("seed", range(40))
def test_the_stabiliser_is_complete_and_keeps_the_dynamics_and_the_solution(seed):
    rng = np.random.default_rng(seed)
    world = random_world(rng, longest=5)
    states = plain.dynamics(world).states
    goal = int(rng.choice(states))
    found, solution = stabiliser(world, goal), solve(world, goal, 0.05)
    expected = plain.Problem(world, goal, 1).symmetries()
    assert sorted(found.actions.tolist()) == sorted(expected.tolist())
    assert found.states[0].tolist() == list(range(world.size))
    for image, turn in zip(found.states, found.actions, strict=True):
        assert image[goal] == goal
        assert (
            world.move_successors[image[states]][:, turn] == image[world.move_successors[states]]
        ).all()
        np.testing.assert_allclose(solution.prior[turn], solution.prior, atol=1e-12)
        np.testing.assert_allclose(solution.free_energy[image], solution.free_energy, rtol=1e-8)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(
    ("settings", "on_plane", "on_torus"),
    [
        ({}, 8, 128),
        ({"terrain": np.where(np.eye(4), 3, 1)}, 4, 16),
        ({"terrain": np.arange(1, 17).reshape(4, 4)}, 1, 1),
        ({"barriers": [(1, 5), (2, 6)]}, 2, 2),
        ({"neighbourhood": "hex"}, 2, 32),
        ({"blocked": "forbidden", "slip": 0.1, "walls": [0]}, 2, 8),
        ({"labels": [np.roll(range(8), state == 1) for state in range(16)]}, 1, 1),
    ],
)
def test_a_grid_s_symmetries_keep_its_arrays(settings, wrap, on_plane, on_torus):
    world = GridWorld(4, 4, wrap=wrap, **settings)
    states, transition, _ = plain.dynamics_in_reach(world, world.states)
    group, costs = world.symmetries(world.states), world.expected_costs[states]
    assert len(group.actions) == (on_torus if wrap else on_plane)
    for images, turn in zip(group.images(world.states), group.actions, strict=True):
        places = np.searchsorted(states, images)
        np.testing.assert_allclose(transition[np.ix_(places, turn, places)], transition)
        np.testing.assert_allclose(costs[np.ix_(places, turn)], costs)


def test_several_goal_states_may_change_places():
    assert len(stabiliser(GridWorld(3, 3), [0, 8]).actions) == 4


@pytest.mark.parametrize("slip", [0, 0.1])
def test_refinement_keeps_a_symmetry_that_is_unstable_and_unknown(slip):
    grid = GridWorld(7, 7, slip=slip)
    world, states, actions = renumbered(grid, np.random.default_rng(0))
    expected, found = solve(grid, 24, 0.01), solve(world, states.argsort()[24], 0.01)
    assert not stability(found).stable
    np.testing.assert_allclose(found.prior, expected.prior[actions], atol=1e-6)


@pytest.mark.parametrize(
    ("world", "goal", "classes"),
    [
        (presets.hanoi(3), 0, 3),  # the two other pegs can swap
        (presets.hanoi(3), 1, 6),
        (GridWorld(5, 5, "hex"), 12, 4),  # a mirror from top to bottom
        (GridWorld(6, 6, "hex", wrap=True), 0, 2),
        (GridWorld(5, 5), [0, 4, 20, 24], 2),
        (GridWorld(1, 6, "manhattan"), 2, 3),  # north and south both bump
    ],
)
def test_refinement_finds_the_classes_of_actions(world, goal, classes):
    goals = world.check_states("goal", goal)
    batch = Batch(Component(world, world.states), Agent(1), [goals], np.ones(1))
    assert len(np.unique(batch.averaging(np.arange(1))[0], axis=0)) == classes
