"""cogeo's own file for a world: JSON with a grid's settings and walls, or any world's arrays.

A grid that cogeo 0.1 can model is written as format version 1, and any other world as version 2.
"""

from __future__ import annotations

import json
from dataclasses import fields
from typing import Any

import numpy as np

from .. import __version__, checks, limits
from ..files import FilePath, write_atomically
from ..world import GridWorld, World, check_world
from .grid import MapError, listed

FORMAT, FORMAT_VERSION = "cogeo-world", 2
# A grid's keywords, other than those that a drawing gives, and their defaults.
SETTINGS: dict[str, Any] = {
    field.name: field.default
    for field in fields(GridWorld)
    if field.name not in ("rows", "cols", "walls")
}
FIRST_SETTINGS = ("neighbourhood", "wrap", "slip", "bump_cost")
ARRAYS = ("actions", "names", "positions", "free", "successors", "chances", "costs")
KEYS = ("format", "format_version", "cogeo_version", "name", "start", "goal")


def stated_settings(world: GridWorld) -> dict[str, Any]:
    """The settings that a file must state: those of cogeo 0.1, and any later one that is in use."""
    own = {key: getattr(world, key) for key in SETTINGS}
    return {key: own[key] for key in own if key in FIRST_SETTINGS or own[key] != SETTINGS[key]}


def drawing(world: GridWorld) -> list[str]:
    """The world's rows, with # for a wall and . for a free cell."""
    rows = world.free.reshape(world.rows, world.cols).tolist()
    return ["".join("." if free else "#" for free in row) for row in rows]


def world_to_dict(
    world: World, *, start: object = None, goal: object = None, name: str | None = None
) -> dict[str, Any]:
    """The content of a saved world, as plain values that JSON can hold.

    Parameters
    ----------
    world, start, goal, name
        As for `save_world`.

    Returns
    -------
    dict
        What `world_from_dict` takes. The cost of a forbidden action is None.

    Examples
    --------
    >>> world_to_dict(World([[[1]], [[0]]], chances=1, costs=2))["costs"]
    [[[2.0]], [[2.0]]]
    """
    world = check_world(world)
    if isinstance(world, GridWorld):
        own = {**stated_settings(world), "grid": drawing(world)}
        version = 1 if len(own) == len(FIRST_SETTINGS) + 1 and world.neighbourhood != "hex" else 2
    else:
        own, version = {key: getattr(world, key) for key in ARRAYS}, 2
        own["costs"] = world.costs.astype(object)
        own["costs"][np.isinf(world.costs)] = None
        own["chances"] = world.chances if world.chances.min() < 1 else 1
    ends = {"start": start, "goal": goal}
    return {
        "format": FORMAT,
        "format_version": version,
        "cogeo_version": __version__,
        "name": _checked_name(name),
        **{end: None if at is None else world.check_state(end, at) for end, at in ends.items()},
        **{key: np.asarray(value, dtype=object).tolist() for key, value in own.items()},
    }


def world_to_text(
    world: World, *, start: int | None = None, goal: int | None = None, name: str | None = None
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
    content = world_to_dict(world, start=start, goal=goal, name=name)
    # One line for each entry keeps arrays short; only the drawing has a line for each row.
    texts = {key: json.dumps(value, separators=(",", ":")) for key, value in content.items()}
    if "grid" in content:
        texts["grid"] = json.dumps(content["grid"], indent=2).replace("\n", "\n  ")
    text = "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in texts.items()) + "\n}\n"
    if len(text) > limits.MAX_SAVED_BYTES:
        raise ValueError(
            f"a saved world can have {limits.MAX_SAVED_BYTES:,} bytes, not {len(text):,}"
        )
    return text


def save_world(
    world: World,
    path: FilePath,
    *,
    start: int | None = None,
    goal: int | None = None,
    name: str | None = None,
) -> None:
    """Write a file that `load_world` reads back as an equal world.

    Parameters
    ----------
    world : World
        A grid, with all its settings, or any other world.
    path : str or path
        The file to write. An existing one is replaced only once the new one is complete.
    start, goal : int, optional
        States to mark.
    name : str, optional
        What to call the world; by default the file's name.

    Raises
    ------
    ValueError
        If the start or goal is not a state, or the file would be over 50 MB.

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
    """All that a saved grid holds apart from its drawing."""
    settings = {key: content.get(key, default) for key, default in SETTINGS.items()}
    return {**_common_fields(content, (*SETTINGS, "grid")), "settings": settings}


def read_arrays(content: dict[str, Any]) -> tuple[World, dict[str, Any]]:
    """A saved world that is no grid, and its name, start and goal."""
    fields = _common_fields(content, ARRAYS)
    arrays: dict[str, Any] = {key: content.get(key) for key in ARRAYS}
    try:
        costs = np.array(content["costs"], dtype=float)  # None becomes NaN.
        arrays["costs"] = np.where(np.isnan(costs), np.inf, costs)
        world = World(**arrays)
    except (KeyError, TypeError, OverflowError):
        raise MapError(f"a saved world needs lists of {', '.join(ARRAYS)}") from None
    ends = [end for end in ("start", "goal") if fields[end] is not None]
    return world, fields | {end: world.check_state(end, fields[end]) for end in ends}


def _common_fields(content: dict[str, Any], own: tuple[str, ...]) -> dict[str, Any]:
    if content["format"] != FORMAT:
        raise MapError(f"this file is {listed([content['format']])}, not a saved world")
    version = content.get("format_version")
    if isinstance(version, bool) or version not in range(1, FORMAT_VERSION + 1):
        raise MapError(
            f"format_version is {listed([version])}, but cogeo {__version__} reads versions up to "
            f"{FORMAT_VERSION}; a later version needs a later cogeo"
        )
    if unknown := [key for key in content if key not in KEYS + own]:
        raise MapError(
            f"a saved world has no key {listed(unknown)}; it has {', '.join(KEYS + own)}"
        )
    marks = {key: content.get(key) for key in ("start", "goal")}
    return {"name": _checked_name(content.get("name")), **marks}


def _checked_name(name: object) -> str | None:
    if name is not None and not isinstance(name, str):
        raise checks.refuse("name", name, "text")
    return name
