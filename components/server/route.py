"""`POST /panel`: the one route, which runs a panel or an action for a view.

It takes the place of Dash callbacks, whose queue in the browser takes longer than a solve, and
which do not tell the page when a request has failed.
"""

from __future__ import annotations

import io
import logging
from typing import IO, Any

import flask
from plotly.io.json import to_json_plotly
from pydantic import BaseModel, Field, ValidationError

from cogeo_core.solver import ConvergenceError, DivergenceError

from ..compute import Inapplicable
from ..compute.jobs import Busy, Pending, release, watching
from ..pages import shell  # noqa: F401 (importing it registers every panel)
from ..ui.panels import HANDLERS
from ..ui.updates import File
from ..view import View
from ..wording import solver_message

logger = logging.getLogger(__name__)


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
            reply["updates"] = handler(view, ask.payload)
    except Pending as job:
        reply["pending"] = {"label": job.label, "fraction": job.fraction, "queued": job.queued}
    except Busy as error:
        reply |= {"error": str(error), "retry": True}
    except Inapplicable as error:
        reply["note"] = str(error)
    except (ConvergenceError, DivergenceError) as error:
        reply["error"] = solver_message(error)
    except ValueError as error:
        reply["error"] = str(error)
    except Exception:
        logger.exception("panel %s failed for %s", ask.name, ask.query)
        reply |= {"error": "cogeo failed here; the server's log has the details.", "retry": True}
    return reply | {"keys": sorted(view.read), "problems": view.problems, "resolved": view.resolved}


def respond() -> flask.Response:
    """The reply as JSON, in which each update has its fields and its class's name as `kind`."""
    reply = answer(flask.request.get_json())
    match reply.get("updates"):
        case [File(content)]:
            return _download(io.BytesIO(content) if isinstance(content, bytes) else content)
        case list(updates):
            reply["updates"] = [{"kind": type(each).__name__, **vars(each)} for each in updates]
    return flask.Response(to_json_plotly(reply), mimetype="application/json")


def _download(file: IO[bytes]) -> flask.Response:
    """The server sends the file a block at a time, and closes it."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    response = flask.send_file(file, "application/octet-stream", conditional=False)
    response.content_length = size  # so that the browser notices a download that is cut short
    return response
