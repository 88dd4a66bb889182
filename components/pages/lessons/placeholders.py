"""Text whose numbers come from the solver.

`{bits}` is a number of the text's own view, and `{bits start=0 beta=1}` the same number with some
keys changed. `**Two stars**` mark bold text. Nothing else in a text has a meaning.
"""

from __future__ import annotations

import re
import reprlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from cogeo_core import checks

from ...view import View
from .numbers import NUMBERS

Query = Mapping[str, str]
Prose = list[tuple[str, str]]  # each piece's kind (plain, bold or number), and its text

_MARKS = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|\*\*)")


@dataclass(frozen=True)
class Placeholder:
    source: str
    compute: Callable[..., float]
    write: Callable[[float], str]
    arguments: tuple[str, ...]
    view: View

    def value(self) -> float:
        try:
            return float(self.compute(self.view, *self.arguments))
        except ValueError as error:
            raise ValueError(f"{self.source} has no value: {error}") from None


def checked_view(query: Query) -> View:
    """The view of a query, which must have nothing wrong with it."""
    view = View(query)
    _ = view.via, view.goal, view.start
    if view.problems:
        problem = next(iter(view.problems.values()))
        raise ValueError(problem.removesuffix(" The default is shown instead.").rstrip("."))
    return view


def placeholder(source: str, query: Query) -> Placeholder:
    name, *pairs = source[1:-1].split() or [""]
    number = NUMBERS[checks.one_of("a placeholder's name", name, NUMBERS)]
    if not all("=" in pair for pair in pairs):
        raise ValueError(f"{reprlib.repr(source)} must have only key=value after its name")
    changes = dict(pair.split("=", 1) for pair in pairs)
    if missing := [key for key in number.needs if key not in changes]:
        raise ValueError(f"{source} needs {missing[0]}=…")
    arguments = tuple(changes.pop(key) for key in number.needs)
    view = checked_view({**query, **changes})
    return Placeholder(source, number.compute, number.write, arguments, view)


def parse(text: str, query: Query) -> Iterator[tuple[str, str] | Placeholder]:
    """The pieces of a text. This checks them, and solves nothing."""
    bold = False
    for index, piece in enumerate(_MARKS.split(text)):
        kind = "bold" if bold else "plain"
        if index % 2 == 0:
            if "{" in piece or "}" in piece:
                raise ValueError("a brace has no partner; write {{ or }} for a plain one")
            if piece:
                yield kind, piece
        elif piece == "**":
            bold = not bold
        else:
            yield (kind, piece[0]) if piece in ("{{", "}}") else placeholder(piece, query)


def plain(text: str, query: Query) -> str:
    return "".join(piece for _, piece in fill(text, query))


def fill(text: str, query: Query) -> Prose:
    return [
        ("number", piece.write(piece.value())) if isinstance(piece, Placeholder) else piece
        for piece in parse(text, query)
    ]
