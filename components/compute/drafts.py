"""A first shape, for a world whose geometry takes long."""

from __future__ import annotations

import numpy as np

from cogeo_core.embedding import landmarks
from cogeo_core.solver import Agent
from cogeo_core.world import Floats, World

from .goals import is_heavy
from .jobs import background, report


def draft(world: World, agent: Agent, dimensions: int) -> Floats | None:
    """Rough points for the default shape, or None if it is better just to wait for that."""
    return _draft(world, agent, dimensions) if is_slow(world, agent) else None


def is_slow(world: World, agent: Agent) -> bool:
    """Whether solving every goal takes several times as long as solving the landmarks."""
    if not is_heavy(world) or agent.fixed_prior(world) is not None:  # then one inverse gives all
        return False
    sources, _ = world.symmetries(world.states).orbits(None)
    return len(np.unique(sources)) >= 6 * landmarks.LANDMARKS


@background(label="Drafting the shape")
def _draft(world: World, agent: Agent, dimensions: int) -> Floats | None:
    return landmarks.draft(world, agent, dimensions, report)
