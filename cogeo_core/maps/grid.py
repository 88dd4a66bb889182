"""What every reader produces: a rectangle of symbols that knows where each one came from."""

from __future__ import annotations

import re
import reprlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .. import limits

NUMBER = re.compile(r"[+-]?[0-9]{1,30}([.,][0-9]{0,30})?([eE][+-]?[0-9]{1,3})?")
GRAPHS = "If it is a graph, set kind to edges or matrix"


class MapError(ValueError):
    """A map that cannot be read. The message names the cause, and the place if there is one."""


class Row(NamedTuple):
    """One row of symbols, its line in the file, and how many columns of the file precede it.

    `cells` is a string for a drawing, and a list for a table. A cell spans `step` columns.
    """

    line: int
    cells: Sequence[str]
    indent: int = 0
    step: int = 1

    def margin(self) -> int:
        """The number of blank cells before the first symbol."""
        return next((index for index, cell in enumerate(self.cells) if cell.strip()), 0)

    def trimmed(self) -> Row:
        """The row without the blank cells at its end."""
        blanks = self._replace(cells=self.cells[::-1]).margin()
        return self._replace(cells=self.cells[: len(self.cells) - blanks])

    def without(self, count: int) -> Row:
        """The row without its first `count` cells."""
        return self._replace(cells=self.cells[count:], indent=self.indent + count)


@dataclass(frozen=True)
class Grid:
    """A checked rectangle of symbols. `unit` is what the file's format calls a row."""

    format: str
    rows: Sequence[Row]
    unit: str = "line"
    notices: tuple[str, ...] = ()
    name: str | None = None
    names: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    start: int | None = None
    goal: int | None = None

    def __post_init__(self) -> None:
        width = usual_width(self.rows)
        if not width:
            raise MapError("the map is empty: it has no rows of cells")
        check_size(len(self.rows), width)
        for row in self.rows:
            if len(row.cells) != width:
                raise MapError(
                    f"{self.place(row, min(width, len(row.cells)))}: ragged row of "
                    f"{len(row.cells):,} cells, where the others have {width}{self.advice(row)}"
                )

    def place(self, row: Row, index: int) -> str:
        return f"{self.unit} {row.line}, column {row.indent + index * row.step + 1}"

    def advice(self, row: Row) -> str:
        """What to add to a fault in the first line, which may be no row at all."""
        first = self.unit == "line" and row is self.rows[0]
        return f". If line {row.line} is a heading, set skip to {row.line}" * first


def dedented(rows: Sequence[Row]) -> list[Row]:
    """The rows without the blank columns that precede them all."""
    margin = min((row.margin() for row in rows), default=0)
    return [row.without(margin) for row in rows]


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest length of a row; of equally common ones, the first."""
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > limits.MAX_SIDE:
        side = limits.MAX_SIDE
        raise MapError(f"the map is {rows:,}×{cols:,} cells; the limit is {side}×{side}")


def as_symbol(value: object) -> str:
    """Spell a cell's value one way, so that 1, "1.0", "1e0" and True are all "1"."""
    text = str(value).strip()
    if NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')) + 0.0:.15g}"
    return {"true": "1", "false": "0"}.get(text.lower(), text)


def listed(items: Collection[object], most: int = 12) -> str:
    """Quote the first few of `items` for a message."""
    shown = ", ".join(reprlib.repr(item) for item in list(items)[:most])
    return shown + (f" and {len(items) - most:,} more" if len(items) > most else "")
