"""Infodesics: routes through subgoals that cost about as much as going direct, or less.

For states s0 … sk, `gap = (Σ D[s_i, s_i+1] − D[s0, sk]) / D[s0, sk]`, with D the free energy.
A route of distinct states is an ε-infodesic when `gap < ε`, and a shortcut when `gap < 0`.
"""

from __future__ import annotations

import heapq
import math
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from . import checks
from .world import Floats, GridWorld, Integers

if TYPE_CHECKING:
    from .solver import Space

# Gaps are compared in whole multiples of this, so that round-off breaks no tie and makes no
# shortcut out of an exact equality.
GAP_RESOLUTION = 1e-9
MAX_ROUTE_STATES = 7
MAX_ROUTES = 1_000_000
ROWS_AT_ONCE = 32  # of an [n, n] sum, so that it stays in the processor's cache


@dataclass(frozen=True)
class Route:
    states: tuple[int, ...]
    cost: float
    gap: float


@dataclass(frozen=True)
class Leg:
    """One policy's part of a route: `cost = steps + information_cost`."""

    start: int
    goal: int
    cost: float
    steps: float  # the expected cost of the moves, −V
    information: float  # in bits
    information_cost: float  # information / β


@dataclass(frozen=True)
class PricedRoute(Route):
    """A route leg by leg. The gap is NaN when the direct cost is 0 or infinite."""

    steps: float
    information: float
    legs: tuple[Leg, ...]
    direct: Leg


def infodesics(
    space: Space,
    start: int,
    goal: int,
    *,
    epsilon: float = 0.05,
    max_states: int = 5,
    min_states: int = 3,
    limit: int = 20,
) -> tuple[Route, ...]:
    """The best ε-infodesics: lowest gap first, then fewest states, then lowest state numbers.

    There are none from a state to itself, nor to a goal that is out of reach.
    """
    start, goal = space.world.check_state("start", start), space.world.check_state("goal", goal)
    search_settings(epsilon, max_states, min_states, limit)
    gaps = waypoint_gaps(space, start, goal)
    search = _Search(space.free_energy, start, goal, np.flatnonzero(np.isfinite(gaps)))
    found = search.in_order(range(min_states - 2, max_states - 1), gap_ceiling(epsilon))
    routes = []
    for states in islice(found, limit):
        cost = sum(float(space.free_energy[leg]) for leg in pairwise(states))
        routes.append(Route(states, cost, _gap(cost, search.direct)))
    return tuple(routes)


def search_settings(epsilon: float, max_states: int, min_states: int, limit: int) -> dict[str, Any]:
    """The keywords of `infodesics`, checked without a solved space."""
    most = checks.whole_number("max_states", max_states, 3, MAX_ROUTE_STATES)
    return {
        # Infinity has no literal in a script, and the largest float admits the same routes.
        "epsilon": min(checks.number("epsilon", epsilon, -1, math.inf), sys.float_info.max),
        "max_states": most,
        "min_states": checks.whole_number("min_states", min_states, 3, most),
        "limit": checks.whole_number("limit", limit, 1, MAX_ROUTES),
    }


def price_route(space: Space, states: Iterable[int]) -> PricedRoute:
    """What it costs to visit `states` in order, with a new policy for each leg."""
    stops = check_route(space.world, states)
    legs = tuple(_leg(space, *ends) for ends in pairwise(stops))
    direct, cost = _leg(space, stops[0], stops[-1]), sum(leg.cost for leg in legs)
    steps, information = sum(leg.steps for leg in legs), sum(leg.information for leg in legs)
    return PricedRoute(stops, cost, _gap(cost, direct.cost), steps, information, legs, direct)


def waypoint_gaps(space: Space, start: int, goal: int) -> Floats:
    """[state]: the gap of start → state → goal; infinite for a state that is out of reach.

    It is NaN at walls and at the two ends, and everywhere if the direct cost is 0 or infinite.
    """
    start, goal = space.world.check_state("start", start), space.world.check_state("goal", goal)
    direct = space.free_energy[start, goal]
    if not 0 < direct < math.inf:
        return np.full(space.world.size, np.nan)
    gaps: Floats = (space.free_energy[start] + space.free_energy[:, goal] - direct) / direct
    gaps[[start, goal]] = np.nan
    return gaps


