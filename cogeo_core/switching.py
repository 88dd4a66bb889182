"""The switching cost: what changing prior would cost, which a shortcut does not pay.

Let `F_m^q(s)` be the free energy from s to m with the prior held at q, and q_g the goal's prior.
With `C(s,m,g) = F_m^(q_g)(s) − F_m(s)`, the triangle inequality always holds:
`F_g(s) ≤ F_m(s) + C(s,m,g) + F_g(m)`. With one prior for all goals, C is 0.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

import numpy as np

from .progress import Progress
from .routes import PricedRoute, price_route
from .solver import Agent, DivergenceError, Space, solve, solve_all
from .world import Floats


@dataclass(frozen=True)
class Switching:
    """A route priced twice: with a prior for each leg, and with the goal's prior throughout.

    Attributes
    ----------
    route : PricedRoute
    priors : array, shape (leg, action)
        Each leg's own. The last is the goal's.
    costs : tuple of float
        Each leg's C, which may be negative or infinite, and is 0 for the last.
    cost : float
        Their sum.
    restored : float
        `route.cost + cost`, which is never less than `route.direct.cost`.
    """

    route: PricedRoute
    priors: Floats
    costs: tuple[float, ...]
    cost: float
    restored: float


def switching_cost(space: Space, states: Iterable[int | str]) -> Switching:
    """The extra cost of following a route with the final goal's prior on every leg.

    Parameters
    ----------
    space : Space
    states : iterable of int or str
        The route, such as (start, waypoint, goal), by number or name.

    Returns
    -------
    Switching

    Raises
    ------
    ValueError
        If a leg is out of reach.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> switch = switching_cost(cg.solve_all(cg.GridWorld(7, 7), beta=0.01), [0, 8, 1])
    >>> switch.route.cost < switch.route.direct.cost <= switch.restored
    True
    """
    route = price_route(space, states)
    for leg in route.legs:
        if leg.cost == math.inf:
            start, end = map(space.world.name, (leg.start, leg.goal))
            raise ValueError(f"states must be in reach, but {end} is not from {start}")
    goal = route.states[-1]
    costs = tuple(
        float(held_free_energy(space, leg.goal, goal)[leg.start] - leg.cost) for leg in route.legs
    )
    priors = space.priors[list(route.states[1:])]
    return Switching(route, priors, costs, sum(costs), route.cost + sum(costs))


def held_free_energy(space: Space, waypoint: int | str, goal: int | str) -> Floats:
    """The free energy to `waypoint` of an agent that keeps the prior of `goal`.

    Parameters
    ----------
    space : Space
    waypoint, goal : int or str
        A state's number or name.

    Returns
    -------
    array, shape (state,)
        Infinite where that prior lacks an action that the waypoint needs.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(1, 3, "manhattan"), beta=1)
    >>> held_free_energy(space, waypoint=1, goal=2)
    array([ 1.,  0., inf])
    """
    world = space.world
    waypoint, goal = world.check_state("waypoint", waypoint), world.check_state("goal", goal)
    if waypoint == goal or space.agent.fixed_prior(world) is not None:
        return space.free_energy[:, waypoint].copy()
    try:
        held = asdict(space.agent) | {"prior": space.priors[goal]}
        return solve(world, waypoint, **held).free_energy
    except DivergenceError:
        costs = np.where(world.free, np.inf, np.nan)
        costs[waypoint] = 0
        return costs


def shared_prior(space: Space) -> Floats:
    """The mean of the goals' own priors.

    Parameters
    ----------
    space : Space

    Returns
    -------
    array, shape (action,)

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(1, 3, "manhattan"), beta=1)
    >>> shared_prior(space).round(6)
    array([0. , 0.5, 0. , 0.5])
    """
    return np.asarray(space.priors[space.world.states].mean(axis=0))


def shared_agent(space: Space) -> Agent:
    """The space's agent, held to `shared_prior(space)` unless its prior is fixed already."""
    if space.agent.fixed_prior(space.world) is not None:
        return space.agent
    # Rounding lets mirror-image actions be exactly equal, so that the solver can use the symmetry.
    return replace(space.agent, prior=tuple(shared_prior(space).astype(np.float32).tolist()))


def solve_shared(space: Space, progress: Progress | None = None) -> Space:
    """Solve every goal again, with `shared_prior(space)` for all. The result is a quasimetric.

    Parameters
    ----------
    space : Space
    progress : callable, optional
        Called with the fraction done. An exception from it cancels the work.

    Returns
    -------
    Space
        `space` itself, if its prior is fixed already.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(1, 3, "manhattan"), beta=1)
    >>> solve_shared(space).priors[0].round(6)
    array([0. , 0.5, 0. , 0.5])
    """
    if (agent := shared_agent(space)) == space.agent:
        return space
    return solve_all(space.world, progress=progress, **asdict(agent))
