"""Drawings whose walls lie between the cells. They become a grid's barriers.

+--+--+      o---o---o       _ _
|S    |      | S     |      |_  |
+--+  +      o---o   o      |_ _|
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from .grid import Grid, MapError, Row, check_size

POSTS = re.compile(r"([+o*.])(?:(?:-+| +)\1)+")
UNDERSCORES = re.compile(r"[|_ .SGEsge]+")
ADVICE = "To read each character as a cell, set the separator to none"


def is_thin_wall_drawing(lines: Sequence[str]) -> bool:
    """Whether walls are drawn between cells, as in +--+--+ or |_|_| ."""
    text = "".join(lines)
    posts = any("-" in line and POSTS.fullmatch(line.strip()) for line in lines)
    return "|" in text and (posts or ("_" in text and bool(UNDERSCORES.fullmatch(text))))


def read_thin_walls(lines: Sequence[str]) -> Grid:
    filled = {n: line.rstrip() for n, line in enumerate(lines, 1) if line.strip()}
    posts = [n for n, line in filled.items() if POSTS.fullmatch(line.strip())]
    first, last = (posts[0], posts[-1]) if posts else (min(filled), max(filled))
    outside = [n for n in filled if not first <= n <= last]
    for number in outside:
        if "|" in filled[number]:
            raise MapError(f"line {number}: this row of a thin-wall drawing lacks a line of posts")
    drawn = {n: line for n, line in filled.items() if n not in outside}
    rows, sides, floors = (_between_posts if posts else _underscored)(drawn)
    cols = len(rows[0].cells)
    pairs = [(r * cols + c, r * cols + c + 1) for r, c in sides if c + 1 < cols]
    pairs += [(r * cols + c, (r + 1) * cols + c) for r, c in floors if r + 1 < len(rows)]
    barriers = [*pairs, *((end, start) for start, end in pairs)]
    notices = tuple(f"Line {number} is not part of the drawing." for number in outside)
    return Grid("thin-walls", rows, notices=notices, settings={"barriers": barriers})


# The cells, and the (row, col) of those with a wall on their right and of those with one below.
Plan = tuple[list[Row], list[tuple[int, int]], list[tuple[int, int]]]


def _between_posts(drawn: Mapping[int, str]) -> Plan:
    lines = list(drawn.items())
    top = lines[0][1]
    columns = [match.start() for match in re.finditer(re.escape(top.strip()[0]), top)]
    spans = list(pairwise(columns))
    check_size(len(lines) // 2, len(spans))
    rows, sides, floors = [], [], []
    for row, ((number, line), below) in enumerate(zip(lines[1::2], lines[2::2], strict=False)):
        line, under = (text.ljust(len(top)) for text in (line, below[1]))
        _require(number, line, columns, "| ", len(top))
        _require(below[0], under, columns, top.strip()[0], len(top))
        cells = [line[left + 1 : right].strip() or " " for left, right in spans]
        rows.append(Row(number, cells, columns[0] + 1, columns[1] - columns[0]))
        sides += [(row, col) for col, (_, right) in enumerate(spans) if line[right] == "|"]
        for col, (left, right) in enumerate(spans):
            _require(
                below[0],
                under,
                range(left + 1, right),
                "-" if "-" in under[left:right] else " ",
                len(top),
            )
            floors += [(row, col)] * (under[left + 1] == "-")
    if len(lines) % 2 == 0 or not rows:
        raise MapError(f"in a thin-wall drawing, lines of posts and of cells alternate. {ADVICE}")
    return rows, sides, floors


def _underscored(drawn: Mapping[int, str]) -> Plan:
    _, *lines = drawn.items()
    indent = min(line.index("|") for line in drawn.values() if "|" in line)
    width = max(map(len, drawn.values()))
    spans = range(indent + 1, width, 2)
    check_size(len(lines), len(spans))
    if "|" in next(iter(drawn.values())) or not spans:
        raise MapError(f"a thin-wall drawing must begin with its top wall. {ADVICE}")
    rows, sides, floors = [], [], []
    for row, (number, line) in enumerate(lines):
        line = line.ljust(width + 1)
        _require(number, line, range(indent, width, 2), "|_ .", width + 1)
        rows.append(Row(number, [line[at].replace("_", " ") for at in spans], indent + 1, 2))
        sides += [(row, col) for col, at in enumerate(spans) if line[at + 1] == "|"]
        floors += [(row, col) for col, at in enumerate(spans) if line[at] == "_"]
    return rows, sides, floors


def _require(number: int, line: str, columns: Sequence[int], allowed: str, width: int) -> None:
    faults = [at for at in columns if line[at] not in allowed] + [width] * (len(line) > width)
    for at in faults[:1]:
        raise MapError(
            f"line {number}, column {at + 1}: {line[at]!r} is out of place in a thin-wall drawing. "
            + ADVICE
        )