def value_geodesics(world: GridWorld, start: int, goal: int) -> Integers:
    """The states on any path of fewest moves, nearest the start first; empty if there is none."""
    ends = np.array([world.check_state("start", start), world.check_state("goal", goal)])
    behind, ahead = world.shortest_paths(ends)
    states = np.flatnonzero(np.isfinite(behind + ahead) & (behind + ahead == behind[goal]))
    return states[np.argsort(behind[states], kind="stable")]


def check_route(world: GridWorld, states: Iterable[int]) -> tuple[int, ...]:
    stops = tuple(states) if isinstance(states, Iterable) else ()
    if len(stops) < 2:
        raise checks.refuse("states", states, "a sequence of at least two state numbers")
    return tuple(world.check_state("each of states", state) for state in stops)


def gap_ceiling(epsilon: float) -> float:
    """What a gap must be under to count as less than `epsilon`, whatever the round-off."""
    epsilon = checks.number("epsilon", epsilon, -1, math.inf)
    return float(np.rint(epsilon / GAP_RESOLUTION) - 0.5) * GAP_RESOLUTION


def _gap(cost: float, direct: float) -> float:
    if not 0 < direct < math.inf:
        return math.nan
    gap = (cost - direct) / direct
    return gap if abs(gap) > GAP_RESOLUTION / 2 else 0.0


def _leg(space: Space, start: int, goal: int) -> Leg:
    cost, bits = float(space.free_energy[start, goal]), float(space.information[start, goal])
    steps = 0.0 - float(space.value[start, goal])
    return Leg(start, goal, cost, steps, bits, bits / space.agent.beta)


# The rounded least gap of any completion, the interim states wanted, and those chosen so far.
_Node = tuple[float, int, tuple[int, ...]]


class _Search:
    """Best-first search over the interim states, which are indices into `waypoints`.

    D breaks the triangle inequality, so D[s, goal] is no lower bound; the cheapest walk with the
    right number of legs is. Nodes sort as routes are ranked, so ties are followed depth first and
    only as far as they are wanted. The heap holds one child of a node at a time.
    """

    def __init__(self, distances: Floats, start: int, goal: int, waypoints: Integers) -> None:
        self.start, self.goal, self.waypoints = start, goal, waypoints
        self.direct = float(distances[start, goal])
        self.first = distances[start, waypoints]
        # [to, from], which is how a Space lies in memory.
        self.between = distances.T[np.ix_(waypoints, waypoints)]
        np.fill_diagonal(self.between, np.inf)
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
        blocks = (slice(top, top + ROWS_AT_ONCE) for top in range(0, len(rest), ROWS_AT_ONCE))
        cheapest = [(self.between[rows] + rest[rows, None]).min(axis=0) for rows in blocks]
        return np.asarray(np.min(cheapest, axis=0))

    def _child(
        self, count: int, chosen: tuple[int, ...], after: tuple[float, int] = (-math.inf, -1)
    ) -> _Node:
        """The best way to extend `chosen` by one state, of those that rank behind `after`."""
        costs = self.first
        for state in chosen:
            costs = costs[state] + self.between[:, state]
        to_come = count - len(chosen) - 1
        gaps = (costs + self.rest[to_come] - self.direct) / self.direct
        # A bound sums the legs in another order than its route does, so it is eased a little.
        ranks = np.rint(gaps / GAP_RESOLUTION - (1e-4 if to_come else 0))
        rank, last = after
        ranks[ranks < rank] = ranks[list(chosen)] = np.inf
        ranks[np.flatnonzero(ranks[: last + 1] == rank)] = np.inf
        best = int(ranks.argmin())
        return float(ranks[best]), count, (*chosen, best)
