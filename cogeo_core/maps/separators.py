"""Splitting lines into cells. Lines that a separator divides are a table; others are a drawing."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection

from .. import limits
from .grid import NUMBER, MapError, Row, as_symbol
from .legend import has_floor, words

PADDING = '\t;, "\xa0'  # what a line holds that has no value
SYMBOL = re.compile(f".?|{NUMBER.pattern}")


def find_separator(lines: Collection[str]) -> str:
    """What divides at least half of the lines into cells; "" for one character a cell."""
    # Commas come late, since the others are used with decimal commas.
    for separator in "\t;, ":
        if 2 * sum(_divides(separator, line) for line in lines) >= len(lines):
            return separator
    return ""


def _divides(separator: str, line: str) -> bool:
    if separator != " ":  # Blanks around a drawing's row only indent or pad it.
        return separator in (line if _is_cell(line) else line.strip())
    cells = line.split(maxsplit=limits.MAX_SIDE)[: limits.MAX_SIDE]
    # Between walls and marks alone, spaces are the floor.
    values = has_floor(cells) or bool(re.search(r"\d|\w\w", line))
    return len(cells) > 1 and values and all(map(_is_cell, set(cells)))


def _is_cell(text: str) -> bool:
    """Whether text is one character, number or word, as opposed to a row of a drawing."""
    symbol = as_symbol(text.strip().strip('"'))
    return bool(SYMBOL.fullmatch(symbol)) or symbol.upper() in words(symbol)


def split(number: int, line: str, separator: str) -> Row:
    """A line's cells, empty ones included."""
    if not separator:
        return Row(number, line.replace("\xa0", " "))
    cells = fields(number, line, separator)
    symbols = {cell: as_symbol(cell) for cell in set(cells)}
    return Row(number, [symbols[cell] for cell in cells])


def fields(number: int, line: str, separator: str, strict: bool = False) -> list[str]:
    """A line's values as they are spelled, without quotes or surrounding blanks."""
    if separator == " ":
        line = " ".join(line.split())
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=strict))
    except csv.Error as error:
        raise MapError(f"line {number}: {error}") from None
    return [cell.strip() for cell in cells]
