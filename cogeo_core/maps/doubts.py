"""Reasons to stop and ask, where a legend would give a world that the author did not mean."""

from __future__ import annotations

import reprlib
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ..world import Floats
from .grid import NUMBER, Grid, listed
from .legend import ROLES, Roles
from .lookalikes import is_adjacency_matrix, is_edge_list, is_inside_out, is_wall_bitmask

EDGE_LIST = "a graph's edge list: set kind to edges, or add the header source,target"
HEXADECIMAL = {digit: int(digit, 16) for digit in "abcdefABCDEF"}


class Doubt(NamedTuple):
    """What to tell the user, and the symbols of which naming one as the wall would settle it."""

    message: str
    walls: tuple[str, ...] = ()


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
        return Doubt(_unknown(grid, roles) + f". If it is {EDGE_LIST}" * edges)
    if edges and values is not None and values.shape[1] == 2:
        return Doubt(f"this may be {EDGE_LIST}. If it is a map, name the wall (walls='1')", ("1",))
    if (roles.get("0"), roles.get("1")) == ("free", "wall") and not {"0", "1"} & set(chosen):
        cells = np.array([list(row.cells) for row in grid.rows], dtype=object)
        walls = [symbol for symbol, role in roles.items() if role == "wall"]
        if walls == ["1"] and is_inside_out(cells == "0", cells == "1"):
            return Doubt(
                "0 and 1 can be read in two ways. With 1 as the wall, as is usual, the floor is "
                "only scraps or a frame; with 0 as the wall, it is one connected area. Say which "
                "is the wall (walls='0' or walls='1')",
                ("0", "1"),
            )
    return None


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
    return (
        f"{grid.place(row, row.cells.index(first))}: {what}{also}; correct it, or give it a role: "
        f"{', '.join(ROLES)}. The rest is read as: {legend or 'nothing'}{advice}"
    )
