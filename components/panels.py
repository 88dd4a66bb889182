"""Pages, their panels, and the one callback that answers for all of them.

A panel is a function from a view to updates. The browser (assets/panels.js) keeps one request a
panel in flight, and asks again only when a key that the panel read has changed. An action is a
panel that runs when it is asked for, with a payload. Updates are keyed by:

    "id"        a Figure for that graph, or else that element's children
    "id.prop"   any other property
    "@name"     the detail of a `cogeo:name` event in the browser; `@set` changes the view
"""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from dash import MATCH, ClientsideFunction, Dash, Input, Output, dcc
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate
from pydantic import BaseModel, Field, ValidationError

from cogeo_core.solver import ConvergenceError

from .figures.base import Figure
from .results import Inapplicable
from .view import View
from .work import Busy, Pending, release, watching

Updates = dict[str, Any]
Panel = Callable[[View], Updates]
Action = Callable[[View, Any], Updates]

HANDLERS: dict[str, Action] = {}

logger = logging.getLogger(__name__)


@dataclass
class Panels:
    """The panels and actions that are on screen together."""

    automatic: list[str] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)

    def panel(self, function: Panel) -> Panel:
        """Register `function` as a panel, under its own name."""
        _register(function.__name__, lambda view, _: function(view))
        self.automatic.append(function.__name__)
        return function

    def action(self, function: Action) -> Action:
        """Register `function` as an action, under its own name."""
        _register(function.__name__, function)
        self.actions.append(function.__name__)
        return function

    def stores(self) -> list[Component]:
        names = self.automatic + self.actions
        return [dcc.Store(id=store) for name in names for store in _store_ids(name)]


EVERYWHERE = Panels()  # those that are on every page


@dataclass(frozen=True)
class Page:
    path: str  # after the site's root
    title: str
    layout: Callable[[], Component]
    panels: Panels


def _store_ids(name: Any) -> list[dict[str, Any]]:
    return [{"panel": name, "way": way} for way in ("ask", "reply")]


def _register(name: str, handler: Action) -> None:
    if HANDLERS.setdefault(name, handler) is not handler:
        raise ValueError(f"two panels are named {name}")


class Ask(BaseModel):
    """A request from the browser."""

    name: str
    query: dict[str, str] = Field(default={}, max_length=200)
    payload: Any = None
    serial: int = 0
    tab: str = Field(default="", max_length=40)
    cancel: bool = False


def answer(request: object) -> dict[str, Any]:
    """Run one panel. The reply holds `updates`, `pending`, a `note` or an `error`."""
    try:
        ask = Ask.model_validate(request)
        handler = HANDLERS[ask.name]
    except (ValidationError, KeyError):
        raise PreventUpdate from None
    view, token = View(ask.query), f"{ask.tab}/{ask.name}"
    reply: dict[str, Any] = {"name": ask.name, "serial": ask.serial}
    if ask.cancel:
        release(token)
        return reply
    try:
        with watching(token):
            updates = handler(view, ask.payload)
        reply["updates"] = {
            f"{key}.figure" if isinstance(value, Figure) and key[0] != "@" else key: value
            for key, value in updates.items()
        }
    except Pending as job:
        reply["pending"] = {"label": job.label, "fraction": job.fraction, "queued": job.queued}
    except Busy as error:
        reply |= {"error": str(error), "retry": True}
    except Inapplicable as error:
        reply["note"] = str(error)
    except (ValueError, ConvergenceError) as error:
        reply["error"] = str(error)
    except Exception:
        logger.exception("panel %s failed for %s", ask.name, ask.query)
        reply |= {"error": "cogeo failed here; the server's log has the details.", "retry": True}
    return reply | {"keys": sorted(view.read), "problems": view.problems, "resolved": view.resolved}


def connect(app: Dash) -> None:
    ask, reply = _store_ids(MATCH)
    app.callback(Output(reply, "data"), Input(ask, "data"), prevent_initial_call=True)(answer)
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("cogeo", "receive"),
        Output(ask, "clear_data"),
        Input(reply, "data"),
        prevent_initial_call=True,
    )
