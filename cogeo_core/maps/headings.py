"""Telling a title, a size line or a table's labels from the first rows of the grid.

A line is set aside only on positive evidence, and always with a notice. A first row that is
merely ragged or has a stray symbol stays in the grid, where it is reported.
"""

from __future__ import annotations

import re
import reprlib
from collections import Counter
from collections.abc import Sequence

from .grid import MapError, Row, usual_width
from .legend import MARKS, USUAL

MAX_HEADINGS = 20
SIZE_LINE = re.compile(r"[#\s]*([0-9]{1,12})(?:[\s,;xX×*]+([0-9]{1,12}))?[\s,;]*")


def without_headings(rows: list[Row], lines: Sequence[str]) -> tuple[list[Row], list[str]]:
    """The rows of the grid itself, and a notice for each line above it."""
    count = 0
    sizes: dict[int, list[int]] = {}
    while count < min(MAX_HEADINGS, len(rows) - 1):
        row, below = rows[count], rows[count + 1 :]
        if size := _stated_size(row, lines[row.line - 1], below):
            sizes[row.line] = size
        elif not (_is_title(row, below) or _is_numbering(row)):
            break
        count += 1
    headings, rows = rows[:count], rows[count:]
    notices = [
        f"Line {row.line} is read as a heading: {reprlib.repr(lines[row.line - 1].strip())}."
        for row in headings
    ]
    if headings and _counts_up([row.cells[0] for row in rows if row.cells]):
        rows = [Row(row.line, row.cells[1:], row.indent + 1) for row in rows]
        notices.append("The first column is read as row numbers.")
    height, width = len(rows), usual_width(rows)
    for line, size in sizes.items():
        # Sources differ on whether height or width comes first.
        if sorted(size) != sorted([height, width]) and size not in ([height], [width]):
            raise MapError(
                f"line {line}, column 1: this line gives the size {'×'.join(map(str, size))}, "
                f"but the grid below it is {height}×{width}"
            )
    return rows, notices


def _stated_size(row: Row, text: str, below: list[Row]) -> list[int]:
    match = SIZE_LINE.fullmatch(text)
    numbers = [number for number in match.groups() if number] if match else []
    if not numbers or any(number[0] == "0" for number in numbers) or set(numbers) == {"1"}:
        return []
    size, shape = [int(number) for number in numbers], [len(below), usual_width(below)]
    if sorted(size) == sorted(shape):
        return size
    # A lone number may be the height, with the width on the next line.
    if len(row.cells) == shape[1] or (len(size) == 1 and size[0] not in (*shape, shape[0] - 1)):
        return []
    return size


def _is_title(row: Row, below: list[Row]) -> bool:
    """Whether a line is mostly made of letters that the grid does not use."""
    width = len(below[-1].cells)
    cells = [cell.upper() for cell in row.cells if cell.strip()]
    # The lower half is grid, even where several headings are as wide as it is.
    body = [other for other in below if len(other.cells) == width]
    used = Counter(cell.upper() for other in body[len(body) // 2 :] for cell in other.cells)
    foreign = [cell for cell in cells if cell not in used and cell not in MARKS]
    letters = {letter for cell in foreign for letter in cell if letter.isalpha()}
    if any(len(cell) > 1 for cell in foreign):
        # In a table, a word beside cells of the grid's own kind is a faulty cell.
        sparse = 2 * len(cells) <= width and not MARKS.keys() & cells
        return bool(letters) and (len(foreign) == len(cells) or sparse)
    if " " not in row.cells and cells.count(max(used, key=used.__getitem__, default="")) > 1:
        return False  # It repeats the grid's commonest symbol, as a row would.
    if len(row.cells) == width:
        # As wide as the grid, it must also be varied, and have none of the grid's punctuation.
        drawn = any(cell in used and not cell.isalnum() for cell in cells)
        return not drawn and len(letters) >= max(2, len(cells) // 3) and not letters <= USUAL.keys()
    if re.fullmatch("[A-Z][a-z]{2,}", "".join(row.cells)) and len(foreign) > 1:
        return True
    strange = any(letter not in USUAL for letter in letters)
    return len(letters) >= 2 and (3 if strange else 2) * len(foreign) >= len(cells)


def _is_numbering(row: Row) -> bool:
    """Whether a row holds the column numbers that a data frame is saved with."""
    labels = row.cells[1:] if row.cells[:1] == [""] else row.cells
    return isinstance(row.cells, list) and _counts_up(labels)


def _counts_up(cells: Sequence[str]) -> bool:
    counts = ([str(first + index) for index in range(len(cells))] for first in (0, 1))
    return len(cells) > 2 and list(cells) in counts
