"""Explore: one goal's maps, the infodesics to it, and the shape of all goals."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from ...ui.cards import section
from ...ui.controls import select, slider
from ...ui.panels import Page
from ...view import keys
from ..common.sidebar import sidebar
from ..common.world import click_switch
from . import closer, maps, routes, shape, state
from .options import LABELS, panels


def layout() -> Component:
    controls = sidebar(
        slider(keys.GOAL, "Goal", box=True),
        slider(keys.START, "Start", box=True),
        click_switch(),
        sections=(section("Display", select(LABELS, "Labels")),),
    )
    cards = [*maps.cards(), shape.layout(), routes.layout(), state.layout(), closer.layout()]
    return html.Div([controls, html.Div(cards, className="cards explore")], className="workspace")


PAGE = Page("", "Explore", layout, panels, lead="maps")
