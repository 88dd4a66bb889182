"""Files of all goals, which can take seconds to write."""

from __future__ import annotations

from tempfile import TemporaryFile
from typing import IO

from cogeo_core import export
from cogeo_core.solver import Agent
from cogeo_core.world import World

from .goals import is_heavy, space
from .jobs import background


def space_file(world: World, agent: Agent, distance: str, format: str, name: str) -> IO[bytes]:
    space(world, agent)  # first, to wait on the same job as the page's panels
    return _space_file(world, agent, distance, format, name)


@background(label="Writing the file", heavy=is_heavy)
def _space_file(world: World, agent: Agent, distance: str, format: str, name: str) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115 (the cache closes it)
    export.write_space(file, space(world, agent), format, distance=distance, name=name)
    return file
