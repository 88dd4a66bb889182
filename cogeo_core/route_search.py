"""The search behind `infodesics`: routes in order of their gap."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator

import numpy as np

from .world import Floats, Integers

# Gaps are compared in whole multiples of this, so that round-off breaks no tie and makes no
# shortcut out of an exact equality.
GAP_RESOLUTION = 1e-9
ROWS_AT_ONCE = 32  # of an [n, n] sum, so that it stays in the processor's cache

# The rounded least gap of any completion, the interim states wanted, and those chosen so far.
_Node = tuple[float, int, tuple[int, ...]]


class RouteSearch:
    """Best-first search over the interim states, which are indices into `waypoints`.

    D breaks the triangle inequality, so D[s, goal] is no lower bound; the cheapest walk with the
    right number of legs is. Nodes sort as routes are ranked, so ties are followed depth first and
    only as far as they are wanted. The heap holds one child of a node at a time.
    """

    def __init__(self, distances: Floats, start: int, goal: int, waypoints: Integers) -> None:
        self.start, self.goal, self.waypoints = start, goal, waypoints
        self.direct = float(distances[start, goal])
        self.first = distances[start, waypoints]
        self.distances = distances
        self.rest = [distances[waypoints, goal]]  # [interim states still to come][waypoint]

    def in_order(self, counts: range, ceiling: float) -> Iterator[tuple[int, ...]]:
        possible = [count for count in counts if count <= len(self.waypoints)]
        for _ in range(max(possible, default=0) - 1):
            self.rest.append(self._one_more_leg(self.rest[-1]))
        heap = sorted(self._child(count, ()) for count in possible)
        while heap and heap[0][0] * GAP_RESOLUTION < ceiling:
            rank, count, chosen = heap[0]
            heapq.heapreplace(heap, self._child(count, chosen[:-1], after=(rank, chosen[-1])))
            if len(chosen) < count:
                heapq.heappush(heap, self._child(count, chosen))
            else:
                yield (self.start, *self.waypoints[list(chosen)].tolist(), self.goal)

    def _one_more_leg(self, rest: Floats) -> Floats:
        cheapest = np.full(len(self.distances), np.inf)
        for top in range(0, len(rest), ROWS_AT_ONCE):
            ends = self.waypoints[top : top + ROWS_AT_ONCE]
            costs = self.distances.T[ends]  # [to, from], which is how a Space lies in memory
            costs += rest[top : top + ROWS_AT_ONCE, None]
            costs[np.arange(len(ends)), ends] = np.inf
            np.minimum(cheapest, costs.min(axis=0), out=cheapest)
        return cheapest[self.waypoints]

    def _child(
        self, count: int, chosen: tuple[int, ...], after: tuple[float, int] = (-math.inf, -1)
    ) -> _Node:
        """The best way to extend `chosen` by one state, of those that rank behind `after`."""
        costs = self.first
        for state in chosen:
            costs = costs[state] + self.distances[self.waypoints[state], self.waypoints]
            costs[state] = np.inf
        to_come = count - len(chosen) - 1
        gaps = (costs + self.rest[to_come] - self.direct) / self.direct
        # A bound sums the legs in another order than its route does, so it is eased a little.
        ranks = np.rint(gaps / GAP_RESOLUTION - (1e-4 if to_come else 0))
        rank, last = after
        ranks[ranks < rank] = ranks[list(chosen)] = np.inf
        ranks[np.flatnonzero(ranks[: last + 1] == rank)] = np.inf
        best = int(ranks.argmin())
        return float(ranks[best]), count, (*chosen, best)
