"""What a standalone page shows: one goal's solution and the shape of all goals, at each β."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from cogeo_core.embedding.frames import Sweep, shape_of, sweep_with
from cogeo_core.progress import Progress
from cogeo_core.solver import Agent, Solution, solve_many
from cogeo_core.world import GridWorld

from .geometry import sweep_betas
from .goals import Prior, is_heavy, solution
from .jobs import background, report


@dataclass(frozen=True)
class Frames:
    agent: Agent  # whose β the page opens at
    solutions: tuple[Solution, ...]  # one for each frame of the sweep
    sweep: Sweep
    initial_prior: Prior = None  # of the solution at the opening β, if another was chosen


def solve_frames(world: GridWorld, agent: Agent, goal: int, progress: Progress | None) -> Frames:
    """The agent's own β and those of the sweep, less any other that has no solution."""
    settings = agent.options
    betas = sorted({*sweep_betas(world), agent.beta}, reverse=True)
    sweep = sweep_with(partial(shape_of, world, **settings), betas, progress, needed=[agent.beta])
    solutions = solve_many(world, [goal], sweep.betas.tolist(), **settings)
    return Frames(agent, tuple(solutions), sweep)


@background(label="Solving the page", heavy=is_heavy)
def frames(world: GridWorld, agent: Agent, goal: int, initial_prior: Prior = None) -> Frames:
    found = solve_frames(world, agent, goal, report)
    chosen = solution(world, agent, goal, initial_prior)
    solutions = tuple(chosen if each.agent == agent else each for each in found.solutions)
    return Frames(agent, solutions, found.sweep, initial_prior)
