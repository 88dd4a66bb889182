"""cogeo's own file for a world: JSON with the settings and a drawing of the walls."""

from __future__ import annotations

import json
from dataclasses import fields
from typing import Any

from .. import __version__, checks
from ..files import FilePath, write_atomically
from ..world import GridWorld
from .grid import MapError, listed

FORMAT, FORMAT_VERSION = "cogeo-world", 1
# A grid's keywords, other than those that a drawing gives, and their defaults.
SETTINGS: dict[str, Any] = {
    field.name: field.default
    for field in fields(GridWorld)
    if field.name not in ("rows", "cols", "walls")
}
FIRST_SETTINGS = ("neighbourhood", "wrap", "slip", "bump_cost")
KEYS = ("format", "format_version", "cogeo_version", "name", *SETTINGS, "start", "goal", "grid")


def stated_settings(world: GridWorld) -> dict[str, Any]:
    """The settings that a file must state: those of cogeo 0.1, and any later one that is in use.

    An older cogeo refuses a key that it does not know, so it opens just the worlds it can model.
    """
    own = {key: getattr(world, key) for key in SETTINGS}
    return {key: own[key] for key in own if key in FIRST_SETTINGS or own[key] != SETTINGS[key]}


def drawing(world: GridWorld) -> list[str]:
    """The world's rows, with # for a wall and . for a free cell."""
    rows = world.free.reshape(world.rows, world.cols).tolist()
    return ["".join("." if free else "#" for free in row) for row in rows]


def world_to_text(
    world: GridWorld, *, start: int | None = None, goal: int | None = None, name: str | None = None
) -> str:
    """The text of a saved world.

    Parameters
    ----------
    world, start, goal, name
        As for `save_world`.

    Returns
    -------
    str
        JSON, which `preview_map` reads.

    Examples
    --------
    >>> json.loads(world_to_text(GridWorld(2, 3, walls=[1])))["grid"]
    ['.#.', '...']
    """
    if not isinstance(world, GridWorld):
        raise checks.refuse("world", world, "a GridWorld")
    content = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "cogeo_version": __version__,
        "name": _checked_name(name),
        **stated_settings(world),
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
    """Write a file that `load_world` reads back as an equal world.

    Parameters
    ----------
    world : GridWorld
        The world, with all its settings.
    path : str or path
        The file to write. An existing one is replaced only once the new one is complete.
    start, goal : int, optional
        States to mark.
    name : str, optional
        What to call the world; by default the file's name.

    Raises
    ------
    ValueError
        If the start or goal is not a free cell.

    Examples
    --------
    >>> import tempfile
    >>> from cogeo_core import load_map
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_world(GridWorld(2, 3, slip=0.1), f"{folder}/room.json", goal=5)
    ...     loaded = load_map(f"{folder}/room.json")
    >>> loaded.world.slip, loaded.goal
    (0.1, 5)
    """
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
    settings = {key: content.get(key, default) for key, default in SETTINGS.items()}
    GridWorld(1, 1, **settings)
    marks = {key: content.get(key) for key in ("start", "goal")}
    return {"name": _checked_name(content.get("name")), "settings": settings, **marks}


def _checked_name(name: object) -> str | None:
    if name is not None and not isinstance(name, str):
        raise checks.refuse("name", name, "text")
    return name
