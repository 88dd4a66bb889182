"""One goal, all goals, and their shape."""

from __future__ import annotations

from dataclasses import asdict

from cogeo_core import embedding, solver
from cogeo_core.embedding import Shape
from cogeo_core.solver import Agent, Solution, Space
from cogeo_core.world import GridWorld

from ..config import config
from ..work import background, cached, report

# Past these many free cells, a job takes long enough to need progress, or a lane of its own.
QUICK_SOLUTION, QUICK_SPACE = 3000, 300


def is_heavy(world: GridWorld, *_: object) -> bool:
    return len(world.states) > QUICK_SPACE


def solution(world: GridWorld, agent: Agent, goal: int) -> Solution:
    """One goal, solved at once unless the world is very large."""
    solve = _solution if len(world.states) <= QUICK_SOLUTION else _large_solution
    return solve(world, agent, goal)


@cached
def _solution(world: GridWorld, agent: Agent, goal: int) -> Solution:
    return solver.solve(world, goal, **asdict(agent))


@background(label="Solving", heavy=lambda *_: False)
def _large_solution(world: GridWorld, agent: Agent, goal: int) -> Solution:
    return solver.solve(world, goal, **asdict(agent))


def check_geometry(world: GridWorld) -> None:
    """Refuse a world that is too large for all its goals to be solved here."""
    if len(world.states) > (limit := config().max_geometry_states):
        raise ValueError(
            f"This needs every goal solved, which this server does for up to {limit:,} free cells; "
            f"the world has {len(world.states):,}. The maps of one goal still work."
        )


def space(world: GridWorld, agent: Agent) -> Space:
    check_geometry(world)
    return _space(world, agent)


@background(label="Solving every goal", heavy=is_heavy)
def _space(world: GridWorld, agent: Agent) -> Space:
    return solver.solve_all(world, **asdict(agent), progress=report)


def shape(world: GridWorld, agent: Agent, dimensions: int, distance: str = "free_energy") -> Shape:
    space(world, agent)  # first, so that every panel that needs it waits on the same job
    return _shape(world, agent, dimensions, distance)


@background(label="Finding the shape", heavy=is_heavy)
def _shape(world: GridWorld, agent: Agent, dimensions: int, distance: str) -> Shape:
    return embedding.embed(space(world, agent), dimensions, distance=distance, progress=report)
