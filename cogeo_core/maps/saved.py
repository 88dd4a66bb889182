"""cogeo's own file for a world: JSON with the settings and a drawing of the walls."""

from __future__ import annotations

import json
from typing import Any

from .. import __version__, checks
from ..files import FilePath, write_atomically
from ..world import GridWorld
from .grid import MapError, listed

FORMAT, FORMAT_VERSION = "cogeo-world", 1
SETTINGS = ("neighbourhood", "wrap", "slip", "bump_cost")
KEYS = ("format", "format_version", "cogeo_version", "name", *SETTINGS, "start", "goal", "grid")


def drawing(world: GridWorld) -> list[str]:
    """The world's rows, with # for a wall and . for a free cell."""
    rows = world.free.reshape(world.rows, world.cols).tolist()
    return ["".join("." if free else "#" for free in row) for row in rows]


def world_to_text(
    world: GridWorld, *, start: int | None = None, goal: int | None = None, name: str | None = None
) -> str:
    """The text of a saved world."""
    if not isinstance(world, GridWorld):
        raise checks.refuse("world", world, "a GridWorld")
    content = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "cogeo_version": __version__,
        "name": _checked_name(name),
        **{key: getattr(world, key) for key in SETTINGS},
        "start": None if start is None else world.check_state("start", start),
        "goal": None if goal is None else world.check_state("goal", goal),
        "grid": drawing(world),
    }
    return json.dumps(content, indent=2) + "\n"


def save_world(
    world: GridWorld,
    path: FilePath,
    *,
    start: int | None = None,
    goal: int | None = None,
    name: str | None = None,
) -> None:
    """Write a file that `load_world` reads back as an equal world."""
    write_atomically(path, world_to_text(world, start=start, goal=goal, name=name).encode())


def read_fields(content: dict[str, Any]) -> dict[str, Any]:
    """All that a saved world holds apart from its grid."""
    if content["format"] != FORMAT:
        raise MapError(f"this file is {listed([content['format']])}, not a saved world")
    version = content.get("format_version")
    if isinstance(version, bool) or version != FORMAT_VERSION:
        raise MapError(
            f"format_version is {listed([version])}, but cogeo {__version__} reads version "
            f"{FORMAT_VERSION}; a later version needs a later cogeo"
        )
    if unknown := [key for key in content if key not in KEYS]:
        raise MapError(f"a saved world has no key {listed(unknown)}; it has {', '.join(KEYS)}")
    settings = {key: content[key] for key in SETTINGS if key in content}
    GridWorld(1, 1, **settings)
    marks = {key: content.get(key) for key in ("start", "goal")}
    return {"name": _checked_name(content.get("name")), "settings": settings, **marks}


def _checked_name(name: object) -> str | None:
    if name is not None and not isinstance(name, str):
        raise checks.refuse("name", name, "text")
    return name
