"""The dynamics of a goal's connected component, laid out for the solver."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from ..world import Floats, Integers, World
from .ordering import narrowest_order

Goal = tuple[int, ...]  # the world's numbers of the goal states, in order

_ALL = slice(None)


class Component:
    """Some states that no move enters or leaves, renumbered to keep matrices narrow.

    The state is the last axis of every array. A *move* is one outcome of one action. If all
    actions have the same outcomes and differ only in their chances, as on a slippery grid, they
    share their moves.

    Attributes
    ----------
    states : array of int
        The world's number for each state; `index` is the inverse.
    successors : array of int, shape (move, state)
    chances, costs : array of float, broadcastable to (action, outcome, state)
        Costs are finite: `allowed` [action, state] tells which actions are forbidden.
    """

    def __init__(self, world: World, states: Integers) -> None:
        self.world, self.group, self.size = world, world.symmetries(states), len(states)
        ends, chances, costs = map(_without_repeats, (world.successors, world.chances, world.costs))
        self.stochastic = bool(((chances > 0).sum(axis=2) > 1).any())
        if not self.stochastic:
            ends, chances, costs = ends[:, :, :1], np.ones((1, 1, 1)), costs[:, :, :1]
        self._shares_moves = self.stochastic and ends.shape[1] == 1
        self._outcome_shape = ends.shape[1:]
        ends = ends.reshape(world.size, -1)

        self.states, self.bandwidth = narrowest_order(world, states, ends)
        self.band_height = 3 * max(self.bandwidth, 1) + 2  # as `linalg.lapack` stores it
        self.index = np.zeros(world.size, dtype=np.intp)
        self.index[self.states] = np.arange(self.size)
        self.successors = self.index[self.gather(ends)]
        self.chances, self.allowed = self.gather(chances), self.gather(world.allowed)
        self.expected_costs = np.where(self.allowed, self.gather(world.expected_costs), 1.0)
        costs = self.gather(costs)
        self.costs = np.where(np.isfinite(costs), costs, 1.0)
        # [action, move], if one matrix gives the chances in every state.
        self._mixing = self.chances[:, :, 0] if self._shares_moves and len(chances) == 1 else None
        self._stacks: dict[str, Integers] = {}

    def gather(self, array: NDArray[Any]) -> NDArray[Any]:
        """[state of the world, ...] → [..., state]. One row for all states stays one."""
        rows = array if len(array) == 1 else array[self.states]
        return np.ascontiguousarray(rows.transpose(*range(1, array.ndim), 0))

    def spread(self, values: Floats, outside: float | Floats) -> Floats:
        """[state, ...] → [state of the world, ...], with NaN where the world has no state."""
        whole = np.full((self.world.size, *values.shape[1:]), np.nan)
        whole[self.world.states] = outside
        whole[self.states] = values
        return whole

    def ahead(self, values: NDArray[Any], states: slice = _ALL) -> NDArray[Any]:
        """[..., state] → [..., move, state]: the value where each move from `states` ends."""
        return np.asarray(values.take(self.successors[:, states], axis=-1, mode="clip"))

    def outcomes(self, values: NDArray[Any], states: slice = _ALL) -> NDArray[Any]:
        """`ahead` as [..., action, outcome, state]; the action axis has length 1 if shared."""
        return self.ahead(values, states).reshape(*values.shape[:-1], *self._outcome_shape, -1)

    def expected(self, values: Floats, states: slice = _ALL) -> Floats:
        """[..., state] → [..., action, state]: the mean value after each action from `states`."""
        if not self.stochastic:
            return self.ahead(values, states)
        if self._mixing is not None:
            return np.asarray(self._mixing @ self.ahead(values, states))
        transitions = self._transitions
        if len(range(self.size)[states]) < self.size:
            rows = np.arange(self.allowed.size).reshape(self.allowed.shape)
            transitions = transitions[rows[:, states].ravel()]
        means = transitions @ values.reshape(-1, self.size).T
        return np.ascontiguousarray(means.T).reshape(*values.shape[:-1], len(self.allowed), -1)

    def by_move(self, by_outcome: NDArray[Any]) -> NDArray[Any]:
        """[problem, action, outcome, state] → [problem, move, state], adding up shared moves."""
        if self._shares_moves:
            return np.asarray(by_outcome.sum(axis=1))
        return by_outcome.reshape(len(by_outcome), -1, self.size)

    def move_chances(self, policy: Floats, tilt: Floats | None = None) -> Floats:
        """[problem, action, state] → [problem, move, state]. A `tilt` replaces `chances`."""
        if not self.stochastic:
            return policy
        if self._mixing is not None and tilt is None:
            return np.asarray(self._mixing.T @ policy)
        return self.by_move(policy[:, :, None] * (self.chances if tilt is None else tilt))

    @cached_property
    def _transitions(self) -> csr_array:
        """[(action, state), successor]: P(s'|s,a)."""
        rows = np.arange(self.allowed.size).reshape(-1, 1, self.size)
        entries = np.broadcast_arrays(self.chances, rows, self.outcomes(np.arange(self.size)))
        chances, starts, ends = (each.ravel() for each in entries)
        return csr_array((chances, (starts, ends)), shape=(rows.size, self.size))

    @cached_property
    def surprise(self) -> Floats:
        """[action, state]: the mean of ln(n · P(s'|s,a)), which Information-to-go pays a step."""
        certain = np.full(self.allowed.shape, np.log(len(self.world.states)))
        if not self.stochastic:
            return certain
        terms = self._transitions.copy()
        terms.data *= np.log(np.maximum(terms.data, 1e-300))
        return np.asarray(certain + terms.sum(axis=1).reshape(certain.shape))

    @cached_property
    def common_cost(self) -> float | None:
        """The cost of a move to another state, if it is always the same and chances never vary."""
        if self.stochastic and self._mixing is None:
            return None
        leaves = self.outcomes(np.arange(self.size)) != np.arange(self.size)
        costs = np.broadcast_arrays(self.costs, leaves)[0]
        costs = costs[np.broadcast_to(leaves, costs.shape)]
        return None if (costs != costs[:1]).any() else float(costs[0]) if len(costs) else 1.0

    def distances(self, goals: Sequence[Goal], lengths: Floats) -> Floats:
        """[goal, state]: the shortest way to each goal, given `lengths` [move, state]."""
        order, firsts, starts, pointers = self._reversed_edges
        shortest = np.minimum.reduceat(lengths.take(order), firsts)
        graph = csr_array((shortest, starts, pointers), shape=(self.size, self.size))
        if all(len(goal) == 1 for goal in goals):
            return dijkstra(graph, indices=self.index[np.ravel(goals)])
        sources = (self.index[list(goal)] for goal in goals)
        return np.array([dijkstra(graph, indices=each, min_only=True) for each in sources])

    @cached_property
    def mean_degree(self) -> float:
        """The mean number of other states that a state is linked to, in either direction."""
        graph = self.world.graph
        return float((graph + graph.T)[self.states].nnz / self.size)

    @cached_property
    def _reversed_edges(self) -> tuple[Integers, Integers, Integers, Integers]:
        """The moves sorted by edge, where each edge begins among them, and the edges as CSR."""
        keys = (self.successors * self.size + np.arange(self.size)).ravel()
        order = keys.argsort(kind="stable")
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        ends, starts = np.divmod(keys[order[firsts]], self.size)
        return order, firsts, starts, ends.searchsorted(np.arange(self.size + 1))

    def band_slots(self, count: int) -> Integers:
        """Where each [problem, move, state] falls in the band matrix of `count` problems."""
        height = self.band_height
        offsets = height // 3 * 2 + (height - 1) * np.arange(self.size)
        return self._stacked("band", offsets, self.size * height, count)

    def arrivals(self, flow: Floats) -> Floats:
        """[problem, move, state]: how much of the flow along each move ends in each state."""
        offsets = self.size * np.arange(len(self.successors))[:, None]
        ends = self._stacked("ends", offsets, self.successors.size, len(flow))
        totals = np.bincount(ends, flow.ravel(), flow.size)
        return totals.reshape(flow.shape).astype(float, copy=False)

    def _stacked(self, name: str, offsets: Integers, stride: int, count: int) -> Integers:
        """`successors + offsets` for problems that are `stride` apart, kept for the next call."""
        known, length = self._stacks.get(name), count * self.successors.size
        if known is None or len(known) < length:
            places = stride * np.arange(count)[:, None, None] + (self.successors + offsets)
            known = self._stacks[name] = places.ravel()
        return known[:length]


def _without_repeats(array: NDArray[Any]) -> NDArray[Any]:
    """[state, action, outcome], with length 1 along states or actions where it is broadcast."""
    return array[tuple(slice(None if stride else 1) for stride in array.strides[:2])]
