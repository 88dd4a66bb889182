"""Titles, size lines and a table's labels: what stands above or beside the grid.

A line is set aside only if it cannot be a row, and always with a notice. Any other line stays in
the grid, where a fault in it is reported.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile
from string import ascii_lowercase, ascii_uppercase

from .grid import MapError, Row, usual_width
from .legend import WORDS, has_floor, has_word

MAX_HEADINGS = 20
SIZE_LINE = re.compile(r"[#\s]*([1-9][0-9]{0,11})(?:[\s,;xX×*]+([1-9][0-9]{0,11}))?[\s,;]*")
TEXT = re.compile(r"(?=..).*[^\W\d_]")  # two characters or more, with a letter among them


def count_headings(rows: Sequence[Row], lines: Sequence[str]) -> int:
    """How many of the first rows are not part of the grid."""
    plain = [row for row in rows if not _words(row)] or rows
    # Where the floor has a symbol, blanks at the end of a line are no cells.
    if has_floor(cell for row in plain for cell in row.cells):
        rows, plain = ([row.trimmed() for row in each] for each in (rows, plain))
    width = usual_width(plain)

    def is_heading(count: int) -> bool:
        row, below = rows[count], rows[count + 1 :]
        fits = len(row.cells) == width
        size = _is_size(row, lines[row.line - 1], (len(below), width), fits)
        return size or _is_title(row, fits) or _is_header(row, below)

    return len(list(takewhile(is_heading, range(min(len(rows) - 1, MAX_HEADINGS)))))


def has_index(rows: Sequence[Row], header: Row | None) -> bool:
    """Whether the first column holds the rows' labels: it has no label itself, or it counts up."""
    if header and _is_header(header, rows) and len(header.filled()) == usual_width(rows) - 1:
        return True
    others = {cell for row in rows for cell in row.cells[1:]}
    return _counts_up([row.cells[0] for row in rows], _fewest_labels(others))


def possible_labels(rows: Sequence[Row], header: bool, index: bool) -> list[str]:
    """Notices for a first row or column that counts up, but is too short to be taken for labels."""
    notices = []
    if header and _counts_up(rows[0].cells, 2):
        line = rows[0].line
        notices.append(f"Line {line} is read as cells. If it holds labels, set skip to {line}.")
    if index and _counts_up([row.cells[0] for row in rows], 2):
        notices.append("The first column is read as cells. If it holds labels, turn index on.")
    return notices


def _words(row: Row) -> set[str]:
    """A table's cells of text, other than the names of roles; or a drawing's line, if in words."""
    if isinstance(row.cells, str):
        return set(filter(has_word, [row.cells.strip()]))
    return {cell for cell in set(row.cells) if TEXT.match(cell) and cell.upper() not in WORDS}


def _is_title(row: Row, fits: bool) -> bool:
    """Whether a line has words, and either has the wrong width or is a single phrase."""
    alone = isinstance(row.cells, str) or len(row.filled()) == 1
    return any(not fits or (alone and " " in words) for words in _words(row))


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row labels the columns: it counts up, or each cell is a word of its own."""
    body = {cell for other in below for cell in other.cells[1:]}
    labels = row.filled()
    # An empty corner is what a data frame puts above its index.
    fewest = 2 if labels == row.cells[1:] else _fewest_labels(body)
    named = len(_words(row) - body) == len(labels) >= max(2, len(row.cells) - 1)
    return named or _counts_up(labels, fewest)


def _fewest_labels(body: set[str]) -> int:
    """A short count, 0 1 2, may well be cells in a map that marks its ends with 2 and 3."""
    return 5 if body & {"2", "3"} else 3


def _counts_up(cells: Sequence[str], fewest: int) -> bool:
    """Whether the cells run 0 1 2, 1 2 3, V1 V2 V3, a b c or the like."""
    prefix = "".join(cells[:1]).rstrip("01")
    counts = [[f"{prefix}{n + first}" for n in range(len(cells))] for first in (0, 1)]
    rulers = [[count[-1] for count in each] for each in counts]  # 8 9 0 1, beside a drawing
    letters = [list(alphabet[: len(cells)]) for alphabet in (ascii_lowercase, ascii_uppercase)]
    return len(cells) >= fewest and any(
        list(cells[:26]) == run[:26] for run in counts + rulers + letters
    )


def _is_size(row: Row, line: str, shape: tuple[int, int], fits: bool) -> bool:
    """Whether a line gives the grid's size. Sources differ on which side comes first."""
    match = SIZE_LINE.fullmatch(line)
    size = [int(number) for number in match.groups() if number] if match else []
    if max(size, default=1) == 1:
        return False
    if len(size) == 1:  # The other side may be on the next line.
        return not fits and size[0] in (*shape, shape[0] - 1)
    if not fits and sorted(size) != sorted(shape):
        raise MapError(
            f"line {row.line}, column 1: this line gives the size {size[0]}×{size[1]}, "
            f"but the grid below it is {shape[0]}×{shape[1]}"
        )
    return sorted(size) == sorted(shape)
