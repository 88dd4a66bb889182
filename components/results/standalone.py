"""What a standalone page shows: one goal's solution and the shape of all goals, at each β."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace

import numpy as np

from cogeo_core.embedding import Sweep, align_frames, embed
from cogeo_core.progress import Progress, part
from cogeo_core.solver import Agent, DivergenceError, Solution, solve, solve_all
from cogeo_core.world import GridWorld

from ..work import background, report
from .geometry import sweep_betas
from .goals import is_heavy


@dataclass(frozen=True)
class Frames:
    agent: Agent  # whose β the page opens at
    solutions: tuple[Solution, ...]  # one for each frame of the sweep
    sweep: Sweep


def solve_frames(world: GridWorld, agent: Agent, goal: int, progress: Progress | None) -> Frames:
    """The agent's own β and those of the sweep, less any other at which the cost is infinite."""
    betas, solutions, shapes = sorted({*sweep_betas(world), agent.beta}, reverse=True), [], []
    for done, beta in enumerate(betas):
        settings = asdict(replace(agent, beta=beta))
        solving, placing = (part(progress, 2 * done + half, 1, 2 * len(betas)) for half in (0, 1))
        try:
            shapes.append(embed(solve_all(world, **settings, progress=solving), progress=placing))
        except DivergenceError:
            if beta == agent.beta:
                raise
        else:
            solutions.append(solve(world, goal, **settings))
    sweep = Sweep(
        np.array([solution.agent.beta for solution in solutions]),
        align_frames([shape.points for shape in shapes]),
        np.array([shape.stress for shape in shapes]),
    )
    return Frames(agent, tuple(solutions), sweep)


@background(label="Solving the page", heavy=is_heavy)
def frames(world: GridWorld, agent: Agent, goal: int) -> Frames:
    return solve_frames(world, agent, goal, report)
