"""The Thermodynamics page."""

from dash import html

from ...panels import Page, Panels

PAGE = Page("thermodynamics", "Thermodynamics", html.Div, Panels())
