"""Finding a table's header by the names of its columns, below any title."""

from __future__ import annotations

import csv
from collections.abc import Iterator, Sequence
from typing import NamedTuple

SEPARATORS = ",;\t| "
HEADER_LINES = 100  # how far down the header may be


class Header(NamedTuple):
    above: int  # lines
    line: str
    separator: str

    @property
    def headings(self) -> list[str]:
        cells = csv.reader([self.line[:10_000]], delimiter=self.separator, skipinitialspace=True)
        return next(cells, [])


def possible_headers(lines: Sequence[str], separators: str = SEPARATORS) -> Iterator[Header]:
    """Each of the first lines with each separator. Spaces come last, since titles have them too."""
    for separator in separators:
        for above, line in enumerate(lines[:HEADER_LINES]):
            yield Header(above, line, separator)
