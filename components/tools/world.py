"""The sidebar's section for editing the world."""

from __future__ import annotations

from dash.development.base_component import Component

from ..cards import section
from ..controls import entry, switch
from ..view import keys


def layout() -> Component:
    return section(
        "World",
        entry(keys.ROWS, "Rows"),
        entry(keys.COLS, "Columns"),
        switch(keys.WRAP, "Join opposite edges"),
        entry(keys.SLIP, "Chance of a slip"),
        entry(keys.BUMP_COST, "Cost of a bump"),
    )
