"""What walkers do on average, exactly, from the absorbing chain.

With `N = (1 − P_π)⁻¹`, a walk from i takes `Σ_s N[i,s]` steps and passes through s with chance
`N[i,s] / N[s,s]`. Each leg of a chain starts afresh at the subgoal before it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import splu

from .solver import Solution
from .walks import check_chain
from .world import Floats, GridWorld, Integers

# A discounted agent may never arrive, which makes 1 − P_π singular. Losing this share of walkers
# a step keeps it regular, and is far too little to show in a walk that does end.
_LEAK = 1e-13
_LONGEST = 1e10  # a mean length that the leak has begun to cut short; reported as infinite


@dataclass(frozen=True)
class Passage:
    visit_shares: Floats  # [state]: the share of walks that pass through; NaN at a wall
    length: float  # the expected steps, bumps included
    leg_lengths: tuple[float, ...]


def exact_passage(solutions: Solution | Sequence[Solution], start: int) -> Passage:
    """The limit of `sample_walks` for many walks, none of them cut off."""
    chain = check_chain(solutions, start)
    shares = np.where(chain[0].world.free, 0.0, np.nan)
    missed = np.ones(len(shares))  # the chance of getting to this leg without meeting the state
    lengths = []
    for leg in chain:
        passing, arriving, length = _follow(leg, start)
        shares += missed * passing
        missed *= arriving[start] - passing * arriving
        lengths.append(length)
        start = leg.goal
    return Passage(shares.clip(0, 1), sum(lengths), tuple(lengths))


def _follow(leg: Solution, start: int) -> tuple[Floats, Floats, float]:
    """[state] chances of passing through from `start` and of arriving from there; the length."""
    world = leg.world
    passing, arriving = np.zeros((2, world.size))
    passing[leg.goal] = arriving[leg.goal] = 1
    if start == leg.goal:
        return passing, arriving, 0.0
    states = np.flatnonzero(np.isfinite(leg.free_energy))
    states, edges = _in_lines(world, states[states != leg.goal])
    targets = world.move_successors[states]
    chances = leg.policy[states] @ world.move_chances * (targets != states[:, None])
    sources = np.repeat(np.arange(len(states)), targets.shape[1])
    moves = csr_array((chances.ravel(), (sources, targets.ravel())), (len(states), world.size))
    # The diagonal is the chance of leaving, which stays accurate where 1 − P[s,s] would not.
    system = csr_array(diags_array(chances.sum(axis=1) + _LEAK) - moves[:, states])
    factors = splu(system.tocsc(), permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)
    # scipy-stubs leaves out the documented `trans`.
    visits = factors.solve((states == start).astype(float), trans="T")  # type: ignore[call-overload]
    arriving[states] = factors.solve((chances * (targets == leg.goal)).sum(axis=1))
    passing[states], passing[leg.goal] = visits / _inverse_diagonal(system, edges), arriving[start]
    length = float(visits.sum())
    return passing, arriving, length if length < _LONGEST else np.inf


def _in_lines(world: GridWorld, states: Integers) -> tuple[Integers, Integers]:
    """Sort states into short lines that touch only the lines beside them; give the lines' edges."""
    line = states // world.cols if world.rows >= world.cols else states % world.cols
    if world.wrap:
        line = np.minimum(line, max(world.rows, world.cols) - 1 - line)
    order = np.argsort(line, kind="stable")
    return states[order], np.flatnonzero(np.diff(line[order], prepend=-1, append=world.size))


def _inverse_diagonal(system: csr_array, edges: Integers) -> Floats:
    """The diagonal of a block-tridiagonal matrix's inverse, without forming the rest of it."""
    lines = [slice(*ends) for ends in pairwise(edges)]
    partial = [np.linalg.inv(system[lines[0], lines[0]].toarray())]
    for before, line in pairwise(lines):
        returning = system[line, before] @ partial[-1] @ system[before, line]
        partial.append(np.linalg.inv(system[line, line].toarray() - returning))
    block = partial.pop()
    diagonals = [block.diagonal().copy()]
    for after, line in pairwise(reversed(lines)):
        own = partial.pop()
        block = own + own @ (system[line, after] @ block @ system[after, line]) @ own
        diagonals.append(block.diagonal().copy())
    return np.concatenate(diagonals[::-1])
