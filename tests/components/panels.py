"""Ask for a panel as the browser does, and sort its updates by type."""

import base64
import json
import re
from dataclasses import dataclass, field

from plotly.io.json import to_json_plotly

from components.compute.jobs import inline
from components.server.route import answer
from components.ui.updates import Children, Event, Layer, Marks, Plot, Prop, SetView


def texts(query):
    return {key: str(value) for key, value in query.items()}


def ask(panel, payload=None, /, **query):
    """The whole reply, with background work done at once."""
    with inline():
        return answer({"name": panel, "query": texts(query), "payload": payload})


def shown(panel, payload=None, /, **query):
    """What a panel puts on the page, for a link with nothing wrong in it."""
    reply = ask(panel, payload, **query)
    assert "updates" in reply and not reply["problems"], reply
    return Shown.of(reply)


@dataclass
class Shown:
    """Updates as plain JSON values."""

    children: dict = field(default_factory=dict)  # by id
    figures: dict = field(default_factory=dict)  # by id
    props: dict = field(default_factory=dict)  # by id and name
    layers: dict = field(default_factory=dict)  # by id and level
    marks: dict = field(default_factory=dict)  # by group
    changes: dict = field(default_factory=dict)  # by key
    events: dict = field(default_factory=dict)  # by name

    @classmethod
    def of(cls, reply):
        found = cls()
        for update in reply["updates"]:
            match update:
                case Children(id, children):
                    found.children[id] = _plain(children)
                case Plot(id, figure):
                    found.figures[id] = _plain(figure)
                case Prop(id, name, value):
                    found.props[id, name] = _plain(value)
                case Layer(id, level, content):
                    found.layers[id, level] = _plain(content)
                case Marks(group, marks):
                    found.marks[group] = _plain(marks)
                case SetView(changes):
                    found.changes |= changes
                case Event(name, detail):
                    found.events[name] = _plain(detail)
        return found


def cell_labels(figure):
    """What is written in a map's cells, in no particular order."""
    svg = base64.b64decode(figure["layout"]["images"][0]["source"].partition(",")[2]).decode()
    return re.findall(r"<text[^>]*>([^<]+)</text>", svg)


def _plain(value):
    return json.loads(to_json_plotly(value))
