"""One connected component of a world, with its states in an order that keeps matrices narrow."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra, reverse_cuthill_mckee

from ..symmetry import Group
from ..world import Floats, GridWorld, Integers, Mask

# Below this many states, a search for a better order takes longer than it saves.
_WORTH_REORDERING = 200


class Component:
    """The solver's view of a world. Its arrays are [move, state], over this component alone."""

    def __init__(self, world: GridWorld, label: int) -> None:
        self.world = world
        self.group = Group(world, label)
        self.states = min(_orders(world, self.group.members), key=self._bandwidth)
        self.size = len(self.states)
        self.index = self._index(self.states)
        self.successors = np.ascontiguousarray(self.index[world.move_successors[self.states].T])
        self.costs = np.ascontiguousarray(world.move_costs[self.states].T)
        self.bandwidth = width = self._bandwidth(self.states)
        self._band_places = (self.successors + width * (2 + 3 * np.arange(self.size))).ravel()
        self._end_places = (
            self.successors + self.size * np.arange(len(self.costs))[:, None]
        ).ravel()
        self._stacks: dict[str, Integers] = {}

    def _index(self, order: Integers) -> Integers:
        index = np.zeros(self.world.size, dtype=np.intp)
        index[order] = np.arange(len(order))
        return index

    def _bandwidth(self, order: Integers) -> int:
        ahead = self._index(order)[self.world.move_successors[order]]
        return int((ahead - np.arange(len(order))[:, None]).max())

    def ahead(self, values: Floats) -> Floats:
        """[..., state] → [..., move, state]: the value where each move ends."""
        return values.take(self.successors, axis=-1, mode="clip")

    def _stacked(self, name: str, places: Integers, stride: int, count: int) -> Integers:
        """`places` in each of `count` problems that are `stride` apart, kept for the next call."""
        known = self._stacks.get(name)
        if known is None or len(known) < count * places.size:
            known = self._stacks[name] = (stride * np.arange(count)[:, None] + places).ravel()
        return known[: count * places.size]

    def band_slots(self, count: int) -> Integers:
        """Where each [problem, move, state] falls in the batch's band matrix."""
        height = 3 * self.bandwidth + 1
        return self._stacked("band", self._band_places, self.size * height, count)

    def arrivals(self, flow: Floats) -> Floats:
        """[problem, move, state]: how much of the flow along each move ends in each state."""
        ends = self._stacked("ends", self._end_places, self.successors.size, len(flow))
        totals = np.bincount(ends, flow.ravel(), flow.size)
        return totals.reshape(flow.shape).astype(float, copy=False)

    def distances(self, goals: Integers, usable: Mask) -> Floats:
        """[goal, state]: the fewest moves to each goal, making only the usable moves."""
        ends = self.successors[usable].T
        starts = np.arange(0, ends.size + 1, ends.shape[1])
        edges = (np.ones(ends.size), ends.ravel(), starts)
        graph = csr_array(edges, shape=(self.size, self.size), dtype=np.float64)
        # With every move usable the graph is its own reverse.
        return dijkstra(graph if usable.all() else graph.T, indices=goals, unweighted=True)

    def averaging(self, goals: Integers) -> Floats:
        """[goal, action, action]: projects on to the priors that exact arithmetic can reach.

        They keep the goal's symmetries, and treat alike any actions that do the same everywhere.
        """
        effects = 2 * self.successors + (self.costs == 1)
        differ = effects[:, None] != effects
        alike = differ.sum(axis=2) == differ.transpose(2, 0, 1)[self.index[goals]]
        return np.asarray(alike / alike.sum(axis=2, keepdims=True) @ self.group.averaging(goals))

    @cached_property
    def surprise(self) -> Floats:
        """[action, state]: the mean of ln(n · P(s'|s,a)), which Information-to-go pays a step."""
        chances = self.world.move_chances
        same_end = self.successors[:, None] == self.successors
        merged = np.einsum("ak,kms->ams", chances, same_end)
        logs = np.log(len(self.world.states) * merged, out=np.zeros_like(merged), where=merged > 0)
        return np.asarray(np.einsum("am,ams->as", chances, logs))

    def spread(self, values: Floats, outside: float | Floats) -> Floats:
        """[state, ...] over the component → the same over the grid, with NaN at walls."""
        whole = np.full((self.world.size, *values.shape[1:]), np.nan)
        whole[self.world.states] = outside
        whole[self.states] = values
        return whole


def _orders(world: GridWorld, problems: Integers) -> list[Integers]:
    """Candidate orders: by rows, by columns and, for mazes, outwards from one end."""
    row, col = np.divmod(problems, world.cols)
    if world.wrap:
        row, col = _folded(row, world.rows), _folded(col, world.cols)
    orders = [problems[np.lexsort((col, row))], problems[np.lexsort((row, col))]]
    if world.walls and len(problems) >= _WORTH_REORDERING:
        graph = world.graph[problems][:, problems]
        orders.append(problems[reverse_cuthill_mckee(graph, symmetric_mode=True)])
    return orders


def _folded(place: Integers, length: int) -> Integers:
    """Ranks 0, n − 1, 1, n − 2, … so that neighbours on a ring are at most two apart."""
    return np.minimum(2 * place, 2 * (length - place) - 1)
