"""The world and agent options that the commands share. The core checks their ranges."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .output import say

if TYPE_CHECKING:
    from cogeo_core.maps import Map
    from cogeo_core.solver import Agent
    from cogeo_core.world import GridWorld

DEFAULT_SIZE, DEFAULT_BETA = (11, 11), 0.3
LAYOUT = ("separator", "skip", "index", "cell_size")
Place = int | tuple[int, int]


def size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)(?:[xX×](\d+))?", text)):
        raise argparse.ArgumentTypeError(f"must be SIDE or ROWSxCOLS, such as 7x9, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def place(text: str) -> Place:
    if not (match := re.fullmatch(r"(\d+)(?:, ?(\d+))?", text)):
        raise argparse.ArgumentTypeError(f"must be a state number or ROW,COL, not {text!r}")
    return (int(match[1]), int(match[2])) if match[2] else int(match[1])


def role(text: str) -> tuple[str, str]:
    symbol, equals, meaning = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"must be SYMBOL=ROLE, such as 2=goal, not {text!r}")
    return symbol, meaning.lower()


def numbers(text: str) -> list[float]:
    return [float(part) for part in text.split(",")]


def states(text: str) -> list[int]:
    return [int(part) for part in text.split(",")]


def add_world_options(
    parser: argparse.ArgumentParser, *, several: bool = False, flags: tuple[str, ...] = ()
) -> None:
    """With `several`, the map, size, preset, seed and name each take a list.

    With `flags`, the maps are given by these options, and not by position.
    """
    add = parser.add_argument_group("world").add_argument
    many: dict[str, Any] = {"nargs": "+", "action": "extend"} if several else {}
    given = many if flags else {"nargs": "*" if several else "?"}
    add(*flags or ["map"], **given, metavar="MAP", help="text, CSV, JSON, .npy or PNG")
    add("--size", type=size, **many, help="SIDE or ROWSxCOLS, in place of a map (default: 11)")
    presets = "open (default), four_rooms, corridor, ring, pillars, torus or maze"
    add("--preset", type=str.lower, **many, help=presets)
    add("--seed", type=int, **many, help="of the maze preset (default: 0)")
    add("--name", **many, help="which maze, in a file that has several")
    add("--walls", metavar="SYMBOLS", help="the map's wall symbols, such as 0 or '#X'")
    add("--role", type=role, action="append", help="SYMBOL=free, wall, start or goal; repeatable")
    add("--separator", help="of a map's cells: a character, tab, space or none (default: found)")
    add("--skip", type=int, metavar="LINES", help="above the map's grid (default: found)")
    add("--index", action=argparse.BooleanOptionalAction, help="the first column labels the rows")
    add("--cell-size", type=float, metavar="PIXELS", help="of a picture's cells (default: found)")
    add("--wall-states", type=states, metavar="A,B,...", help="states to wall off as well")
    moves = "moore (8 moves) or manhattan (4) (default: moore; for a map, its own or manhattan)"
    add("--neighbourhood", type=str.lower, help=moves)
    add("--cut-corners", action=argparse.BooleanOptionalAction, help="move diagonally past a wall")
    add("--wrap", action=argparse.BooleanOptionalAction, help="join opposite edges")
    add("--slip", type=float, help="the chance that another move happens (default: 0)")
    add("--bump-cost", type=float, metavar="COST", help="of a move into a wall (default: 1)")


def add_agent_options(parser: argparse.ArgumentParser, *, beta: bool = True) -> None:
    add = parser.add_argument_group("agent").add_argument
    if beta:
        add("--beta", type=float, default=DEFAULT_BETA, help="0.001 to 1000 (default: %(default)s)")
    measures = "decision (default), inforl, discounted, mir, to_go or relevant"
    add("--measure", type=str.lower, default="decision", help=measures)
    add("--weighting", type=str.lower, help="live, pooled or uniform (default: the measure's own)")
    add("--discount", type=float, help="for discounted and mir (default: 0.95)")
    pessimism = "below 0 the agent expects the worst of a slip, above 0 the best (default: 0)"
    add("--environment-beta", type=float, default=0.0, metavar="BETA", help=pessimism)
    add("--prior", type=numbers, metavar="A,B,...", help="hold it fixed; clockwise from north")


def add_end_options(parser: argparse._ActionsContainer) -> None:
    for end in ("start", "goal"):
        text = "a state number or ROW,COL, counted from 0 (default: the map's)"
        parser.add_argument(f"--{end}", type=place, metavar="STATE", help=text)


def agent_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords of `solve`, without beta."""
    keys = ("weighting", "measure", "discount", "environment_beta", "prior")
    return {key: getattr(arguments, key) for key in keys}


