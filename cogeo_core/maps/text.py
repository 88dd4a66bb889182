"""Maps written as lines of text: a character a cell, separated values, and Moving AI."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from itertools import islice

from .. import limits
from .grid import NUMBER, Grid, MapError, Row, as_symbol, check_size, listed, usual_width
from .headings import MAX_HEADINGS, without_headings
from .legend import MARKS, WALLS, has_floor

# Commas come last, since the other two are used with decimal commas.
SEPARATORS = "\t;,"
PADDING = SEPARATORS + ' "\xa0'
MOVING_AI_FIELD = re.compile(r"(type|height|width)\s+(\S+)")


def read_text(lines: Sequence[str]) -> Grid:
    numbered = ((n, line) for n, line in enumerate(lines, 1) if line.strip(PADDING).strip())
    filled = dict(islice(numbered, limits.MAX_SIDE + MAX_HEADINGS))
    if more := sum(1 for _ in numbered):
        count = len(filled) + more
        raise MapError(f"the map has {count:,} lines; the limit is {limits.MAX_SIDE} rows")
    if grid := _read_moving_ai(filled):
        return grid
    separator = _separator(list(filled.values()))
    rows = [_split(number, line, separator) for number, line in filled.items()]
    rows, notices = without_headings(rows, lines)
    symbols = {cell for row in rows for cell in row.cells}
    rows = _dedented(rows)
    if separator != " " and not has_floor(symbols):
        rows = _with_blank_floor(rows, lines, separator, notices)
    kept = {row.line for row in rows}
    if skipped := [n for n in range(min(kept, default=0), max(kept, default=0)) if n not in kept]:
        notices.append(f"Empty lines inside the grid are skipped: {listed(skipped)}.")
    return Grid("table" if separator else "text", rows, notices=tuple(notices))


def _separator(padded: list[str]) -> str:
    """What separates the cells: one of SEPARATORS, a space, or nothing."""
    lines = [line.strip(PADDING) for line in padded]
    # A row with one symbol among empty cells shows its separator only in its padding.
    sparse = [padded[n] if len(as_symbol(line)) == 1 else line for n, line in enumerate(lines)]

    def common(found: list[bool]) -> bool:
        return any(found) and (found[-1] or 2 * sum(found) > len(found))

    for separator in SEPARATORS:
        # A comma between runs of symbols is a symbol itself, or part of a footnote.
        found = [separator in line and _is_cells(line.split(separator), 0.5) for line in sparse]
        if common(found):
            return separator
    spaced = [len(words) > 1 and _is_cells(words, 0.9) for words in map(str.split, lines)]
    # Walls and marks with nothing but spaces between them are a drawing whose floor is blank.
    words = {w.upper() for line, ok in zip(lines, spaced, strict=True) if ok for w in line.split()}
    return " " if common(spaced) and words - WALLS - MARKS.keys() - {"F"} else ""


def _is_cells(fields: list[str], share: float) -> bool:
    """Whether at least `share` of the fields are single symbols or numbers."""
    cells = [as_symbol(field.strip(PADDING)) for field in fields[: limits.MAX_SIDE]]
    return sum(len(c) <= 1 or bool(NUMBER.fullmatch(c)) for c in cells) >= share * len(cells)


def _fields(number: int, line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise MapError(f"line {number}: {error}") from None


def _split(number: int, line: str, separator: str) -> Row:
    """A line's cells, without the blanks at its end."""
    if not separator:
        return Row(number, line.rstrip().replace("\xa0", " "))
    fields = _fields(number, line, separator)
    while fields and not fields[-1].strip():
        fields.pop()
    if len(fields) > limits.MAX_SIDE + 1:
        raise MapError(f"line {number} has {len(fields):,} cells; the limit is {limits.MAX_SIDE}")
    return Row(number, [as_symbol(field) for field in fields])


def _dedented(rows: list[Row]) -> list[Row]:
    """Drop the blank columns that precede every row."""
    starts = (next((i for i, c in enumerate(row.cells) if c.strip()), 0) for row in rows)
    indent = min(starts, default=0)
    return [Row(row.line, row.cells[indent:], row.indent + indent) for row in rows]


def _with_blank_floor(
    rows: list[Row], lines: Sequence[str], separator: str, notices: list[str]
) -> list[Row]:
    """Where blanks are the floor, give back those that were trimmed from between the marks."""
    blank = "" if separator else " "
    if not any(blank in row.cells for row in rows):
        return rows
    width = max(len(row.cells) for row in rows)
    check_size(len(rows), width)
    by_line = {row.line: row for row in rows}
    for number in range(rows[0].line, rows[-1].line):
        line = lines[number - 1]
        if (line.count(separator) + 1 if separator else len(line)) >= width:
            by_line.setdefault(number, Row(number, []))
    check_size(len(by_line), width)
    short = [number for number, row in sorted(by_line.items()) if len(row.cells) < width]
    notices.append(
        f"Blanks are read as floor, as far as the outermost marks: {len(by_line)}×{width} cells."
        + (f" Lines that end in floor: {listed(short)}." if short else "")
    )
    return [
        row._replace(cells=[*row.cells, *[blank] * (width - len(row.cells))])
        for _, row in sorted(by_line.items())
    ]


def _read_moving_ai(filled: dict[int, str]) -> Grid | None:
    header: dict[str, str] = {}
    for end, line in list(filled.items())[:MAX_HEADINGS]:
        words = line.strip().lower()
        if match := MOVING_AI_FIELD.fullmatch(words):
            header[match[1]] = match[2]
        elif words == "map" and header:
            return _moving_ai_grid(header, {n: text for n, text in filled.items() if n > end})
    if {"type", "height"} <= header.keys() or header.get("type") == "octile":
        raise MapError("the Moving AI header must end with a line that says 'map'")
    return None


def _moving_ai_grid(header: dict[str, str], body: dict[int, str]) -> Grid:
    for key in ("height", "width"):
        if not re.fullmatch("[0-9]{1,30}", header.get(key, "")):
            raise MapError(f"the Moving AI header needs a line '{key} N', with N a whole number")
    height, width = int(header["height"]), int(header["width"])
    check_size(height, width)
    if len(body) != height:
        raise MapError(f"the header says height {height}, but the map has {len(body):,} rows")
    rows = _dedented([_split(number, line, "") for number, line in body.items()])
    if usual_width(rows) != width:
        raise MapError(f"the header says width {width}, but rows have {usual_width(rows):,} cells")
    return Grid("movingai", rows)
