"""A first shape, for a world whose geometry takes long."""

from __future__ import annotations

from cogeo_core.embedding import landmarks
from cogeo_core.solver import Agent
from cogeo_core.world import Floats, World

from .goals import is_heavy
from .jobs import background, report


def draft(world: World, agent: Agent, dimensions: int) -> Floats | None:
    """Rough points for the default shape, or None if it is better just to wait for that."""
    # With a fixed prior, one inverse gives every goal.
    quick = not is_heavy(world) or agent.fixed_prior(world) is not None
    return None if quick else _draft(world, agent, dimensions)


@background(label="Drafting the shape")
def _draft(world: World, agent: Agent, dimensions: int) -> Floats | None:
    return landmarks.draft(world, agent, dimensions, report)
