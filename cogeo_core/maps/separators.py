"""Splitting lines into cells. Lines that a separator divides are a table; others are a drawing."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Collection

from .. import limits
from .grid import NUMBER, MapError, Row, as_symbol
from .legend import WORDS, has_floor, has_word

PADDING = '\t;, "\xa0'  # what a line holds that has no value


def find_separator(lines: Collection[str]) -> str:
    """What divides at least half of the lines into cells; "" for one character a cell."""

    def usual(test: Callable[[str], bool]) -> bool:
        return 2 * sum(map(test, lines)) >= len(lines)

    # Commas come last, since the other two are used with decimal commas.
    tests: dict[str, Callable[[str], bool]] = {
        "\t": lambda line: "\t" in line.strip() or ("\t" in line and _is_cell(line)),
        ";": lambda line: ";" in line,
        ",": lambda line: "," in line,
        " ": _is_spaced_values,
    }
    return next((separator for separator, test in tests.items() if usual(test)), "")


def split(number: int, line: str, separator: str) -> Row:
    """A line's cells, empty ones included."""
    if not separator:
        return Row(number, line.replace("\xa0", " "))
    cells = fields(number, line, separator)
    if sum(map(bool, cells)) > limits.MAX_SIDE + 1:
        raise MapError(f"line {number} has {len(cells):,} cells; the limit is {limits.MAX_SIDE}")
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


def _is_cell(text: str) -> bool:
    symbol = as_symbol(text.strip().strip('"'))
    return (
        len(symbol) <= 1
        or symbol.upper() in WORDS
        or bool(NUMBER.fullmatch(symbol))
        or (symbol.isalnum() and has_word(symbol))
    )


def _is_spaced_values(line: str) -> bool:
    """Whether the spaces separate values. Between walls and marks alone, they are the floor."""
    cells = line.split(maxsplit=limits.MAX_SIDE)[: limits.MAX_SIDE]
    values = has_floor(cells) or bool(re.search(r"\d|\w\w", line))
    return len(cells) > 1 and values and all(map(_is_cell, set(cells)))
