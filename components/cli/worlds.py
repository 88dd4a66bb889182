"""Building the worlds that a command's options describe."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from cogeo_core import checks
from cogeo_core.maps import GRAPH_SETTINGS, SETTINGS, Map, load_map, preview_file
from cogeo_core.presets import PRESETS, TASKS, preset
from cogeo_core.world import GridWorld, World

from .output import say

DEFAULT_SIZE = (11, 11)
LAYOUT = ("kind", "separator", "skip", "index", "cell_size", "digit_costs")


def read_world(arguments: argparse.Namespace) -> Map:
    """The one world that the options describe, with any --start and --goal in place of its own."""
    if arguments.map is not None and (arguments.size or arguments.preset):
        raise ValueError("give a map, or --size and --preset, but not both")
    (chosen,) = read_worlds(arguments)
    ends = _given(arguments, ("start", "goal"))
    given: dict[str, Any] = {end: state(chosen.world, end, at) for end, at in ends.items()}
    if chosen.start is not None and "start" not in given:  # --wall-states may have covered it
        chosen.world.check_state("the map's start", chosen.start)
    return replace(chosen, **given)


def read_worlds(arguments: argparse.Namespace) -> list[Map]:
    """Every world that the options describe. Notices about the files go to standard error."""
    paths = _listed(arguments.map)
    if not paths and (arguments.name or arguments.role or arguments.walls is not None):
        raise ValueError("--name, --role and --walls describe a map file; see also --wall-states")
    if not paths and (unused := _given(arguments, (*LAYOUT, "actions", "cost", "directed"))):
        raise ValueError(f"options that describe a map file need one: {_flags(unused)}")
    if arguments.seed is not None and "maze" not in _listed(arguments.preset):
        raise ValueError("--seed needs --preset maze")
    if arguments.scramble_seed is not None and arguments.scramble is None:
        raise ValueError("--scramble-seed needs --scramble")
    settings = _given(arguments, (*SETTINGS, *GRAPH_SETTINGS))
    maps = [each for path in paths for each in _from_file(path, arguments, settings)]
    if arguments.size or arguments.preset or not paths:
        maps += _from_presets(arguments, settings)
    return [replace(each, world=_altered(each.world, arguments)) for each in maps]


def state(world: World, name: str, text: str) -> int:
    """The state that `text` names. A state's own name comes before a number that looks like it."""
    match = re.fullmatch(r"([0-9]{1,18})(?:, ?([0-9]{1,18}))?", text)
    if match and text not in (world.names or ()):
        return world.check_state(name, (int(match[1]), int(match[2])) if match[2] else int(text))
    if world.names is None:
        raise checks.refuse(name, text, "a state number or ROW,COL")
    return world.check_state(name, text)


def _given(arguments: argparse.Namespace, keys: Iterable[str]) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(arguments, key, None)) is not None}


def _flags(keys: Iterable[str]) -> str:
    return ", ".join(f"--{key.replace('_', '-')}" for key in keys)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _from_file(path: str, arguments: argparse.Namespace, settings: dict[str, Any]) -> list[Map]:
    legend = {"walls": arguments.walls, "roles": dict(arguments.role or ())}
    reading = legend | _given(arguments, LAYOUT)
    try:
        names = _listed(arguments.name)
        if isinstance(arguments.map, list):  # A sweep takes every maze, and mixes kinds of file.
            held = preview_file(path, **_given(arguments, LAYOUT)).names
            names = (names or list(held)) if held else []
        maps = [load_map(path, name=name, **reading, **settings) for name in names or [None]]
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    for notice in dict.fromkeys(notice for each in maps for notice in each.notices):
        say(f"note: {path}: {notice}")
    return maps


def _from_presets(arguments: argparse.Namespace, settings: dict[str, Any]) -> list[Map]:
    names = _listed(arguments.preset) or ["open"]
    for name in names:
        checks.one_of("preset", name, [*PRESETS, *TASKS])
    if arguments.size and set(names) <= TASKS.keys():
        raise ValueError(f"--preset {names[0]} has a fixed size, so it takes no --size")
    maps = [
        Map(
            # An open room, unlike the other presets, can be as small as one cell.
            GridWorld(rows, cols) if name == "open" else preset(name, rows, cols, seed),
            name=f"{name} {rows}x{cols}" + (f" seed {seed}" if name == "maze" else ""),
        )
        for name in names
        if name in PRESETS
        for rows, cols in _listed(arguments.size) or [DEFAULT_SIZE]
        for seed in (name == "maze" and _listed(arguments.seed)) or [0]
    ]
    for name in filter(TASKS.__contains__, names):
        task = TASKS[name]
        maps.append(
            Map(task.build(**_given(arguments, ["blocked"])), task.start, task.goal, name=name)
        )
    return [replace(each, world=_with_settings(each, settings)) for each in maps]


def _with_settings(chosen: Map, settings: dict[str, Any]) -> World:
    if isinstance(chosen.world, GridWorld):
        return replace(chosen.world, **{key: settings[key] for key in settings.keys() & SETTINGS})
    if unused := [key for key in settings if key in SETTINGS and key != "blocked"]:
        raise ValueError(f"--preset {chosen.name} is no grid, so it takes no {_flags(unused)}")
    return chosen.world


def _altered(world: World, arguments: argparse.Namespace) -> World:
    if arguments.wall_states:
        if not isinstance(world, GridWorld):
            raise ValueError("--wall-states needs a grid")
        world = replace(world, walls={*world.walls, *arguments.wall_states})
    if arguments.scramble is None:
        return world
    return world.scrambled(arguments.scramble, arguments.scramble_seed or 0)
