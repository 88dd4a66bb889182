"""Infodesics: routes through subgoals that cost about as much as going direct, or less.

For states s0 … sk, `gap = (Σ D[s_i, s_i+1] − D[s0, sk]) / D[s0, sk]`, with D the free energy.
A route of distinct states is an ε-infodesic when `gap < ε`, and a shortcut when `gap < 0`.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse.csgraph import dijkstra

from . import checks
from .baselines import edge_costs
from .display import picture
from .route_search import GAP_RESOLUTION, RouteSearch
from .world import Floats, Integers, World, check_world

if TYPE_CHECKING:
    import pandas as pd

    from .solver import Space

MAX_ROUTE_STATES = 7
MAX_ROUTES = 1_000_000


@dataclass(frozen=True)
class Route:
    """A sequence of states, each of which is the goal of one leg.

    Attributes
    ----------
    states : tuple of int
        From the start to the goal. They need not be adjacent.
    cost : float
        The sum of the legs' free energies.
    gap : float
        The share by which that exceeds the direct cost. It is negative for a shortcut.
    world : World
    """

    states: tuple[int, ...]
    cost: float
    gap: float
    world: World | None = field(default=None, kw_only=True, repr=False, compare=False)

    @property
    def path(self) -> str:
        """The states by name, as `0 → 8 → 1`."""
        return " → ".join(map(str if self.world is None else self.world.name, self.states))

    def to_frame(self) -> pd.DataFrame:
        """The route as one row, as in `Routes.to_frame`."""
        from .frames import routes_frame

        return routes_frame([self])

    def __repr__(self) -> str:
        return f"<Route {self.path}: cost {self.cost:.4g}, gap {self.gap:+z.1%}>"

    def _repr_png_(self) -> bytes | None:
        if self.world is None:
            return None
        return picture(self, lambda plot, ax: plot.route(self.world, self, ax))


class Routes(tuple[Route, ...]):
    """A tuple of routes, the best first."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each route: `start`, `goal`, `states`, `path` (by name), `cost` and `gap`."""
        from .frames import routes_frame

        return routes_frame(self)


@dataclass(frozen=True)
class Leg:
    """One policy's part of a route.

    Attributes
    ----------
    start, goal : int
    cost : float
        The free energy, `steps + information_cost` unless the agent is sensitive to risk.
    steps : float
        The expected cost of the moves, −V.
    information, information_cost : float
        The bits used, and those over β.
    """

    start: int
    goal: int
    cost: float
    steps: float
    information: float
    information_cost: float


@dataclass(frozen=True, repr=False)
class PricedRoute(Route):
    """A `Route` leg by leg. Its gap is NaN when the direct cost is 0 or infinite.

    Attributes
    ----------
    steps, information : float
        Sums over the legs.
    legs : tuple of Leg
    direct : Leg
        From the first state straight to the last.
    """

    steps: float
    information: float
    legs: tuple[Leg, ...]
    direct: Leg

    def to_frame(self) -> pd.DataFrame:
        """A row for each leg, with the fields of `Leg` and the names of its ends."""
        from .frames import legs_frame

        return legs_frame(self)


def infodesics(
    space: Space,
    start: int | str,
    goal: int | str,
    *,
    epsilon: float = 0.05,
    max_states: int = 5,
    min_states: int = 3,
    limit: int = 20,
) -> Routes:
    """The best routes through subgoals whose gap is under `epsilon`.

    Parameters
    ----------
    space : Space
    start, goal : int or str
        A state's number or name.
    epsilon : float
        The share by which a route may exceed the direct cost.
    max_states, min_states : int
        The length of a route, its ends included: from 3 to 7.
    limit : int
        The most routes to return.

    Returns
    -------
    Routes
        Lowest gap first, then fewest states, then lowest state numbers. There are none from a
        state to itself, nor to a goal that is out of reach.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(7, 7), beta=0.01)
    >>> best = infodesics(space, start=0, goal=1)[0]
    >>> best.states, round(best.gap, 2)
    ((0, 8, 1), -0.86)
    """
    start, goal = space.world.check_state("start", start), space.world.check_state("goal", goal)
    search_settings(epsilon, max_states, min_states, limit)
    gaps = waypoint_gaps(space, start, goal)
    search = RouteSearch(space.free_energy, start, goal, np.flatnonzero(np.isfinite(gaps)))
    found = search.in_order(range(min_states - 2, max_states - 1), gap_ceiling(epsilon))
    routes = []
    for states in islice(found, limit):
        cost = sum(float(space.free_energy[leg]) for leg in pairwise(states))
        routes.append(Route(states, cost, _gap(cost, search.direct), world=space.world))
    return Routes(routes)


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


def price_route(space: Space, states: Iterable[int | str]) -> PricedRoute:
    """The cost of visiting some states in order, with a new policy for each leg.

    Parameters
    ----------
    space : Space
    states : iterable of int or str
        At least two states, by number or name.

    Returns
    -------
    PricedRoute

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(7, 7), beta=0.01)
    >>> route = price_route(space, [0, 8, 1])
    >>> len(route.legs), round(route.cost / route.direct.cost, 2)
    (2, 0.14)
    """
    stops = check_route(space.world, states)
    legs = tuple(_leg(space, *ends) for ends in pairwise(stops))
    direct, cost = _leg(space, stops[0], stops[-1]), sum(leg.cost for leg in legs)
    steps, information = sum(leg.steps for leg in legs), sum(leg.information for leg in legs)
    gap = _gap(cost, direct.cost)
    return PricedRoute(stops, cost, gap, steps, information, legs, direct, world=space.world)


def waypoint_gaps(space: Space, start: int | str, goal: int | str) -> Floats:
    """The gap of the route from `start` to `goal` by way of each state.

    Parameters
    ----------
    space : Space
    start, goal : int or str
        A state's number or name.

    Returns
    -------
    array, shape (state,)
        Infinite where a leg is out of reach. NaN at walls and at the two ends, and everywhere if
        the direct cost is 0 or infinite.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(7, 7), beta=0.01)
    >>> int(np.nanargmin(waypoint_gaps(space, 0, 1)))
    8
    """
    start, goal = space.world.check_state("start", start), space.world.check_state("goal", goal)
    direct = space.free_energy[start, goal]
    if not 0 < direct < math.inf:
        return np.full(space.world.size, np.nan)
    gaps: Floats = (space.free_energy[start] + space.free_energy[:, goal] - direct) / direct
    gaps[[start, goal]] = np.nan
    return gaps


def value_geodesics(world: World, start: int | str, goal: int | str) -> Integers:
    """The states on any path of least cost, with information free.

    In a stochastic world, a path may follow any outcome that can happen.

    Parameters
    ----------
    world : World
    start, goal : int or str
        A state's number or name.

    Returns
    -------
    array of int
        Nearest the start first; empty if there is no path.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> value_geodesics(cg.GridWorld(3, 3), 0, 8)
    array([0, 4, 8])
    """
    edges = edge_costs(check_world(world))
    start, goal = world.check_state("start", start), world.check_state("goal", goal)
    behind, ahead = dijkstra(edges, indices=[start])[0], dijkstra(edges.T, indices=[goal])[0]
    through = behind + ahead
    states = np.flatnonzero(np.isfinite(through) & (through <= behind[goal] * (1 + 1e-12)))
    return states[np.argsort(behind[states], kind="stable")]


def check_route(world: World, states: Iterable[int | str]) -> tuple[int, ...]:
    stops = tuple(states) if isinstance(states, Iterable) and not isinstance(states, str) else ()
    if len(stops) < 2:
        raise checks.refuse("states", states, "a sequence of at least two states")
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
