import numpy as np
import pytest

from cogeo_core.solver import solve
from cogeo_core.symmetry import stabiliser
from cogeo_core.world import GridWorld
from tests.core.solver.cases import random_world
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
