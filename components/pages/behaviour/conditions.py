"""Play's two conditions, with their names and colours."""

from __future__ import annotations

from typing import Literal

from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.colours import ROUTE, SERIES

Condition = Literal["leisure", "clock"]
CONDITIONS: dict[Condition, str] = {"leisure": "At leisure", "clock": "Against the clock"}
# Neither is blue, which is the colour of the policy's arrows between nodes.
COLOURS: dict[Condition, str] = {"leisure": SERIES[2], "clock": ROUTE}


def heading(condition: Condition, more: str = "") -> Component:
    return html.H3(CONDITIONS[condition] + more, style={"--dot": COLOURS[condition]})
