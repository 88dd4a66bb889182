"""Maps written as lines of text: a table of separated values, or a drawing in characters."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, Sequence
from itertools import islice

from .. import limits
from .grid import GRAPHS, Grid, MapError, Row, check_size, dedented, listed
from .headings import (
    MAX_HEADINGS,
    Heading,
    are_labels,
    check_not_adjacency,
    check_stated_size,
    counts_up,
    find_headings,
    first_column,
)
from .layout import Layout
from .legend import has_floor
from .movingai import read_moving_ai
from .separators import PADDING, find_separator, split


def read_text(lines: Sequence[str], layout: Layout) -> Grid:
    filled = _filled(lines)
    if grid := read_moving_ai(filled):
        return grid
    separator = find_separator(filled.values()) if layout.separator is None else layout.separator
    rows = [split(number, line, separator) for number, line in filled.items()]
    headings, notices = _headings(rows, lines) if layout.skip is None else ({}, [])
    above, rows = rows[: len(headings)], rows[len(headings) :]
    if above and not layout.kind:
        check_not_adjacency(above[-1], rows)
    if _has_index(rows, headings, notices) if layout.index is None else layout.index:
        rows = [row.without(1) for row in rows]
    blank_floor = not has_floor(cell for row in rows for cell in row.cells)
    if blank_floor and separator.strip(" "):
        rows = _whole_sheet(rows, lines, separator, headings, notices)
    else:
        rows = dedented(list(map(Row.trimmed, rows)))
    if not separator:
        rows = _drawing(rows, lines, layout.separator is None, blank_floor, notices)
    kept = {row.line for row in rows}
    if skipped := sorted({*range(min(kept), max(kept))} - kept):
        notices.append(f"Empty lines inside the grid are skipped: {listed(skipped)}.")
    grid = Grid("table" if separator else "text", rows, notices=tuple(notices))
    check_stated_size(grid, headings, lines)
    return grid


def _filled(lines: Sequence[str]) -> dict[int, str]:
    """The lines that hold a symbol, by number."""
    numbered = ((n, line) for n, line in enumerate(lines, 1) if line.strip(PADDING).strip())
    filled = dict(islice(numbered, limits.MAX_SIDE + MAX_HEADINGS))
    if more := sum(1 for _ in numbered):
        count = len(filled) + more
        raise MapError(
            f"the map has {count:,} lines; the limit is {limits.MAX_SIDE} rows. {GRAPHS}"
        )
    if not filled:
        raise MapError("the map is empty: it has no symbols")
    return filled


def _headings(rows: list[Row], lines: Sequence[str]) -> tuple[dict[int, Heading], list[str]]:
    headings = find_headings(rows, lines)
    notices = [
        f"Line {n} is read as a heading: {reprlib.repr(lines[n - 1].strip())}. "
        f"If it is a row, set skip to {n - 1}."
        for n in headings
    ]
    line, cells, *_ = rows[len(headings)]
    if counts_up(cells):
        notices.append(f"Line {line} is read as cells. If it holds labels, set skip to {line}.")
    return headings, notices


def _has_index(rows: list[Row], headings: Mapping[int, Heading], notices: list[str]) -> bool:
    column, body = first_column(rows)
    if Heading.BESIDE_INDEX in headings.values() or are_labels(column, body):
        notices.append("The first column is read as row labels. If it is not, turn index off.")
        return True
    if counts_up(column):
        notices.append("The first column is read as cells. If it holds labels, turn index on.")
    return False


def _whole_sheet(
    rows: list[Row],
    lines: Sequence[str],
    separator: str,
    headings: Mapping[int, Heading],
    notices: list[str],
) -> list[Row]:
    """A table whose empty cells are floor. Every line that has a separator is a row."""
    top = max(headings, default=0)
    numbers = [n for n, line in enumerate(lines[top:], top + 1) if separator in line]
    if headings.get(top) is Heading.TITLE and min(numbers, default=len(lines)) < rows[0].line:
        raise MapError(
            f"line {numbers[0]} is either a row of floor or a gap below the title; "
            f"set skip to {top} to keep it, or to {rows[0].line - 1} to leave it out"
        )
    return _with_floor(rows, numbers, "", notices)


def _drawing(
    rows: list[Row],
    lines: Sequence[str],
    may_be_spaced: bool,
    blank_floor: bool,
    notices: list[str],
) -> list[Row]:
    """Rows of characters, less any space between cells, and with any floor that was trimmed."""
    width = max(len(row.cells) for row in rows)
    # Where blanks are floor, a drawing three characters wide is as likely to have a column of it.
    may_be_spaced &= width > (3 if blank_floor else 1)
    if may_be_spaced and not any("".join(row.cells[1::2]).strip() for row in rows):
        rows = [row._replace(cells=row.cells[::2], step=2) for row in rows]
        notices.append(
            "Every second character is read as a space between cells. "
            "If it is floor, set the separator to none."
        )
    numbers = [n for n in range(rows[0].line, rows[-1].line) if len(lines[n - 1]) >= width]
    return _with_floor(rows, numbers, " ", notices) if blank_floor else rows


def _with_floor(rows: list[Row], numbers: list[int], blank: str, notices: list[str]) -> list[Row]:
    """Fill short rows with blanks, and add a blank row for each line in `numbers` that has none."""
    width = max(len(row.cells) for row in rows)
    check_size(max(len(rows), len(numbers)), width)
    by_line = {n: Row(n, [blank] * width) for n in numbers} | {row.line: row for row in rows}
    if not any(blank in row.cells for row in by_line.values()):
        return rows
    notices.append(f"Blanks are read as floor, in a grid of {len(by_line)}×{width} cells.")
    if short := [row.line for row in rows if len(row.cells) < width]:
        notices.append(f"Short lines that end in floor: {listed(short)}.")
    return [
        row._replace(cells=[*row.cells, *[blank] * (width - len(row.cells))])
        for _, row in sorted(by_line.items())
    ]
