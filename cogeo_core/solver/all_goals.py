"""Solve every goal of a world: one for each orbit of its symmetries, and the rest by copying."""

from __future__ import annotations

from typing import Any

import numpy as np

from .. import limits
from ..progress import Progress, part
from ..world import Floats, GridWorld, Integers
from .agent import Agent
from .component import Component
from .prior.fixed_point import Settled
from .results import Space
from .schedule import Job, run

_COPIES_AT_ONCE = 128


def check_geometry(world: GridWorld, agent: Agent) -> None:
    """Raise the ValueError that `solve_all` would, without solving anything."""
    agent.check_distance()
    for count, most, kind in (
        (len(world.states), limits.MAX_GEOMETRY_STATES, "free cells"),
        (world.size, limits.MAX_GEOMETRY_CELLS, "cells, walls included,"),
    ):
        if count > most:
            raise ValueError(
                f"world must have at most {most:,} {kind} to solve all goals, not {count:,}"
            )
    agent.fixed_prior(world)


def solve_all(
    world: GridWorld,
    beta: float,
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Space:
    """`solve` for every goal. `settings` are its keywords, except `initial_prior`.

    `progress(fraction)` is called often from the calling thread; if it raises, the work stops.
    """
    agent = Agent(beta, **settings)
    check_geometry(world, agent)
    # [measure, goal, start] while it is filled, so that each goal is one run of memory.
    tables = np.empty((3, world.size, world.size))
    tables[:] = np.where(world.free, np.array([[np.inf], [np.inf], [-np.inf]]), np.nan)[:, None]
    tables[:, ~world.free] = np.nan
    priors = np.full((world.size, len(world.actions)), np.nan)
    worst, done = [(0.0, 0)], 0
    for label in range(world.components.max() + 1):
        component = Component(world, label)
        worst += _fill(
            tables,
            priors,
            component,
            agent,
            part(progress, done, component.size, len(world.states)),
        )
        done += component.size
    residuals, iterations = zip(*worst, strict=True)
    free_energy, information, value = tables.swapaxes(1, 2)
    return Space(
        world, agent, free_energy, information, value, priors, max(residuals), max(iterations)
    )


def _fill(
    tables: Floats, priors: Floats, component: Component, agent: Agent, progress: Progress
) -> list[tuple[float, int]]:
    """Write in the goals of one component. Returns the residual and iterations of each lot."""
    group, efforts = component.group, []
    sources, elements = group.orbits(agent.fixed_prior(component.world))
    goals, orbit = np.unique(sources, return_inverse=True)

    def collect(places: Integers, found: Settled) -> None:
        accounts = np.array(found.response.accounts())
        found_priors = found.response.reported_prior()
        row_of_orbit = np.full(len(goals), -1)
        row_of_orbit[places] = found.rows
        every_copy = np.flatnonzero(row_of_orbit[orbit] >= 0)
        for first in range(0, len(every_copy), _COPIES_AT_ONCE):
            copies = every_copy[first : first + _COPIES_AT_ONCE]
            rows, by = row_of_orbit[orbit[copies]], elements[copies]
            images = group.members[copies, None]
            places_in_table = images * component.world.size + group.images(component.states, by)
            for table, account in zip(tables, accounts, strict=True):
                table.put(places_in_table, account[rows])
            priors[images, group.actions[by]] = found_priors[rows]
        efforts.append((float(found.residuals.max()), found.iterations))

    run(Job(component, agent, goals, np.full(len(goals), agent.beta)), collect, progress)
    return efforts