def read_agent(arguments: argparse.Namespace) -> Agent:
    from cogeo_core.solver import Agent

    return Agent(arguments.beta, **agent_settings(arguments))


def read_world(arguments: argparse.Namespace) -> Map:
    """The one world that the options describe, with any --start and --goal in place of its own."""
    if arguments.map is not None and (arguments.size or arguments.preset):
        raise ValueError("give a map, or --size and --preset, but not both")
    (chosen,) = read_worlds(arguments)
    ends = {end: getattr(arguments, end, None) for end in ("start", "goal")}
    given: dict[str, Any] = {
        end: state(chosen.world, end, at) for end, at in ends.items() if at is not None
    }
    return replace(chosen, **given)


def read_worlds(arguments: argparse.Namespace) -> list[Map]:
    """Every world that the options describe. Notices about the files go to standard error."""
    from cogeo_core.maps import SETTINGS

    paths = _listed(arguments.map)
    if not paths and (arguments.name or arguments.role or arguments.walls is not None):
        raise ValueError("--name, --role and --walls describe a map file; see also --wall-states")
    if not paths and _given(arguments, LAYOUT):
        raise ValueError("--separator, --skip, --index and --cell-size describe a map file")
    if arguments.seed is not None and "maze" not in _listed(arguments.preset):
        raise ValueError("--seed needs --preset maze")
    maps = [each for path in paths for each in _from_file(path, arguments)]
    if arguments.size or arguments.preset or not paths:
        maps += _from_presets(arguments)
    changes = _given(arguments, SETTINGS)
    more = arguments.wall_states or ()
    return [
        replace(m, world=replace(m.world, walls=(*m.world.walls, *more), **changes)) for m in maps
    ]


def _given(arguments: argparse.Namespace, keys: Iterable[str]) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(arguments, key, None)) is not None}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _from_file(path: str, arguments: argparse.Namespace) -> list[Map]:
    from cogeo_core.maps import load_map, preview_file

    legend = {"walls": arguments.walls, "roles": dict(arguments.role or ())}
    layout = _given(arguments, LAYOUT)
    try:
        names = _listed(arguments.name)
        if isinstance(arguments.map, list):  # A sweep takes every maze, and mixes kinds of file.
            held = preview_file(path, **layout).names
            names = (names or list(held)) if held else []
        maps = [load_map(path, name=name, **legend, **layout) for name in names or [None]]
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    for notice in dict.fromkeys(notice for each in maps for notice in each.notices):
        say(f"note: {path}: {notice}")
    return maps


def _from_presets(arguments: argparse.Namespace) -> list[Map]:
    from cogeo_core.maps import Map
    from cogeo_core.presets import preset
    from cogeo_core.world import GridWorld

    return [
        Map(
            # An open room, unlike the other presets, can be as small as one cell.
            GridWorld(rows, cols) if name == "open" else preset(name, rows, cols, seed),
            name=f"{name} {rows}x{cols}" + (f" seed {seed}" if name == "maze" else ""),
        )
        for name in _listed(arguments.preset) or ["open"]
        for rows, cols in _listed(arguments.size) or [DEFAULT_SIZE]
        for seed in (name == "maze" and _listed(arguments.seed)) or [0]
    ]


def state(world: GridWorld, name: str, at: Place) -> int:
    from cogeo_core.checks import whole_number

    if isinstance(at, tuple):
        row = whole_number(f"the row of {name}", at[0], 0, world.rows - 1)
        at = row * world.cols + whole_number(f"the column of {name}", at[1], 0, world.cols - 1)
    return world.check_state(name, at)
