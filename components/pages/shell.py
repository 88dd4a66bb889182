"""What surrounds every page: the header, the alerts and the place where the page goes."""

from __future__ import annotations

from typing import Any

from dash import html
from dash.development.base_component import Component

from ..ui.controls import Widget, button, link
from ..ui.panels import EVERYWHERE, action, urgent
from ..ui.store import stores
from ..ui.updates import Children, Event, Updates
from ..view import View
from . import PAGES, export
from .common import sharing
from .explore.options import OPENING
from .lessons import bar


@urgent
@action
def page(view: View, path: Any) -> Updates:
    """Lay out the page at `path`, and tell the browser which panels to keep fresh."""
    found = next((page for page in PAGES if page.path == path), None)
    if found is None:
        lost = html.P(["There is no such page. ", link("Go to Explore.", "")], role="alert")
        return [
            Children("page", lost),
            Event("page", {"title": "Not found", "panels": EVERYWHERE.automatic}),
        ]
    names = EVERYWHERE.automatic + found.panels.automatic
    heading = html.H1(found.title, className="unseen")
    return [
        Children("page", html.Div([heading, found.layout()], key=found.path)),
        Event("page", {"title": found.title, "panels": names, "lead": found.lead}),
    ]


def layout() -> Component:
    theme: dict[str, Any] = {"aria-label": "Switch between light and dark"}
    header = [
        link("cogeo", "", OPENING, isHome=True, className="brand"),
        html.Nav([link(page.title, page.path) for page in PAGES]),
        html.Div(
            [
                sharing.layout(),
                export.layout(),
                button("◐", command="theme", title="Light or dark", **theme),
            ],
            className="actions",
        ),
    ]
    return html.Div(
        [
            html.Header(header, className="top"),
            Widget("Alerts"),
            bar.layout(),
            html.Main(id="page"),
            Widget("Status", panel="page"),
            *stores(),
            Widget("Ready"),
        ],
        className="shell",
    )
