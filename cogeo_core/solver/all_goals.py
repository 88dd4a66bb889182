"""Solve every goal of a world: one for each orbit of its symmetries, and the rest by copying."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import limits
from ..world import GridWorld
from .agent import Agent
from .piece import Piece
from .results import Space
from .schedule import Progress, run


def check_geometry(world: GridWorld, agent: Agent) -> None:
    """Raise the ValueError that `solve_all` would, without solving anything."""
    if agent.measure == "relevant":
        raise ValueError(
            "measure must define a distance to solve all goals, and relevant does not: "
            "it is one number for a whole policy"
        )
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
    progress: Callable[[float], None] | None = None,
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
    residual, iterations = 0.0, 0
    meter = Progress(progress, len(world.states))
    for label in range(world.pieces.max() + 1):
        piece = Piece(world, label)
        group = piece.group
        sources, elements = group.orbits(agent.fixed_prior(world))
        goals = np.unique(sources)
        betas = np.full(len(goals), agent.beta)
        for places, found in run(piece, agent, goals, betas, None, lambda _=0: meter()):
            solved = goals[places]
            accounts = np.array(found.response.accounts())[:, found.rows]
            copies = np.flatnonzero(np.isin(sources, solved))
            rows, by = np.searchsorted(solved, sources[copies]), elements[copies]
            images = group.members[copies, None]
            tables[:, images, group.images(piece.states, by)] = accounts[:, rows]
            priors[images, group.actions[by]] = found.response.reported_prior()[found.rows[rows]]
            residual = max(residual, float(found.residuals.max()))
            iterations = max(iterations, found.iterations)
            meter(len(copies))
    free_energy, information, value = tables.swapaxes(1, 2)
    return Space(world, agent, free_energy, information, value, priors, residual, iterations)
