"""Behaviour: measure β from paths, the visitor's own or those in files.

Paths are data about people, so they are in no key of the link. The browser holds them
(assets/behaviour/), and sends them with each action.
"""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from ...ui.controls import segments, when
from ...ui.panels import Page
from ..common.sidebar import world_sidebar
from . import data, fits, geometry, outcome, play
from .options import SOURCE, panels


def layout() -> Component:
    ways = [
        when(SOURCE, ["play"], play.layout([*outcome.cards(), geometry.layout()])),
        when(SOURCE, ["data"], data.layout(fits.cards())),
    ]
    main = html.Div([segments(SOURCE, "Paths"), *ways], className="behaviour")
    return html.Div([world_sidebar(), main], className="workspace behaviour-page")


PAGE = Page("behaviour", "Behaviour", layout, panels, lead="board")
