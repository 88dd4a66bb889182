"""What the Geometry page shows of a space: its sweep over β, its fit, its pivots and its atlas."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from cogeo_core import embedding, geometry
from cogeo_core.embedding import Shape, Shepard, Sweep
from cogeo_core.embedding.frames import shape_of, sweep_with
from cogeo_core.embedding.shape import check_settings
from cogeo_core.pivots import Pivots
from cogeo_core.pivots import pivots as count_pivots
from cogeo_core.progress import Progress
from cogeo_core.solver import Agent
from cogeo_core.world import Floats, Integers, World

from .goals import check_geometry, is_heavy, shape, shared_agent, solution, space
from .jobs import background, cached, report
from .jobs.signals import listener, reporting_to

# Stops of the β slider, so that a frame is a cached shape. They crowd where the sheet curls.
BETAS = (100, 30, 10, 5, 3, 2, 1.4, 1, 0.7, 0.5, 0.4, 0.3, 0.2, 0.14, 0.1, 0.05, 0.02, 0.01)
FEW_BETAS = (100, 10, 3, 1, 0.5, 0.3, 0.1, 0.03, 0.01)
LARGE_SWEEP = 300  # states, past which a sweep has few β and keeps no spaces
SHEPARD_PAIRS, NEIGHBOURS = 2000, 6


@dataclass(frozen=True)
class Neighbours:
    """The states truly nearest to one state, and how the picture treats them."""

    states: Integers
    true: Floats
    embedded: Floats
    kept: int  # how many of them are among as many nearest in the picture


def distances(world: World, agent: Agent, distance: str) -> Floats:
    """[start, goal]. A baseline has to be solved, where the rest are read from the space."""
    space(world, agent)
    # For a large world, even reading them is a copy too slow to make on each click.
    find = _baseline if distance in geometry.BASELINES else _read_distances
    return find(world, agent, distance)


@cached
def _read_distances(world: World, agent: Agent, distance: str) -> Floats:
    return geometry.distances(space(world, agent), distance)


@background(label="Finding the distances", heavy=is_heavy)
def _baseline(world: World, agent: Agent, distance: str) -> Floats:
    return geometry.distances(space(world, agent), distance, progress=report)


def _is_large(world: World) -> bool:
    return len(world.states) > LARGE_SWEEP


def sweep_betas(world: World) -> tuple[float, ...]:
    return FEW_BETAS if _is_large(world) else BETAS


def sweep(
    world: World,
    agent: Agent,
    dimensions: int,
    distance: str,
    method: str = "multistart",
    shared: bool = False,
) -> Sweep:
    """The shape at each of `sweep_betas` that has one, with one prior for all goals if `shared`.

    The agent's own β plays no part.
    """
    check_geometry(world)
    check_settings(world, dimensions, distance, method)
    return _sweep(world, replace(agent, beta=BETAS[0]), dimensions, distance, method, shared)


@background(label="Solving the sweep", heavy=is_heavy)
def _sweep(
    world: World, agent: Agent, dimensions: int, distance: str, method: str, shared: bool
) -> Sweep:
    find = _lone_shape if _is_large(world) else shape

    def shape_at(beta: float, progress: Progress) -> Shape:
        own = replace(agent, beta=beta)
        with reporting_to(progress):
            return find(world, shared_agent(world, own, shared), dimensions, distance, method)

    return sweep_with(shape_at, sweep_betas(world), listener.get(), fewest=2)


@cached
def _lone_shape(world: World, agent: Agent, dimensions: int, distance: str, method: str) -> Shape:
    """A shape without its space, since a large world's spaces would crowd out the whole cache."""
    return shape_of(world, agent.beta, report, dimensions, distance, method, **agent.options)


def shepard(world: World, agent: Agent, dimensions: int, distance: str, method: str) -> Shepard:
    shape(world, agent, dimensions, distance, method)  # first, so that this request watches its job
    return _shepard(world, agent, dimensions, distance, method)


@cached
def _shepard(world: World, agent: Agent, dimensions: int, distance: str, method: str) -> Shepard:
    found = shape(world, agent, dimensions, distance, method)
    pairs = distances(world, agent, distance)
    return embedding.shepard(space(world, agent), found, limit=SHEPARD_PAIRS, distances=pairs)


def neighbours(
    world: World, agent: Agent, dimensions: int, distance: str, method: str, state: int
) -> Neighbours:
    points = shape(world, agent, dimensions, distance, method).points
    solved, pairs = space(world, agent), distances(world, agent, distance)
    states, true = geometry.nearest_neighbours(solved, state, NEIGHBOURS, distance=pairs)
    embedded = np.linalg.norm(points - points[state], axis=1)
    # The state itself comes first; the margin lets mirror images tie.
    reach = np.sort(embedded[np.isfinite(pairs[state] + pairs[:, state])])[len(states)] * 1.001
    return Neighbours(states, true, embedded[states], int((embedded[states] <= reach).sum()))


def pivots(world: World, agent: Agent, epsilon: float) -> Pivots:
    space(world, agent)
    return _pivots(world, agent, epsilon)


@background(label="Trying every waypoint", heavy=is_heavy)
def _pivots(world: World, agent: Agent, epsilon: float) -> Pivots:
    return count_pivots(space(world, agent), epsilon, progress=report)


@background(label="Solving every policy", heavy=is_heavy)
def policies(world: World, agent: Agent) -> Floats:
    """[goal, state, action], which only a small world can afford. It is 0 at a wall."""
    found = np.zeros((world.size, world.size, len(world.actions)))
    for done, goal in enumerate(world.states.tolist()):
        report(done / len(world.states))
        found[goal] = np.nan_to_num(solution(world, agent, goal).policy)
    return found
