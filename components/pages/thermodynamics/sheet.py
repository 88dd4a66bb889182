"""A table that the reader edits (assets/pages/input-table.js), kept in one key of the link.

The key holds a preset's name, or else rows split by ";" and cells by ",". Inside a cell,
those two and "%" are percent-encoded. The link keeps whatever was typed, even a bad entry.
"""

from __future__ import annotations

import math
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from dash import html
from dash.development.base_component import Component

from cogeo_core import checks

from ...ui.cards import card
from ...ui.controls import Widget
from ...ui.updates import Children, Prop, Updates
from ...view import Setting, View
from ...view.settings import MAX_TEXT

LONGEST_LABEL = 24
LARGEST = 1e6
NO_FAULT: Updates = [Children("lab-fault", None), Prop("lab-sheet", "faults", [])]


class EntryError(ValueError):
    """Something in a sheet cannot be used. `cells` are the rows and columns to mark."""

    def __init__(self, reason: object, cells: Sequence[tuple[int, str]] = ()) -> None:
        super().__init__(f"In the table, {reason}.")
        self.updates: Updates = [
            Children("lab-fault", html.P(str(self), role="alert")),
            Prop("lab-sheet", "faults", cells),
        ]


@dataclass(frozen=True)
class Row:
    index: int
    cells: Mapping[str, str]

    @property
    def label(self) -> str:
        return self.cells["name"][:LONGEST_LABEL] or f"Row {self.index + 1}"

    def number(
        self, column: str, low: float = -LARGEST, high: float = LARGEST, blank: float | None = None
    ) -> float:
        text = self.cells[column]
        if not text and blank is not None:
            return blank
        try:
            value = float(text.replace("−", "-").replace("∞", "inf"))
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise self.fault(column, f"a number from {low:,.0f} to {high:,.0f}")
        return value

    def fault(self, column: str, allowed: str) -> EntryError:
        name, given = f"the {column} of “{self.label}”", reprlib.repr(self.cells[column])
        return EntryError(f"{name} must be {allowed}, not {given}", [(self.index, column)])


def presets_key(key: str, titles: Mapping[str, str]) -> Setting[str]:
    allowed = f"one of {', '.join(titles)}, or a table of at most {MAX_TEXT:,} characters"
    return Setting(key, next(iter(titles)), allowed, str, options=titles)


@dataclass(frozen=True)
class Sheet:
    setting: Setting[str]
    presets: Mapping[str, str]
    columns: Mapping[str, str]  # each name, and what its empty cells show
    noun: str
    most: int
    deepest: int = 0  # if above 0, the rows are a tree and the first column is their depth

    def card(self, title: str, hint: str) -> Component:
        table = Widget(
            "Sheet",
            id="lab-sheet",
            setting=self.setting.key,
            presets=dict(self.presets),
            columns=list(self.columns.items()),
            noun=self.noun,
            most=self.most,
            deepest=self.deepest,
            longest=LONGEST_LABEL,
        )
        note = html.P(f"{hint} At most {self.most} {self.noun}s.", className="reading")
        return card("lab-sheet", title, html.Div(id="lab-fault"), table, note)

    def rows(self, view: View) -> list[Row]:
        text = view[self.setting]
        lines = self.presets.get(text, text).split(";")
        if len(lines) > self.most:
            size = checks.refuse(f"the number of {self.noun}s", len(lines), f"at most {self.most}")
            raise EntryError(size)
        rows = []
        for index, line in enumerate(lines):
            cells = [unquote(cell).strip() for cell in line.split(",")]
            if len(cells) > len(self.columns):
                allowed = "the cells " + ", ".join(self.columns)
                raise EntryError(checks.refuse(f"row {index + 1}", line, allowed))
            cells += [""] * (len(self.columns) - len(cells))
            rows.append(Row(index, dict(zip(self.columns, cells, strict=True))))
        return rows

    def weights(self, rows: Sequence[Row], column: str, blank: float | None = None) -> list[float]:
        """The weights of one choice, which need not sum to 1."""
        weights = [row.number(column, 0, blank=blank) for row in rows]
        if not any(weights):
            names = ", ".join(f"“{row.label}”" for row in rows)
            reason = f"the {column} is 0 for all of {names}; at least one must be above 0"
            raise EntryError(reason, [(row.index, column) for row in rows])
        return weights
