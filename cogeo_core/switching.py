"""What a shortcut hides: the cost of changing prior.

Let `F_m^q(s)` be the free energy from s to m with the prior held at q, and q_g the goal's prior.
With `C(s,m,g) = F_m^(q_g)(s) − F_m(s)`, the triangle inequality always holds:
`F_g(s) ≤ F_m(s) + C(s,m,g) + F_g(m)`. With one prior for all goals, C is 0.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from .progress import Progress
from .routes import PricedRoute, price_route
from .solver import Agent, DivergenceError, Space, solve, solve_all
from .world import Floats


@dataclass(frozen=True)
class Switching:
    """A route priced twice: with a prior for each leg, and with the goal's prior throughout."""

    route: PricedRoute
    priors: Floats  # [leg, action]: each leg's own; the last is the goal's
    costs: tuple[float, ...]  # [leg]: C, which may be negative or infinite, and is 0 for the last
    cost: float  # their sum
    restored: float  # route.cost + cost, which is never less than route.direct.cost


def switching_cost(space: Space, states: Iterable[int]) -> Switching:
    """The switching cost of a route such as (start, waypoint, goal). Each leg must be in reach."""
    route = price_route(space, states)
    for leg in route.legs:
        if leg.cost == math.inf:
            raise ValueError(f"states must be in reach, but {leg.goal} is not from {leg.start}")
    goal = route.states[-1]
    costs = tuple(
        float(held_free_energy(space, leg.goal, goal)[leg.start] - leg.cost) for leg in route.legs
    )
    priors = space.priors[list(route.states[1:])]
    return Switching(route, priors, costs, sum(costs), route.cost + sum(costs))


def held_free_energy(space: Space, waypoint: int, goal: int) -> Floats:
    """[state]: the free energy to `waypoint` of an agent that keeps the prior of `goal`."""
    world = space.world
    waypoint, goal = world.check_state("waypoint", waypoint), world.check_state("goal", goal)
    if waypoint == goal or space.agent.fixed_prior(world) is not None:
        return space.free_energy[:, waypoint].copy()
    try:
        return solve(world, waypoint, **_holding(space, space.priors[goal])).free_energy
    except DivergenceError:
        costs = np.where(world.free, np.inf, np.nan)
        costs[waypoint] = 0
        return costs


def shared_prior(space: Space) -> Floats:
    """[action]: the mean of the goals' own priors."""
    return np.asarray(space.priors[space.world.states].mean(axis=0))


def shared_agent(space: Space) -> Agent:
    """The space's agent, held to `shared_prior(space)` unless its prior is fixed already."""
    if space.agent.fixed_prior(space.world) is not None:
        return space.agent
    # Rounding lets mirror-image actions be exactly equal, so that the solver can use the symmetry.
    return replace(space.agent, prior=tuple(shared_prior(space).astype(np.float32).tolist()))


def solve_shared(space: Space, progress: Progress | None = None) -> Space:
    """The same space for an agent with `shared_prior(space)` for every goal: a quasimetric."""
    if (agent := shared_agent(space)) == space.agent:
        return space
    return solve_all(space.world, progress=progress, **asdict(agent))


def _holding(space: Space, prior: Floats) -> dict[str, Any]:
    return asdict(space.agent) | {"prior": prior}
