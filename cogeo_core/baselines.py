"""Distances to compare the free energy with. Each is [start, goal], and NaN at a wall.

None adapts a prior to the goal: they are those of an optimal agent, of a random walk, and of an
agent that pays for departing from a random walk.
"""

from __future__ import annotations

from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import splu

from . import limits
from .chains import policy_chain
from .progress import Progress, part
from .solver import solve, solve_all
from .world import Floats, Integers, World
from .world.base import read_only

_IMPROVEMENT = 1e-10  # the share by which an action must be better for policy iteration to take it


def successor_distance(world: World, beta: float, progress: Progress | None = None) -> Floats:
    """The free energy under the uniform prior: a log successor representation.

    With P the chain of the uniform prior, each step weighted by 2^(−β c), M = (1 − P)⁻¹ is the
    successor representation. In a deterministic world, F_g(s) = −log2(M[s,g] / M[g,g]) / β.
    """
    return solve_all(world, beta, measure="inforl", progress=progress).free_energy


def commute_time(world: World) -> Floats:
    """The expected steps there and back of a walk that takes each allowed action equally often.

    It is finite only within a set of states that the walk cannot leave. With Z = (1 − P + 1/n)⁻¹,
    the stationary distribution π is Z's mean row, and s hits g in (Z[g,g] − Z[s,g]) / π[g] steps.
    """
    policy = world.allowed / world.allowed.sum(axis=1, keepdims=True).clip(1)
    chain = policy_chain(world, policy)
    times = _unreachable(world)
    here, there = world.components[np.array(world.graph.nonzero())]
    for label in np.setdiff1d(here, here[here != there]):
        states = np.flatnonzero(world.components == label)
        inverse = np.linalg.inv(np.eye(len(states)) - chain[states][:, states] + 1 / len(states))
        stationary = inverse.mean(axis=0)
        known = stationary > 1 / limits.MAX_EXPECTED_STEPS  # the rest are lost in round-off
        hitting = (inverse.diagonal() - inverse)[np.ix_(known, known)] / stationary[known]
        times[np.ix_(states[known], states[known])] = hitting + hitting.T
    return times


# The last result is kept, as a sweep asks for it again at every β.
@cached(LRUCache(1), key=lambda world, progress=None: world, lock=Lock())
def shortest_path(world: World, progress: Progress | None = None) -> Floats:
    """The least expected cost of any policy that reaches the goal with certainty. Read-only."""
    costs = _unreachable(world)
    if not world.stochastic:
        costs[np.ix_(world.states, world.states)] = dijkstra(
            edge_costs(world)[world.states][:, world.states]
        )
        return read_only(costs)
    # A policy that is greedy in this free energy arrives with certainty, and is nearly optimal.
    nearly = successor_distance(world, limits.MAX_BETA, part(progress, 0, 1, 3))
    moves = _outcome_matrix(world)
    for done, goal in enumerate(world.states):
        part(progress, 1, 2, 3)(done / len(world.states))
        costs[:, goal] = _policy_iteration(world, moves, nearly[:, goal].copy(), goal)
    return read_only(costs)


def least_costs(world: World, goal: int) -> Floats:
    """[state]: one goal's column of `shortest_path`, without solving the others."""
    if not world.stochastic:
        return np.asarray(dijkstra(edge_costs(world).T, indices=[goal])[0])
    nearly = solve(world, goal, limits.MAX_BETA, measure="inforl").free_energy.copy()
    return _policy_iteration(world, _outcome_matrix(world), nearly, goal)


def _outcome_matrix(world: World) -> csr_array:
    """[state × action, successor]: the chance of each successor."""
    count = world.allowed.size
    rows = np.repeat(np.arange(count), world.successors.shape[2])
    moves = csr_array(
        (world.chances.ravel(), (rows, world.successors.ravel())), (count, world.size)
    )
    moves.eliminate_zeros()
    return moves


def edge_costs(world: World) -> csr_array:
    """[state, successor]: the least cost of an outcome that leads to that other state."""
    here = np.broadcast_to(np.arange(world.size)[:, None, None], world.successors.shape)
    possible = (world.chances > 0) & world.allowed[:, :, None] & (world.successors != here)
    edges, which = np.unique(
        here[possible] * world.size + world.successors[possible], return_inverse=True
    )
    costs = np.full(len(edges), np.inf)
    np.minimum.at(costs, which, world.costs[possible])
    return csr_array((costs, np.divmod(edges, world.size)), (world.size, world.size))


def _policy_iteration(world: World, moves: csr_array, costs: Floats, goal: int) -> Floats:
    """Improve `costs` [state] in place until they are least. `moves` is [state × action, state]."""
    states = np.setdiff1d(np.flatnonzero(np.isfinite(costs)), goal)
    steps = world.expected_costs.ravel()
    pairs: Integers = states[:, None] * len(world.actions) + np.arange(len(world.actions))
    evaluated = False
    while len(states):
        ahead = (steps + moves @ costs)[pairs]
        if evaluated and (ahead.min(axis=1) >= costs[states] * (1 - _IMPROVEMENT)).all():
            break
        chosen = pairs[:, 0] + ahead.argmin(axis=1)
        system = eye_array(len(states)) - moves[chosen][:, states]
        improved = splu(system.tocsc(), permc_spec="MMD_AT_PLUS_A").solve(steps[chosen])
        if evaluated and improved.sum() >= costs[states].sum():  # only round-off is left
            break
        costs[states], evaluated = improved, True
    return costs


def _unreachable(world: World) -> Floats:
    """The distances if no state could reach another."""
    distances = np.where(world.free & world.free[:, None], np.inf, np.nan)
    distances[world.states, world.states] = 0
    return distances
