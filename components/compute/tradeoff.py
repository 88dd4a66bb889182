"""Results that take many solves of a goal: its curve, the β for a budget, its other solutions."""

from __future__ import annotations

from dataclasses import asdict

from cogeo_core.alternatives import Alternatives, find_alternatives
from cogeo_core.budget import Budget, beta_for
from cogeo_core.solver import Agent
from cogeo_core.switching import Switching, switching_cost
from cogeo_core.tradeoff import Curve, trade_off
from cogeo_core.world import World

from .goals import check_geometry, is_heavy, space
from .jobs import background, cached, report


def curves(
    world: World, agent: Agent, goals: tuple[int, ...], shared: bool = False
) -> tuple[Curve, ...]:
    """A curve for each goal, with one prior for all goals if `shared`.

    The agent's β is not used, but is part of the cache's key.
    """
    check_geometry(world, "each goal solved at many β")
    return _curves(world, agent, goals, shared)


@background(label="Solving the curves", heavy=is_heavy)
def _curves(world: World, agent: Agent, goals: tuple[int, ...], shared: bool) -> tuple[Curve, ...]:
    return trade_off(world, goals, shared_prior=shared, progress=report, **agent.options)


def budget(world: World, agent: Agent, goal: int, unit: str, amount: float, shared: bool) -> Budget:
    """The β for `amount` of `unit`, which is bits or steps. The rest is as in `curves`."""
    check_geometry(world, "the goal solved at many β")
    return _budget(world, agent, goal, unit, amount, shared)


@background(label="Looking for β", heavy=is_heavy)
def _budget(
    world: World, agent: Agent, goal: int, unit: str, amount: float, shared: bool
) -> Budget:
    options = agent.options | {unit: amount}
    return beta_for(world, goal, shared_prior=shared, progress=report, **options)


def alternatives(world: World, agent: Agent, goal: int, seed: int) -> Alternatives:
    check_geometry(world, "the goal solved from many habits")
    return _alternatives(world, agent, goal, seed)


@background(label="Searching for other solutions", heavy=is_heavy)
def _alternatives(world: World, agent: Agent, goal: int, seed: int) -> Alternatives:
    return find_alternatives(world, goal, seed=seed, progress=report, **asdict(agent))


@cached
def switching(world: World, agent: Agent, states: tuple[int, ...]) -> Switching:
    return switching_cost(space(world, agent), states)
