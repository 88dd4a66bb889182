"""A draft of a shape from a sample of the goals: landmark MDS (de Silva and Tenenbaum, 2004).

The landmarks are embedded as a small world would be, and every other state is placed by its
distances to them. Both steps minimise stress, as the finished shape does.
"""

from __future__ import annotations

import numpy as np
from scipy.spatial.distance import cdist

from ..progress import Progress, part
from ..solver import Agent, solve_many
from ..world import Floats, Integers, World
from .alignment import side_by_side
from .layout import Layout
from .multistart import multistart
from .orientation import orient

LANDMARKS = 48
_FEWEST = 4  # a piece of the world whose share of the landmarks is less is drawn as a point
_STEPS = 30


def draft(
    world: World, agent: Agent, dimensions: int, progress: Progress | None = None
) -> Floats | None:
    """[state, dimension]: roughly the points of `embed`, for its default distance and method.

    There is no draft if the agent cannot reach a landmark that the world's moves lead to.
    """
    labels = world.components[world.states]
    pieces, shapes = [world.states[labels == label] for label in np.unique(labels)], []
    for number, states in enumerate(pieces):
        count, points = LANDMARKS * len(states) // len(labels), np.zeros((len(states), dimensions))
        if count >= _FEWEST:
            report = part(progress, number, 1, len(pieces))
            chosen, steps = _spread_out(world, states, min(count, len(states)))
            solved = solve_many(
                world, states[chosen], [agent.beta], progress=report, **agent.options
            )
            distances = np.array([each.free_energy[states] for each in solved]).T
            if not np.isfinite(distances).all():
                return None
            layout = Layout(world, states)
            points = _place(layout, chosen, steps, distances, dimensions)
            points = orient(layout, points, agent.fixed_prior(world))
        shapes.append(points)
    points = np.full((world.size, dimensions), np.nan)
    points[np.concatenate(pieces)] = np.concatenate(side_by_side(world, pieces, shapes))
    return points


def _spread_out(world: World, states: Integers, count: int) -> tuple[Integers, Floats]:
    """Places in `states`, each farthest from those before, and the steps [state, landmark]."""
    chosen, steps = [], []
    nearest = np.full(len(states), np.inf)
    for _ in range(count):
        chosen.append(int(nearest.argmax()))
        steps.append(world.shortest_paths(states[chosen[-1:]])[0, states])
        nearest = np.minimum(nearest, steps[-1])
    return np.array(chosen), np.array(steps).T


def _place(
    layout: Layout, chosen: Integers, steps: Floats, distances: Floats, dimensions: int
) -> Floats:
    """Points for all states, from their `distances` [state, landmark] in one direction."""
    nearness = (steps + 0.1) ** -4
    nearness /= nearness.sum(axis=1, keepdims=True)
    # The way back from a landmark is unknown, and taken to differ as it does for those nearby.
    among = distances[chosen]
    targets = (distances + nearness @ (among.T - among) / 2).clip(0)
    scale, among = np.sqrt(np.square(targets).mean()) or 1, (among + among.T) / 2
    sample = Layout(layout.world, layout.states[chosen])
    fixed = scale * multistart(sample, among / scale, dimensions, part(None))
    points = nearness @ fixed
    for _ in range(_STEPS):  # the Guttman transform, with the landmarks held still
        pull = targets / cdist(points, fixed).clip(1e-9)
        points = fixed.mean(axis=0) + (pull.sum(axis=1)[:, None] * points - pull @ fixed) / len(
            fixed
        )
    return np.asarray(points)
