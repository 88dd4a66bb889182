"""From a table's way of naming states to the world's state numbers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..world import GridWorld, Integers, World
from .tables import numbers, text

EMPTY, UNKNOWN = -1, -2  # in place of a state or action number
_PAIR = r"^[(\[] ?([0-9]+),? ?\b([0-9]+) ?[)\]]$"  # a cell as (row, col)


@dataclass(frozen=True)
class Numbering:
    """Where a table's numbers start, and how its axes lie on a grid."""

    first: int = 0
    swap_axes: bool = False
    y_up: bool = False

    def changes(self, other: Numbering) -> list[str]:
        """How `other` differs, in words and as keywords of `read_paths`."""
        words = {
            "first": f"the numbers start from {other.first}",
            "swap_axes": f"rows and columns are {'not ' * (not other.swap_axes)}swapped",
            "y_up": f"rows count {'upwards' if other.y_up else 'downwards'}",
        }
        new = {key: value for key, value in vars(other).items() if value != getattr(self, key)}
        return [f"{words[key]} ({key}={value})" for key, value in new.items()]


def state_numbers(world: World, rows: pd.DataFrame, name: str, numbering: Numbering) -> Integers:
    """The states in the column `name`, or else in its pair of columns for rows and columns."""
    prefix = "" if name == "state" else f"{name}_"
    if name not in rows or (not rows[name].notna().any() and f"{prefix}row" in rows):
        if not isinstance(world, GridWorld):
            raise ValueError(
                f"rows and columns need a grid; give this world's {name} in one column"
            )
        cells = rows[[f"{prefix}row", f"{prefix}col"]]
        row, col = (numbers(cells[key]) - numbering.first for key in cells)
        found = _cells(world, *((col, row) if numbering.swap_axes else (row, col)), numbering)
        return np.where(cells.isna().all(axis=1), EMPTY, found)
    # Only what is written like the states is turned with them.
    turned = numbering if "state" in rows else Numbering(numbering.first)
    codes, distinct = pd.factorize(rows[name])
    found = numbers(distinct) - numbering.first
    if isinstance(world, GridWorld):
        with np.errstate(invalid="ignore"):
            row, col = np.divmod(found, world.rows if turned.swap_axes else world.cols)
        found = _cells(world, *((col, row) if turned.swap_axes else (row, col)), turned)
        pairs = pd.Series(distinct).astype(str).str.extract(_PAIR).astype(float).to_numpy()
        row, col = (pairs - numbering.first).T[:: -1 if numbering.swap_axes else 1]
        found = np.where(np.isnan(row), found, _cells(world, row, col, numbering))
    found = _by_name(distinct, world.names or (), _indices(found, world.size))
    found[(found >= 0) & ~world.free[found.clip(0)]] = UNKNOWN
    return np.append(found, EMPTY)[codes]


def action_numbers(world: World, cells: pd.Series[Any], numbering: Numbering) -> Integers:
    """The actions in a column, which gives each by name or by number."""
    codes, distinct = pd.factorize(cells)
    found = _indices(numbers(distinct) - numbering.first, len(world.actions))
    return np.append(_by_name(distinct, world.actions, found), EMPTY)[codes]


def by_name(values: Any, names: tuple[str, ...]) -> Integers:
    """Each value's place in `names`. Letter case counts only where it tells two names apart."""
    # A sheet turns a name such as 007 into a number, and an export guards -1 with an apostrophe.
    index: dict[str | float, int] = {x: n for n, x in enumerate(numbers(names).tolist())}
    index |= {f"'{name}": n for n, name in enumerate(names)}
    index |= {name.casefold(): n for n, name in enumerate(names)}
    index |= {name: n for n, name in enumerate(names)}
    words = [text(value).strip() for value in values]
    spellings = zip(words, map(str.casefold, words), numbers(words).tolist(), strict=True)
    found = [next((index[key] for key in keys if key in index), UNKNOWN) for keys in spellings]
    return np.array(found, dtype=np.intp)


def _by_name(values: Any, names: tuple[str, ...], otherwise: Integers) -> Integers:
    """A column is read as names if any of its cells is one, so that 3 never means two things."""
    if names == tuple(map(str, range(len(names)))):
        return otherwise
    found = by_name(values, names)
    return found if (found >= 0).any() else otherwise


def _indices(values: Any, count: int) -> Integers:
    valid = (values >= 0) & (values < count) & (values == np.floor(values))
    return np.where(valid, values, UNKNOWN).astype(np.intp)


def _cells(world: GridWorld, row: Any, col: Any, numbering: Numbering) -> Integers:
    row = _indices(world.rows - 1 - row if numbering.y_up else row, world.rows)
    col = _indices(col, world.cols)
    state = np.where((row >= 0) & (col >= 0), row * world.cols + col, UNKNOWN)
    return np.where((state >= 0) & world.free[state.clip(0)], state, UNKNOWN)
