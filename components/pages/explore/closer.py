"""The card that looks closer at a route or a solution, in whichever way the reader chose."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from ...cards import card
from ...controls import when
from ...panels import Updates
from ...view import View
from .legs import legs
from .options import CLOSER, panels
from .solutions import solutions
from .switching import switching
from .walkers import walkers
from .waypoints import waypoints

WAYS = {
    "legs": legs,
    "waypoints": waypoints,
    "walkers": walkers,
    "switching": switching,
    "solutions": solutions,
}


def layout() -> Component:
    title = html.H2("Look closer", id="closer-title")
    box = card("closer", title, html.Div(id="closer"), panel="closer")
    return when(CLOSER, ["none"], box, show=False)


@panels.panel
def closer(view: View) -> Updates:
    way = view[CLOSER]
    updates = WAYS[way](view) if way in WAYS else {"closer": None}
    return updates | {"@reveal": {"card": "closer", "content": way}}
