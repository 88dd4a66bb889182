"""Solve every goal of a world: one for each orbit of its symmetries, and the rest by copying."""

from __future__ import annotations

from typing import Any

import numpy as np

from .. import limits
from ..progress import Progress, part
from ..world import Floats, Integers, World, check_world
from .agent import Agent
from .batch import Batch
from .component import Component, Goal
from .prior.fixed_point import Settled
from .results import Space
from .schedule import Job, run
from .successor import from_one_inverse

_COPIES_AT_ONCE = 128


def check_geometry(world: World, agent: Agent) -> None:
    """Raise the ValueError that `solve_all` would, without solving anything."""
    agent.check_distance()
    for count, most, kind in (
        (len(check_world(world).states), limits.MAX_GEOMETRY_STATES, "free cells or other states"),
        (world.size, limits.MAX_GEOMETRY_CELLS, "cells, walls included,"),
    ):
        if count > most:
            raise ValueError(
                f"world must have at most {most:,} {kind} to solve all goals, not {count:,}"
            )
    agent.fixed_prior(world)


def solve_all(
    world: World,
    beta: float,
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Space:
    """`solve` with each state in turn as the goal: the distances between all states.

    Parameters
    ----------
    world : World
        With at most 2,601 states, and 4,096 if walls are counted.
    beta : float
        β, from 0.001 to 1,000. A bit of information costs 1/β.
    progress : callable, optional
        Called often, from the calling thread, with the fraction done. If it raises, the work stops.
    **settings
        The keywords of `solve`, except `initial_prior`.

    Returns
    -------
    Space

    Raises
    ------
    ValueError
        If the world is too large, or the measure is "relevant", which defines no distance.
    DivergenceError, ConvergenceError
        As `solve` would for any goal.

    Examples
    --------
    At a low β, the far corner is nearer than the centre:

    >>> from cogeo_core import GridWorld
    >>> space = solve_all(GridWorld(7, 7), beta=0.1)
    >>> space.free_energy[0, [48, 24]].round(1)
    array([14.5, 29. ])
    """
    agent = Agent(beta, **settings)
    check_geometry(world, agent)
    # [quantity, goal, start] while it is filled, so that each goal is one run of memory.
    tables = np.empty((3, world.size, world.size))
    tables[:] = np.where(world.free, np.array([[np.inf], [np.inf], [-np.inf]]), np.nan)[:, None]
    tables[:, ~world.free] = np.nan
    priors = np.full((world.size, len(world.actions)), np.nan)
    efforts, done = [(0.0, 0)], 0
    for label in range(world.weak_components.max() + 1):
        component = Component(world, np.flatnonzero(world.weak_components == label))
        report = part(progress, done, component.size, len(world.states))
        efforts += _fill(tables, priors, component, agent, report)
        done += component.size
    residuals, iterations = zip(*efforts, strict=True)
    free_energy, information, value = tables.swapaxes(1, 2)
    return Space(
        world, agent, free_energy, information, value, priors, max(residuals), max(iterations)
    )


def _fill(
    tables: Floats, priors: Floats, component: Component, agent: Agent, progress: Progress
) -> list[tuple[float, int]]:
    """Write in the goals of one component. Returns each group's residual and iterations."""
    group, fixed, efforts = component.group, agent.fixed_prior(component.world), []
    sources, elements = group.orbits(fixed)
    goals, orbit = np.unique(sources, return_inverse=True)

    def write(places: Integers, quantities: Floats, their_priors: Floats) -> None:
        """Copy the solutions of `goals[places]` to every goal of their orbits."""
        row_of_orbit = np.full(len(goals), -1)
        row_of_orbit[places] = np.arange(len(places))
        every_copy = np.flatnonzero(row_of_orbit[orbit] >= 0)
        for first in range(0, len(every_copy), _COPIES_AT_ONCE):
            copies = every_copy[first : first + _COPIES_AT_ONCE]
            rows, by = row_of_orbit[orbit[copies]], elements[copies]
            images = group.states[copies, None]
            distinct, which = np.unique(by, return_inverse=True)
            starts = group.images(component.states, distinct)[which]
            places_in_table = images * component.world.size + starts
            for table, quantity in zip(tables, quantities, strict=True):
                table.put(places_in_table, quantity[rows])
            priors[images, group.actions[by]] = their_priors[rows]

    done, betas = 0, np.full(len(goals), agent.beta)
    targets: list[Goal] = [(goal,) for goal in goals.tolist()]
    if fixed is not None:
        first = Batch(component, agent, targets[:1], betas[:1])
        for quantities in from_one_inverse(first, goals):
            count = quantities.shape[1]
            write(done + np.arange(count), quantities, np.array([first.fixed_prior] * count))
            done += count
            efforts.append((0.0, 1))
            progress(done / len(goals))

    def collect(places: Integers, found: Settled) -> None:
        response, rows = found.response, found.rows
        quantities = np.array([each[rows] for each in response.quantities()])
        write(done + places, quantities, response.reported_prior()[rows])
        efforts.append((float(found.residuals.max()), found.iterations))

    if left := len(goals) - done:
        job = Job(component, agent, targets[done:], betas[done:])
        run(job, collect, part(progress, done, left, len(goals)))
    return efforts
