"""What walkers do on average, exactly, from the absorbing Markov chain.

With the fundamental matrix `N = (1 − P_π)⁻¹`, a walk from i takes `Σ_s N[i,s]` steps and passes
through s with chance `N[i,s] / N[s,s]`. Each leg starts afresh where the one before it ended.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import splu

from .chains import absorbing_chain, reachable
from .solver import Solution
from .walks import check_legs, leg_ends
from .world import Floats, Integers, World

# A discounted agent may never arrive, which makes 1 − P_π singular. Losing this share of walkers
# a step keeps it regular, and is far too little to show in a walk that does end.
_LEAK = 1e-13
_LONGEST = 1e10  # a mean length that the leak has begun to cut short; reported as infinite
_SMALLEST_BLOCK, _LARGEST_BLOCK = 64, 2048  # states in one dense matrix


@dataclass(frozen=True)
class Passage:
    """The exact averages of a journey.

    Attributes
    ----------
    visit_shares : array, shape (state,)
        The share of walks that pass through each state; NaN at a wall.
    length : float
        The expected number of steps, bumps included, whatever they cost. Infinite above 10¹⁰.
    leg_lengths : tuple of float
        The same for each leg.
    """

    visit_shares: Floats
    length: float
    leg_lengths: tuple[float, ...]


def exact_passage(solutions: Solution | Sequence[Solution], start: int | str) -> Passage:
    """The limit of `sample_walks` for many walks, none of them cut off.

    Parameters
    ----------
    solutions : Solution, or sequence of Solution
        One for each leg, up to 100. A leg ends at the first of its goal states that is reached.
    start : int or str
        A state's number or name.

    Returns
    -------
    Passage

    Raises
    ------
    ValueError
        If a goal is out of reach, or the solutions belong to different worlds.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> corridor = cg.GridWorld(1, 4, "manhattan")
    >>> there, back = (cg.solve(corridor, goal, beta=100) for goal in (3, 1))
    >>> np.round(exact_passage([there, back], start=0).leg_lengths, 6)
    array([3., 2.])
    """
    legs, start = check_legs(solutions, start)
    world = legs[0].world
    shares, lengths = np.where(world.free, 0.0, np.nan), []
    starts, weights = np.array([start]), np.ones(1)  # where a leg may begin, and with what chance
    missed = np.ones((1, world.size))  # [start, state]: the chance to begin there, state unmet
    for leg in legs:
        passing, steps, goals, arriving = _follow(leg, starts)
        first_met = (missed * passing).sum(axis=0)
        shares += first_met
        lengths.append(float(weights @ steps) if steps.max() < _LONGEST else np.inf)
        # A walk that passes through a state goes on from there as any other does.
        missed = arriving[:, starts] @ missed - first_met * arriving
        # If no walker arrives, the later legs still have their lengths.
        weights = np.maximum(arriving[:, starts] @ weights, np.finfo(float).tiny)
        starts, weights = goals, weights / weights.sum()
    return Passage(shares.clip(0, 1), sum(lengths), tuple(lengths))


def _follow(leg: Solution, starts: Integers) -> tuple[Floats, Floats, Integers, Floats]:
    """For one leg: the chances [start, state] of passing through a state, the expected steps from
    each start, the goal states where it can end, and the chances [goal, state] of ending there."""
    world, chain = leg.world, absorbing_chain(leg)
    chain = csr_array(chain - diags_array(chain.diagonal()))
    states, edges = _in_blocks(world, chain, reachable(chain, starts))
    goals = leg_ends(leg, states)
    moves, at_goal = chain[states][:, states], np.isin(states, goals)
    # The diagonal is the chance of leaving, which stays accurate where 1 − P[s,s] would not.
    # A goal is left at once, so its column of N is the chance of ending there.
    system = csr_array(diags_array(np.where(at_goal, 1, moves.sum(axis=1) + _LEAK)) - moves)
    factors = splu(system.tocsc(), permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)
    # scipy-stubs leaves out the documented `trans`.
    visits = factors.solve(1.0 * (states[:, None] == starts), trans="T").T  # type: ignore[call-overload]
    if np.diff(edges).max() <= _LARGEST_BLOCK:
        returns = _inverse_diagonal(system, edges)
    else:  # slower, but in little memory
        columns = np.array_split(np.arange(len(states)), len(states) // _SMALLEST_BLOCK)
        units = (1.0 * (np.arange(len(states))[:, None] == some) for some in columns)
        returns = np.concatenate([factors.solve(unit).T[unit.T > 0] for unit in units])
    passing, arriving = np.zeros((len(starts), world.size)), np.zeros((len(goals), world.size))
    passing[:, states] = visits / returns
    arriving[:, states] = factors.solve(1.0 * (states[:, None] == goals)).T
    return passing, visits[:, ~at_goal].sum(axis=1), goals, arriving


def _in_blocks(world: World, chain: csr_array, states: Integers) -> tuple[Integers, Integers]:
    """The states in an order that makes the chain block tridiagonal, and the blocks' edges.

    The levels of a breadth-first search touch only the levels beside them. They are narrowest
    from one far end of the graph or, on an open map, from a whole side.
    """
    links = chain[states][:, states]

    def levels(sources: Integers) -> Integers:
        found = dijkstra(links, directed=False, indices=sources, unweighted=True, min_only=True)
        return np.asarray(np.unique(found, return_inverse=True)[1])

    sources = [np.array([levels(np.array([0])).argmax()])]
    if world.positions is not None:
        sources += [np.flatnonzero(axis == axis.min()) for axis in world.positions[states].T]
    level = min(map(levels, sources), key=lambda level: (np.bincount(level) ** 3.0).sum())
    ends = np.bincount(level).cumsum()
    edges = ends[np.diff(ends // _SMALLEST_BLOCK, prepend=0) > 0]
    return states[np.argsort(level, kind="stable")], np.unique([0, *edges, len(states)])


def _inverse_diagonal(system: csr_array, edges: Integers) -> Floats:
    """The diagonal of a block-tridiagonal matrix's inverse, without forming the rest of it."""
    blocks = [slice(*ends) for ends in pairwise(edges)]
    partial = [np.linalg.inv(system[blocks[0], blocks[0]].toarray())]
    for before, block in pairwise(blocks):
        returning = system[block, before] @ partial[-1] @ system[before, block]
        partial.append(np.linalg.inv(system[block, block].toarray() - returning))
    inverse = partial.pop()
    diagonals = [inverse.diagonal().copy()]
    for after, block in pairwise(reversed(blocks)):
        own = partial.pop()
        inverse = own + own @ (system[block, after] @ inverse @ system[after, block]) @ own
        diagonals.append(inverse.diagonal().copy())
    return np.concatenate(diagonals[::-1])
