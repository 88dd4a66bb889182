"""The Markov chain that a policy makes of a world."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from .solver import Solution
from .world import Floats, Integers, World


def policy_steps(world: World, policy: Floats) -> tuple[Integers, Floats]:
    """Two arrays [state, step]: where a step under `policy` [state, action] may end; its chance."""
    successors = world.successors
    # On a slippery grid all actions have the same outcomes, so the arrays can be that much smaller.
    if (successors == successors[:, :1]).all():
        return successors[:, 0], np.einsum("sa,sak->sk", policy, world.chances)
    chances = policy[:, :, None] * world.chances
    return successors.reshape(world.size, -1), chances.reshape(world.size, -1)


def policy_chain(world: World, policy: Floats) -> csr_array:
    """[state, successor]: the chance of each step under `policy`, with no entry where it is 0."""
    successors, chances = policy_steps(world, policy)
    possible = chances > 0
    ends = np.nonzero(possible)[0], successors[possible]
    return csr_array((chances[possible], ends), (world.size, world.size))


def absorbing_chain(solution: Solution) -> csr_array:
    """[state, successor]: the chain of a solution's policy, with no step out of a goal."""
    policy = solution.policy.copy()
    policy[list(solution.goals)] = 0
    return policy_chain(solution.world, policy)


def reachable(chain: csr_array, starts: Integers) -> Integers:
    """The states that a chain can visit from any of `starts`, those included."""
    steps = dijkstra(chain, indices=starts, unweighted=True, min_only=True)
    return np.flatnonzero(np.isfinite(steps))
