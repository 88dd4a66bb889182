"""Files of all goals, which can take seconds to write."""

from __future__ import annotations

from cogeo_core import export
from cogeo_core.solver import Agent
from cogeo_core.world import GridWorld

from .goals import is_heavy, space
from .jobs import background


def space_file(world: GridWorld, agent: Agent, distance: str, format: str, name: str) -> bytes:
    space(world, agent)  # first, to wait on the same job as the page's panels
    return _space_file(world, agent, distance, format, name)


@background(label="Writing the file", heavy=is_heavy)
def _space_file(world: GridWorld, agent: Agent, distance: str, format: str, name: str) -> bytes:
    return export.space_bytes(space(world, agent), format, distance=distance, name=name)
