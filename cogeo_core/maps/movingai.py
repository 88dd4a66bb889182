"""The Moving AI benchmark format: a header of type, height and width, then a drawing."""

from __future__ import annotations

import re

from .grid import Grid, MapError, Row, check_size, dedented, usual_width
from .headings import MAX_HEADINGS

FIELD = re.compile(r"(type|height|width)\s+(\S+)")
# The benchmarks' optimal lengths assume eight moves, none of which passes beside a wall.
OCTILE = {"neighbourhood": "moore", "cut_corners": False}


def read_moving_ai(filled: dict[int, str]) -> Grid | None:
    """The map in these numbered lines; None if they have no such header."""
    header: dict[str, str] = {}
    for end, line in list(filled.items())[:MAX_HEADINGS]:
        words = line.strip().lower()
        if match := FIELD.fullmatch(words):
            header[match[1]] = match[2]
        elif words == "map" and header:
            return _grid(header, {n: text for n, text in filled.items() if n > end})
    if {"type", "height"} <= header.keys() or header.get("type") == "octile":
        raise MapError("the Moving AI header must end with a line that says 'map'")
    return None


def _grid(header: dict[str, str], body: dict[int, str]) -> Grid:
    for key in ("height", "width"):
        if not re.fullmatch("[0-9]{1,30}", header.get(key, "")):
            raise MapError(f"the Moving AI header needs a line '{key} N', with N a whole number")
    height, width = int(header["height"]), int(header["width"])
    check_size(height, width)
    if len(body) != height:
        raise MapError(f"the header says height {height}, but the map has {len(body):,} rows")
    rows = dedented([Row(number, line.rstrip()) for number, line in body.items()])
    if usual_width(rows) != width:
        raise MapError(f"the header says width {width}, but rows have {usual_width(rows):,} cells")
    return Grid(
        "movingai", rows, settings=OCTILE if header.get("type", "octile") == "octile" else {}
    )
