"""Cached solutions for one goal and for all goals, and their embedding."""

from __future__ import annotations

from dataclasses import asdict

from cogeo_core import embedding, solver, switching
from cogeo_core.embedding import Shape
from cogeo_core.embedding.shape import check_settings
from cogeo_core.solver import Agent, ConvergenceError, Solution, Space, Stability
from cogeo_core.world import World

from ..config import config
from ..wording import named, state_noun
from .jobs import background, remembered, report

# Past these many states, a job takes long enough to need progress, or is expected to be long.
QUICK_SOLUTION, QUICK_SPACE = 3000, 700

Prior = tuple[float, ...] | None


class Inapplicable(ValueError):
    """The chosen measure has no such result. The page shows this as a note, not as an error."""


def is_heavy(world: World, *_: object) -> bool:
    return len(world.states) > QUICK_SPACE


def solution(world: World, agent: Agent, goal: int, initial_prior: Prior = None) -> Solution:
    """One goal, solved at once unless the world is very large."""
    solve = _solution if len(world.states) <= QUICK_SOLUTION else _large_solution
    try:
        return solve(world, agent, goal, initial_prior)
    except ConvergenceError:
        if agent.measure != "relevant":
            raise
        raise Inapplicable(
            f"The iteration for Relevant Information cycles for {named(world, goal, 'goal')} at "
            f"β = {agent.beta:g}, so there is no policy and no number to show. "
            "Another β may settle."
        ) from None


@remembered
def _solution(world: World, agent: Agent, goal: int, initial_prior: Prior) -> Solution:
    return solver.solve(world, goal, **asdict(agent), initial_prior=initial_prior)


@background(label="Solving", heavy=is_heavy)
def _large_solution(world: World, agent: Agent, goal: int, initial_prior: Prior) -> Solution:
    starts = [initial_prior] if initial_prior else None
    # Unlike `solve`, this reports as it goes, so it can be stopped.
    return solver.solve_many(
        world, [goal], [agent.beta], initial_priors=starts, progress=report, **agent.options
    )[0]


@remembered
def stability(world: World, agent: Agent, goal: int, initial_prior: Prior = None) -> Stability:
    return solver.stability(solution(world, agent, goal, initial_prior))


def check_geometry(world: World, need: str = "every goal solved") -> None:
    """Raise ValueError if the world is past this server's limit for work on all goals."""
    if len(world.states) > (limit := config().max_geometry_states):
        raise ValueError(
            f"This needs {need}, which this server does for up to {limit:,} "
            f"{state_noun(world)}s; the world has {len(world.states):,}. "
            "The maps of one goal still work."
        )


def space(world: World, agent: Agent) -> Space:
    try:
        agent.check_distance()
    except ValueError as error:
        raise Inapplicable(str(error)) from None
    check_geometry(world)
    return _space(world, agent)


@background(label="Solving every goal", heavy=is_heavy)
def _space(world: World, agent: Agent) -> Space:
    return solver.solve_all(world, **asdict(agent), progress=report)


def shared_agent(world: World, agent: Agent, shared: bool = True) -> Agent:
    """The agent, held if `shared` to one prior for all goals. That needs every goal solved."""
    if not shared or agent.fixed_prior(world) is not None:
        return agent
    return switching.shared_agent(space(world, agent))


def shape(
    world: World,
    agent: Agent,
    dimensions: int,
    distance: str = "free_energy",
    method: str = "multistart",
) -> Shape:
    check_settings(world, dimensions, distance, method)
    space(world, agent)  # first, so that every panel that needs it waits on the same job
    return _shape(world, agent, dimensions, distance, method)


@background(label="Finding the shape", heavy=is_heavy)
def _shape(world: World, agent: Agent, dimensions: int, distance: str, method: str) -> Shape:
    return embedding.embed(
        space(world, agent), dimensions, distance=distance, method=method, progress=report
    )
