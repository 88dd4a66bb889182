"""The Lessons page."""

from dash import html

from ...panels import Page, Panels

PAGE = Page("lessons", "Lessons", html.Div, Panels())
