"""Pages, their panels, and the one route that answers for all of them.

A panel is a function from a view to updates. The browser (assets/panels.js) keeps one request a
panel in flight, and asks again only when a key that the panel read has changed. An action is a
panel that runs when it is asked for, with a payload. Updates are keyed by:

    "id"        a Figure for that graph, or else that element's children
    "id.prop"   any other property
    "@name"     the detail of a `cogeo:name` event in the browser; `@set` changes the view
    "file"      bytes, which are sent alone and as they are

The route stands in for Dash callbacks, whose queue in the browser takes longer than a solve, and
which do not tell the page when a request has failed.
"""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import flask
from dash.development.base_component import Component
from plotly.io.json import to_json_plotly
from pydantic import BaseModel, Field, ValidationError

from cogeo_core.solver import ConvergenceError

from ..compute import Inapplicable
from ..compute.jobs import Busy, Pending, release, watching
from ..figures.base import Figure
from ..view import View

Updates = dict[str, Any]
Panel = Callable[[View], Updates]
Action = Callable[[View, Any], Updates]

HANDLERS: dict[str, Action] = {}

logger = logging.getLogger(__name__)


@dataclass
class Panels:
    """The panels that are on screen together."""

    automatic: list[str] = field(default_factory=list)

    def panel(self, function: Panel) -> Panel:
        """Register `function` as a panel, under its own name."""
        _register(function.__name__, lambda view, _: function(view))
        self.automatic.append(function.__name__)
        return function


EVERYWHERE = Panels()  # those that are on every page


@dataclass(frozen=True)
class Page:
    path: str  # after the site's root
    title: str
    layout: Callable[[], Component]
    panels: Panels
    lead: str = ""  # a panel that is asked ahead of the others


def action(function: Action) -> Action:
    """Register `function` as an action, under its own name. Any page may ask for it."""
    _register(function.__name__, function)
    return function


def _register(name: str, handler: Action) -> None:
    if HANDLERS.setdefault(name, handler) is not handler:
        raise ValueError(f"two panels are named {name}")


class Ask(BaseModel):
    """A request from the browser."""

    name: str
    query: dict[str, str] = Field(default={}, max_length=200)
    payload: Any = None
    tab: str = Field(default="", max_length=40)
    cancel: bool = False


def answer(request: object) -> dict[str, Any]:
    """Run one panel. The reply holds `updates`, `pending`, a `note` or an `error`."""
    try:
        ask = Ask.model_validate(request)
        handler = HANDLERS[ask.name]
    except (ValidationError, KeyError):
        flask.abort(400)
    view, token = View(ask.query), f"{ask.tab}/{ask.name}"
    reply: dict[str, Any] = {"name": ask.name}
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


def respond() -> flask.Response:
    reply = answer(flask.request.get_json())
    if "file" in reply.get("updates", ()):
        return flask.Response(reply["updates"]["file"], mimetype="application/octet-stream")
    return flask.Response(to_json_plotly(reply), mimetype="application/json")
