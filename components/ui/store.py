"""The view, for ordinary Dash callbacks. The other half is assets/runtime/store.js.

`Input("view", "data")` is the link's query, which `View` takes. A callback changes keys by
sending a dict to `Output("view-changes", "data", allow_duplicate=True)`; None restores a default.
They are two stores so that a slow callback cannot put back keys that have changed meanwhile.
"""

from __future__ import annotations

from dash import ClientsideFunction, Dash, Input, dcc
from dash.development.base_component import Component


def stores() -> list[Component]:
    return [dcc.Store(id="view"), dcc.Store(id="view-changes")]


def connect(app: Dash) -> None:
    """Pass whatever reaches the store of changes on to the view."""
    change_view = ClientsideFunction("cogeo", "changeView")
    app.clientside_callback(  # type: ignore[no-untyped-call]
        change_view, Input("view-changes", "data"), prevent_initial_call=True
    )
