"""A map, shape, atlas or matrix that is on the page, drawn again for print by `cogeo_core.plot`.

The browser names the panel that made the figure, which is run again here. It adds what only it
knows: the marks, the camera, and where a sweep has moved the states.
"""

from __future__ import annotations

import json
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from cogeo_core import checks
from cogeo_core.drawing.maps import Mark
from cogeo_core.drawing.mesh import Sheet
from cogeo_core.world import World

from ...compute import printing
from ...ui.panels import HANDLERS
from ...ui.updates import Plot
from ...view import View
from .downloads import Order, download, offer


class Marked(BaseModel):
    """The fields of a `Mark`."""

    states: list[int] = Field(max_length=100)
    colour: str = Field(pattern="^#([0-9a-fA-F]{3}){1,2}$")
    line: bool = False
    texts: list[str] = []


class Shown(BaseModel):
    """A figure as the browser shows it."""

    panel: str
    payload: Any = None
    graph: str
    title: str = Field(max_length=300)
    link: str
    marks: list[Marked] = Field(default=[], max_length=100)
    camera: dict[str, Any] | None = None
    points: list[list[float]] | None = None  # [axis, free state]


@offer("figure", "", "pdf", "png", "svg")
def figure_file(view: View, order: Order) -> bytes:
    shown = Shown.model_validate(order.content)
    source = _source(view, shown)
    marks = [Mark(**mark.model_dump()) for mark in shown.marks]
    for state in (state for mark in marks for state in mark.states):
        checks.whole_number("each marked state", state, 0, source.world.size - 1)
    source, marks = _with_tuples((source, marks))
    about = json.dumps(shown.camera), order.format, shown.title, shown.link
    return printing.figure_file(source, marks, *about)


def _with_tuples(value: Any) -> Any:
    """The value with a tuple for each list in it, since a job takes no lists."""
    if isinstance(value, list | tuple):
        return tuple(map(_with_tuples, value))
    if is_dataclass(value) and not isinstance(value, World | type):
        return replace(
            value, **{f.name: _with_tuples(getattr(value, f.name)) for f in fields(value)}
        )
    return value


def _source(view: View, shown: Shown) -> printing.Source:
    panels = HANDLERS.keys() - {download.__name__}
    updates = HANDLERS[checks.one_of("panel", shown.panel, panels)].run(view, shown.payload)
    plots = {each.id: each.figure.source for each in updates if isinstance(each, Plot)}
    if (source := plots.get(shown.graph)) is None:
        raise ValueError("this view has no such figure")
    if not isinstance(source, Sheet) or shown.points is None:
        return source
    points, states = source.points.copy(), source.world.states
    if np.shape(shown.points) != points[states].T.shape:
        raise ValueError("the shape on screen is of another view: wait for it to be redrawn")
    points[states] = np.transpose(shown.points)
    return replace(source, points=points)
