"""Titles, size lines and a table's labels: what stands above or beside the grid.

A line is set aside only if it cannot be a row, and always with a notice. One that could be either
stays in the grid, and the notice or error about it says how to leave it out.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from itertools import pairwise
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from .grid import NUMBER, Grid, MapError, Row, usual_width
from .legend import WORDS, has_floor, words

MAX_HEADINGS = 20
SIZE_LINE = re.compile(r"[#\s]*([1-9][0-9]{0,11})(?:[\s,;xX×*]+([1-9][0-9]{0,11}))?[\s,;]*")
# Two characters or more, with a letter among them, other than the name of a role.
NAME = re.compile(rf"(?i)(?!(?:{'|'.join(WORDS)})$)(?=..).*[^\W\d_]")
RUNS = (ascii_lowercase, ascii_uppercase, digits * 3, (digits * 3)[1:])
RULERS = {tuple(run[:length]) for run in RUNS for length in range(2, 27)}


class Heading(Enum):
    TITLE = auto()  # or a size
    LABELS = auto()
    BESIDE_INDEX = auto()  # labels for all columns but the first, as a data frame writes them


def find_headings(rows: Sequence[Row], lines: Sequence[str]) -> dict[int, Heading]:
    """The first rows that are no part of the grid, by their line."""
    found = {}
    for count, row in enumerate(rows[:-1][:MAX_HEADINGS], 1):
        if not (heading := _heading(row, lines[row.line - 1], rows[count:])):
            break
        found[row.line] = heading
    return found


def _heading(row: Row, line: str, below: Sequence[Row]) -> Heading | None:
    column, body = first_column(below)
    if has_floor(body):  # Then blanks at the end of a line are no cells.
        row, below = row.trimmed(), list(map(Row.trimmed, below))
    width = usual_width(below[::-1])
    cells, fits = row.trimmed().cells[row.margin() :], len(row.cells) == width
    named = len(set(filter(NAME.match, cells)) - {*body}) == len(cells) > 1
    indexed = len(cells) == width - 1 and (all(column) if row.margin() else counts_up(column))
    if named or (counts_up(cells) if indexed else are_labels(cells, body)):
        return Heading.BESIDE_INDEX if indexed else Heading.LABELS
    if _is_title(cells, fits) or _is_size(_stated_size(line), (len(below), width), fits):
        return Heading.TITLE
    return None


def first_column(rows: Sequence[Row]) -> tuple[list[str], list[str]]:
    """The cells of the first column, which may be labels, and all the others."""
    return [row.cells[0] for row in rows], [cell for row in rows for cell in row.cells[1:]]


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells rise as 0 1 5 or V1 V2 do, or run a b c, or 8 9 0 1 as on a ruler."""
    tails = [cell.lstrip(ascii_letters + "_ ") for cell in cells]
    numbers = [float(tail.replace(",", ".")) for tail in tails if NUMBER.fullmatch(tail)]
    rises = sum(first < second for first, second in pairwise(numbers))
    return rises == len(cells) - 1 > 0 or tuple(cells[:26]) in RULERS


def are_labels(cells: Sequence[str], body: Collection[str]) -> bool:
    """Whether the cells count up for longer than a map's would, whose 2 and 3 may be its ends."""
    # 0 1 2 3 and 1 2 3 are what programs write, but 0 2 3 is a start beside a goal.
    others = body if tuple(cells) in RULERS else [*body, *cells]
    return len(cells) >= (3 if {"2", "3"}.isdisjoint(others) else 5) and counts_up(cells)


def _is_title(cells: Sequence[str], fits: bool) -> bool:
    """Whether a line has unknown words, and either has the wrong width or is a single phrase."""
    texts = [cells] if isinstance(cells, str) else cells
    phrase = len(texts) == 1 and " " in texts[0]
    return (phrase or not fits) and any(map(words, filter(NAME.match, texts)))


def _is_size(size: list[int], shape: tuple[int, int], fits: bool) -> bool:
    if len(size) == 1:  # The other side may be on the next line.
        return not fits and size[0] in {*shape, shape[0] - 1} - {1}
    return max(size, default=1) > 1 and (not fits or {*size} == {*shape})  # Ones alone are walls.


def _stated_size(line: str) -> list[int]:
    return list(map(int, re.findall("[0-9]+", line))) if SIZE_LINE.fullmatch(line) else []


def check_stated_size(grid: Grid, headings: Mapping[int, Heading], lines: Sequence[str]) -> None:
    """Refuse a size line that the grid contradicts. Sources differ on which side comes first."""
    shape = len(grid.rows), len(grid.rows[0].cells)
    for number, heading in headings.items():
        size = _stated_size(lines[number - 1])
        if heading is Heading.TITLE and Counter(size) - Counter(shape):
            raise MapError(
                f"line {number}, column 1: this line gives the size {'×'.join(map(str, size))}, "
                f"but the grid below it is {shape[0]}×{shape[1]}"
            )


def check_not_adjacency(labels: Row, rows: Sequence[Row]) -> None:
    """Refuse a table whose rows have the names of its columns, unless those are only numbers."""
    names = first_column(rows)[0]
    if names == labels.trimmed().cells[-len(names) :] and not all(map(NUMBER.fullmatch, names)):
        raise MapError(
            f"line {labels.line} gives the columns the names of the rows, as a graph's adjacency "
            "matrix does. If it is one, set kind to matrix; if it is a map of cells, to grid"
        )
