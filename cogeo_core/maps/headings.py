"""Titles, size lines and a table's labels: what stands above or beside the grid.

A line is set aside only if it cannot be a row, and always with a notice. Any other line stays in
the grid, where a fault in it is reported.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from .grid import MapError, Row, usual_width
from .legend import WORDS, has_floor, has_word

MAX_HEADINGS = 20
SIZE_LINE = re.compile(r"[#\s]*([1-9][0-9]{0,11})(?:[\s,;xX×*]+([1-9][0-9]{0,11}))?[\s,;]*")
NUMBERED = re.compile(r"(\D*)([01])")


def count_headings(rows: Sequence[Row], lines: Sequence[str]) -> int:
    """How many of the first rows are not part of the grid."""
    plain = [row for row in rows if not _words(row)] or rows
    drawn = has_floor([cell for row in plain for cell in row.cells])
    width = usual_width([row.trimmed() for row in plain] if drawn else plain)
    for count, row in enumerate(rows[:-1][:MAX_HEADINGS]):
        cells, below = (row.trimmed() if drawn else row).cells, rows[count + 1 :]
        fits = len(cells) == width and not (drawn and _gaps(row) > _gaps(rows[-1]))
        if not (
            (_words(row) and not fits)
            or (isinstance(cells, list) and _is_header(row, below))
            or _is_size(row, lines[row.line - 1], (len(below), width), fits)
        ):
            return count
    return min(len(rows) - 1, MAX_HEADINGS)


def has_index(rows: Sequence[Row], header: Row | None) -> bool:
    """Whether a table's first column holds the labels of its rows."""
    first = [row.cells[0] for row in rows]
    if header and len(set(first)) == len(first):
        # A data frame's header has no label for that column.
        labels = header.filled()
        if len(labels) == usual_width(rows) - 1 and (not header.cells[0] or _counts_up(labels)):
            return True
    return _are_labels(first, [cell for row in rows for cell in row.cells[1:]])


def _words(row: Row) -> list[str]:
    """The parts of a line that are written in words, other than those that name a role."""
    if isinstance(row.cells, str):
        return [row.cells] * has_word(row.cells)
    texts = (cell for cell in set(row.cells) if len(cell) > 1 and cell.upper() not in WORDS)
    return [text for text in texts if any(map(str.isalpha, text))]


def _gaps(row: Row) -> bool:
    cells = row.trimmed()
    return len(cells.filled()) < len(cells.cells) - cells.margin()


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a table's row is one phrase, or a label for each column."""
    labels = row.filled()
    if len(labels) < 2:
        return any(" " in label for label in labels)
    if len(labels) < max(len(other.trimmed().cells) for other in below) - 1:
        return False
    named = len(_words(row)) == len(labels) and not _gaps(row) and not any(map(_has_text, below))
    first = [other.cells[0] for other in below]
    # A frame has an empty corner, and labels that count up or are the same on both sides.
    same = labels == first and len(set(first)) == len(first) > 2
    framed = not row.cells[0] and (same or (_counts_up(labels) and _counts_up(first)))
    body = [cell for other in below for cell in other.cells[1:]]
    return named or framed or _are_labels(labels, body)


def _has_text(row: Row) -> bool:
    return any(len(cell) > 1 and cell.isalpha() for cell in row.cells[1:])


def _are_labels(cells: Sequence[str], others: Sequence[str]) -> bool:
    """A short count, 0 1 2, is a run of cells if the map marks a start or goal with 2 or 3."""
    return _counts_up(cells) and len(cells) > (4 if {"2", "3"} & set(others) else 2)


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells run 0 1 2, 1 2 3, V1 V2 V3, a b c or the like."""
    if match := NUMBERED.fullmatch("".join(cells[:1])):
        return all(cell == f"{match[1]}{n}" for n, cell in enumerate(cells, int(match[2])))
    return all(cell.upper() == chr(n) for n, cell in enumerate(cells[:26], ord("A")))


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
