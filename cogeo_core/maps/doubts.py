"""Reasons to stop and ask, where a legend would give a world that the author did not mean."""

from __future__ import annotations

import reprlib
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ..world import Floats, Mask
from .grid import NUMBER, Grid, listed
from .legend import ROLES, Roles
from .lookalikes import (
    is_adjacency_matrix,
    is_edge_list,
    is_inside_out,
    is_wall_bitmask,
    may_be_inside_out,
)

EDGE_LIST = "a graph's edge list: set kind to edges, or add the header source,target"
HEXADECIMAL = {digit: int(digit, 16) for digit in "abcdefABCDEF"}


class Doubt(NamedTuple):
    """What to tell the user, and the symbols of which naming one as the wall would settle it."""

    message: str
    walls: tuple[str, ...] = ()
    stops: bool = True  # or else it is a notice


def find_doubt(grid: Grid, roles: Roles, chosen: Collection[str]) -> Doubt | None:
    """The first reason not to build the world. Roles that the caller has `chosen` are trusted."""
    values = None if chosen else _numbers(grid, roles)
    if values is not None and is_adjacency_matrix(values):
        return Doubt(
            "this looks like a graph's adjacency matrix: it is square, with zeros all along its "
            "diagonal. If so, set kind to matrix. If it is a map of cells, say which symbol is the "
            "wall (walls='1')",
            ("1", "0"),
        )
    if values is not None and is_wall_bitmask(values):
        return Doubt(
            "these numbers are wall bitmasks, with a bit for each side of a cell, and not a grid "
            "of wall cells. Draw each wall as a cell of its own"
        )
    edges = grid.format == "table" and is_edge_list([row.cells for row in grid.rows])
    if None in roles.values():
        # In a sorted edge list, the first column may have been taken for labels.
        narrow = grid.format == "table" and grid.rows[0].indent == 1 and len(grid.rows[0].cells) < 3
        return Doubt(_unknown(grid, roles) + f". If it is {EDGE_LIST}" * (edges or narrow))
    if edges and values is not None and values.shape[1] == 2:
        return Doubt(f"this may be {EDGE_LIST}. If it is a map, name the wall (walls='1')", ("1",))
    if (masks := _zeros_and_ones(grid, roles, chosen)) and is_inside_out(*masks):
        return Doubt(
            "0 and 1 can be read in two ways. With 1 as the wall, as is usual, the floor is only "
            "scraps or a frame, or does not join start and goal; with 0 as the wall, it is "
            "connected. Say which is the wall (walls='0' or walls='1')",
            ("0", "1"),
        )
    if masks and may_be_inside_out(*masks):
        return Doubt(
            "1 is read as wall, as is usual, but the ones would make a floor too. "
            "If they do, name 0 as the wall (walls='0').",
            ("0", "1"),
            stops=False,
        )
    return None


def _zeros_and_ones(grid: Grid, roles: Roles, chosen: Collection[str]) -> tuple[Mask, Mask] | None:
    """Where they are, if they are the floor and the only wall by custom alone."""
    walls = [symbol for symbol, role in roles.items() if role == "wall"]
    if walls != ["1"] or roles.get("0") != "free" or {"0", "1"} & set(chosen):
        return None
    cells = np.array([list(row.cells) for row in grid.rows], dtype=object)
    return cells == "0", cells == "1"


def _numbers(grid: Grid, symbols: Collection[str]) -> Floats | None:
    """The grid as numbers, if that is all it holds. A drawing may use hexadecimal digits."""
    known: dict[str, float] = {s: float(s) for s in symbols if NUMBER.fullmatch(s)}
    if known and grid.format == "text":
        known |= HEXADECIMAL
    if not known.keys() >= set(symbols):
        return None
    return np.array([[known[cell] for cell in row.cells] for row in grid.rows])


def _unknown(grid: Grid, roles: Roles) -> str:
    """Name the first unknown symbol, and give the whole legend, which may be wrong as well."""
    first, *others = [symbol for symbol, role in roles.items() if role is None]
    row = next(row for row in grid.rows if first in row.cells)
    what = f"unknown symbol {reprlib.repr(first)}" if first else "empty cell"
    also = f" (also unknown: {listed(others)})" if others else ""
    groups = {role: [symbol for symbol in roles if roles[symbol] == role] for role in ROLES}
    legend = "; ".join(f"{role} {listed(group, 64)}" for role, group in groups.items() if group)
    advice = grid.advice(row) * any(map(str.isalpha, first))
    if row.cells[0] == first and len({each.cells[0] for each in grid.rows}) == len(grid.rows):
        advice += ". If the first column holds labels, turn index on" * (grid.format == "table")
    if {cell for each in grid.rows for cell in each.cells[1::2]} == {first}:
        advice += ". If it divides the cells, make it the separator" * (grid.format == "text")
    return (
        f"{grid.place(row, row.cells.index(first))}: {what}{also}; correct it, or give it a role: "
        f"{', '.join(ROLES)}. The rest is read as: {legend or 'nothing'}{advice}"
    )
