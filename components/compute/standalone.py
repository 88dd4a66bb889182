"""What a standalone page shows: one goal's solution and the shape of all goals, at each β."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace

from cogeo_core.embedding import Shape
from cogeo_core.embedding.frames import Sweep, shape_of, sweep_with
from cogeo_core.progress import Progress, part
from cogeo_core.solver import Agent, ConvergenceError, Solution, solve, solve_all
from cogeo_core.switching import shared_agent
from cogeo_core.world import World

from .geometry import sweep_betas
from .goals import Prior, is_heavy
from .jobs import background, report


@dataclass(frozen=True)
class Frames:
    agent: Agent  # whose β the page opens at, before any prior is shared
    solutions: tuple[Solution, ...]  # by falling β
    sweep: Sweep | None  # at the same β, unless the measure has no geometry
    shared: bool = False  # whether all goals share one prior, which is found anew at each β
    initial_prior: Prior = None  # of the solution at the opening β, if another was chosen


def solve_frames(
    world: World,
    agent: Agent,
    goal: int,
    progress: Progress | None,
    dimensions: int = 3,
    shared: bool = False,
    initial_prior: Prior = None,
) -> Frames:
    """Solve at the agent's own β and at those of the sweep, less any other that has no solution."""
    betas = sorted({*sweep_betas(world), agent.beta}, reverse=True)
    solutions: list[Solution] = []

    def add_solution(held: Agent) -> None:
        start = initial_prior if held.beta == agent.beta else None
        solutions.append(solve(world, goal, **asdict(held), initial_prior=start))

    def shape_at(beta: float, tick: Progress) -> Shape:
        held = replace(agent, beta=beta)
        if shared:
            held = shared_agent(solve_all(world, **asdict(held), progress=part(tick, 0, 0)))
        shape = shape_of(world, beta, tick, dimensions, **held.options)
        add_solution(held)
        return shape

    if agent.has_distance:
        sweep = sweep_with(shape_at, betas, progress, needed=[agent.beta])
        return Frames(agent, tuple(solutions), sweep, shared, initial_prior)
    for done, beta in enumerate(betas):
        part(progress)(done / len(betas))
        try:
            add_solution(replace(agent, beta=beta))
        except ConvergenceError:
            if beta == agent.beta:
                raise
    return Frames(agent, tuple(solutions), None)


@background(label="Solving the page", heavy=is_heavy)
def frames(
    world: World, agent: Agent, goal: int, dimensions: int, shared: bool, initial_prior: Prior
) -> Frames:
    return solve_frames(world, agent, goal, report, dimensions, shared, initial_prior)
