"""The Geometry page."""

from dash import html

from ...panels import Page, Panels

PAGE = Page("geometry", "Geometry", html.Div, Panels())
