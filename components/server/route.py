"""`POST /panel`: the one route, which runs a panel or an action for a view.

It takes the place of Dash callbacks, whose queue in the browser takes longer than a solve, and
which do not tell the page when a request has failed.
"""

from __future__ import annotations

import io
import json
import logging
import traceback
from contextlib import suppress
from typing import IO, Any

import flask
from plotly.utils import PlotlyJSONEncoder
from pydantic import BaseModel, Field, ValidationError

from cogeo_core.solver import ConvergenceError, DivergenceError

from ..compute import Inapplicable
from ..compute.jobs import Busy, Pending, impatient, release, watching
from ..pages import shell  # noqa: F401 (importing it registers every panel)
from ..ui.panels import HANDLERS, Handler
from ..ui.updates import File, Updates
from ..view import View
from ..wording import solver_message
from . import replies

logger = logging.getLogger(__name__)


class Ask(BaseModel):
    """A request from the browser."""

    name: str
    query: dict[str, str] = Field(default={}, max_length=200)
    payload: Any = None
    tab: str = Field(default="", max_length=40)
    cancel: bool = False
    repeat: bool = False  # whether it asks again for what was pending
    drafted: bool = False  # whether the browser has this view's draft

    @property
    def token(self) -> str:
        return f"{self.tab}/{self.name}"


def respond() -> flask.Response:
    """The reply as JSON, in which each update has its fields and its class's name as `kind`."""
    ask = _parse(flask.request.get_json())
    view = View(ask.query)
    # A reply lists the problems of the whole link, even in keys that its panel did not read.
    cached = HANDLERS[ask.name].cached and not (ask.cancel or view.problems)
    if cached and (body := replies.find(ask.name, ask.query)):
        release(ask.token)
        return flask.Response(body, mimetype="application/json")
    reply = _answer(ask, view)
    match reply.get("updates"):
        case [File(content)]:
            return _download(io.BytesIO(content) if isinstance(content, bytes) else content)
    for part in reply.keys() & {"updates", "draft"}:
        reply[part] = [{"kind": type(each).__name__, **vars(each)} for each in reply[part]]
    body = _encode(reply)
    if cached and "updates" in reply:
        replies.keep(ask.name, ask.query, reply["keys"], body)
    return flask.Response(body, mimetype="application/json")


def answer(request: object) -> dict[str, Any]:
    """Run one panel. The reply holds `updates`, `pending`, a `note` or an `error`."""
    ask = _parse(request)
    return _answer(ask, View(ask.query))


def _parse(request: object) -> Ask:
    with suppress(ValidationError):
        if (ask := Ask.model_validate(request)).name in HANDLERS:
            return ask
    flask.abort(400)


def _answer(ask: Ask, view: View) -> dict[str, Any]:
    handler = HANDLERS[ask.name]
    reply: dict[str, Any] = {"name": ask.name}
    if ask.cancel:
        release(ask.token)
        return reply
    try:
        with watching(ask.token, handler.urgent, ask.repeat):
            reply["updates"] = _run(handler, ask, view, reply)
    except Pending as job:
        reply["pending"] = {"label": job.label, "fraction": job.fraction, "queued": job.queued}
        reply["pause"] = job.pause
    except Busy as error:
        reply |= {"error": str(error), "retry": True}
    except Inapplicable as error:
        reply["note"] = str(error)
    except (ConvergenceError, DivergenceError) as error:
        reply["error"] = solver_message(error)
    except ValueError as error:
        reply["error"] = str(error)
    except Exception as error:
        _log(ask, error)
        reply |= {"error": "cogeo failed here; the server's log has the details.", "retry": True}
    if view.read or "pending" not in reply:  # one that was put off may depend on any key
        reply["keys"] = sorted(view.read)
    return reply | {"problems": view.problems, "resolved": view.resolved}


def _log(ask: Ask, error: Exception) -> None:
    """A payload may be data about people, which an error's message can quote."""
    if ask.payload is None:
        logger.error("panel %s failed for %s", ask.name, ask.query, exc_info=error)
    else:
        where = "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
        logger.error("action %s failed for %s\n%s", ask.name, ask.query, where)


def _run(handler: Handler, ask: Ask, view: View, reply: dict[str, Any]) -> Updates:
    """The panel's updates. If it has to wait for a job, its draft is put in the reply."""
    if handler.draft and not ask.drafted:
        try:
            with impatient():
                return handler.run(view, ask.payload)
        except Pending:
            if draft := handler.draft(view):
                reply["draft"] = draft
                raise
    return handler.run(view, ask.payload)


def _encode(reply: dict[str, Any]) -> bytes:
    # Plotly's encoder turns NaN into null by parsing its own output, whenever "NaN" is in an image.
    encoder = PlotlyJSONEncoder(separators=(",", ":"))
    try:
        text = json.dumps(reply, default=encoder.default, allow_nan=False, separators=(",", ":"))
    except ValueError:
        text = encoder.encode(reply)
    return text.encode()


def _download(file: IO[bytes]) -> flask.Response:
    """The server sends the file a block at a time, and closes it."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    response = flask.send_file(file, "application/octet-stream", conditional=False)
    response.content_length = size  # so that the browser notices a download that is cut short
    return response
