"""Trade-off: performance against information as β varies, the inverse question, two views."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from ...ui.controls import slider
from ...ui.panels import Page
from ...view import keys
from ..common.sidebar import sidebar
from . import budget, compare, curves
from .options import panels


def layout() -> Component:
    controls = sidebar(slider(keys.GOAL, "Goal", box=True), curves.controls())
    cards = [curves.curves_card(), curves.prior_card(), budget.layout(), compare.layout()]
    return html.Div([controls, html.Div(cards, className="cards trade-off")], className="workspace")


PAGE = Page("trade-off", "Trade-off", layout, panels)
