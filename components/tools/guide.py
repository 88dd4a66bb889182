"""The guide tool."""

from dash import html
from dash.development.base_component import Component


def layout() -> Component:
    return html.Div()
