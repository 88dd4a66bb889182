"""The options that describe a world and its start and goal. The core checks their ranges."""

from __future__ import annotations

import argparse
import re
from typing import Any

# Listed again here, so that --help need not import NumPy.
PRESETS = (
    "open (default), four_rooms, corridor, ring, pillars, torus or maze; or, of fixed size, "
    "hanoi3, hanoi4, hanoi5, communities, metro, heading, labyrinth, cliff or archer_rooms"
)
STATE = "a state's name or number, or ROW,COL, counted from 0 (default: the map's)"


def size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)(?:[xX×](\d+))?", text)):
        raise argparse.ArgumentTypeError(f"must be SIDE or ROWSxCOLS, such as 7x9, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def role(text: str) -> tuple[str, str]:
    symbol, equals, meaning = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"must be SYMBOL=ROLE, such as 2=goal, not {text!r}")
    return symbol, meaning.lower()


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
    add(*flags or ["map"], **given, metavar="MAP", help="text, CSV, JSON, .npy, PNG or GraphML")
    add("--size", type=size, **many, help="SIDE or ROWSxCOLS, in place of a map (default: 11)")
    add("--preset", type=str.lower, **many, help=PRESETS)
    add("--seed", type=int, **many, help="of the maze preset (default: 0)")
    add("--blocked", type=str.lower, help="a blocked action is a bump (default), or forbidden")
    add("--bump-cost", type=float, metavar="COST", help="of a blocked action (default: 1)")
    add(
        "--scramble",
        type=float,
        metavar="SHARE",
        help="shuffle the actions in this share of states",
    )
    add("--scramble-seed", type=int, metavar="SEED", help="of that shuffle (default: 0)")

    add = parser.add_argument_group("reading a file").add_argument
    add("--kind", type=str.lower, help="a table holds a grid, edges or a matrix (default: found)")
    add("--name", **many, help="which maze, in a file that has several")
    add("--walls", metavar="SYMBOLS", help="the map's wall symbols, such as 0 or '#X'")
    add("--role", type=role, action="append", help="SYMBOL=free, wall, start or goal; repeatable")
    add("--separator", help="of a map's cells: a character, tab, space or none (default: found)")
    add("--skip", type=int, metavar="LINES", help="above the map's grid (default: found)")
    add("--index", action=argparse.BooleanOptionalAction, help="the first column labels the rows")
    add("--cell-size", type=float, metavar="PIXELS", help="of a picture's cells (default: found)")
    add("--digit-costs", action="store_true", default=None, help="a number is the cost of its cell")

    add = parser.add_argument_group("graphs").add_argument
    rules = "destination, direction, order or an edge attribute (default: the first that works)"
    add("--actions", metavar="RULE", help=f"what names an edge's action: {rules}")
    add("--cost", metavar="ATTRIBUTE", help="that holds an edge's cost (default: cost, or else 1)")
    add("--directed", action=argparse.BooleanOptionalAction, help="an edge leads one way only")

    add = parser.add_argument_group("grids").add_argument
    add("--wall-states", type=states, metavar="A,B,...", help="states to wall off as well")
    moves = "moore (8 moves, default), hex (6) or manhattan (4, default for most map files)"
    add("--neighbourhood", type=str.lower, help=moves)
    add("--cut-corners", action=argparse.BooleanOptionalAction, help="move diagonally past a wall")
    add("--wrap", action=argparse.BooleanOptionalAction, help="join opposite edges")
    add("--slip", type=float, help="the chance that another move happens (default: 0)")


def add_end_options(parser: argparse._ActionsContainer, *, several_goals: bool = False) -> None:
    parser.add_argument("--start", metavar="STATE", help=STATE)
    if several_goals:
        text = f"{STATE}; repeat it for a goal that is any of several states"
        parser.add_argument("--goal", dest="goals", action="append", metavar="STATE", help=text)
    else:
        parser.add_argument("--goal", metavar="STATE", help=STATE)
