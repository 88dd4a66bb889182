"""Worlds that several tests share."""

import numpy as np

from cogeo_core.world import GridWorld, World

ROOMS = (4, 11, 25, 28, 29, 31, 32, 33, 38)  # the walls of Archer's gridBench 04, on 7×7


def pick(rng, *options):
    return options[rng.integers(len(options))]


def random_world(rng, longest=8):
    """Any shape from 1×1 up, with every option and its extremes."""
    rows, cols = rng.integers(1, longest + 1, 2).tolist()
    walls = np.flatnonzero(rng.random(rows * cols) < pick(rng, 0, 0.1, 0.3))[: rows * cols - 1]
    return GridWorld(
        rows,
        cols,
        pick(rng, "moore", "manhattan"),
        walls,
        wrap=pick(rng, False, False, True),
        slip=pick(rng, 0, 0, 0, 1e-6, 0.1, 0.75, 1, rng.random()),
        bump_cost=pick(rng, 1, 1, 0.01, 5, 1000),
    )


def random_mdp(rng, largest=24):
    """Directed, weighted and perhaps stochastic, with forbidden actions and dead ends."""
    size = int(rng.integers(2, largest + 1))
    shape = size, pick(rng, 1, 2, 2, 3, 3, 4, 5, 8, 13, 64), pick(rng, 1, 1, 2, 3, 5)
    span = pick(rng, 2, 3, size)  # short moves make long paths
    ends = (np.arange(size)[:, None, None] + rng.integers(-span, span + 1, shape)) % size
    traps = rng.random(size) < pick(rng, 0, 0.05, 0.2)
    ends[traps] = np.flatnonzero(traps)[:, None, None]
    chances = rng.dirichlet(np.full(shape[2], pick(rng, 0.5, 1, 5)), shape[:2])
    costs = pick(rng, 1, 1, 0.1, 10) * pick(rng, 1, 2, 10, 30) ** rng.uniform(-1, 1, shape)
    costs[rng.random(shape[:2]) < pick(rng, 0, 0.2, 0.5)] = np.inf
    return World(ends, chances, costs)


def renumbered(world, rng):
    """The world in another order, and the old number of each new state and action."""
    states, actions, outcomes = (rng.permutation(count) for count in world.successors.shape)
    ends, chances, costs = (
        each[np.ix_(states, actions, outcomes)]
        for each in (world.successors, world.chances, world.costs)
    )
    return World(states.argsort()[ends], chances, costs, free=world.free[states]), states, actions


def serpentine(side, **settings):
    gaps = {row * side + (side - 1) * (row % 4 == 1) for row in range(1, side, 2)}
    walls = {state for state in range(side * side) if state // side % 2} - gaps
    return GridWorld(side, side, walls=walls, **settings)


def bellman_error(solution):
    """The largest relative error in the free-energy equation, without the oracle's dense arrays."""
    world, rate = solution.world, solution.agent.beta * np.log(2)
    free_energy = solution.free_energy
    states = np.flatnonzero(np.isfinite(free_energy) & (free_energy > 0))
    costs = (
        world.move_costs[states] + free_energy[world.move_successors[states]]
    ) @ world.move_chances
    with np.errstate(divide="ignore"):
        updated = -np.logaddexp.reduce(np.log(solution.prior) - rate * costs, axis=1) / rate
    return np.abs(updated - free_energy[states]).max() / free_energy[states].max()
