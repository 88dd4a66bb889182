"""The Trade-off page."""

from dash import html

from ...panels import Page, Panels

PAGE = Page("trade-off", "Trade-off", html.Div, Panels())
