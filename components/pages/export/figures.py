"""A map or a shape that is on the page, drawn again for print by `cogeo_core.plot`.

The browser names the panel that made the figure, which is run again here. It adds what only it
knows: the marks, the camera, and where a sweep has moved the states.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from cogeo_core import checks
from cogeo_core.drawing.maps import Mark, StateMap
from cogeo_core.drawing.mesh import Sheet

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
    from cogeo_core.plot.files import figure_bytes
    from cogeo_core.plot.map_layers import draw_map
    from cogeo_core.plot.shapes import draw_shape

    shown = Shown.model_validate(order.content)
    source = _source(view, shown)
    marks = [Mark(**mark.model_dump()) for mark in shown.marks]
    for state in (state for mark in marks for state in mark.states):
        checks.whole_number("each marked state", state, 0, source.world.size - 1)

    def draw(ax: Any) -> None:
        if isinstance(source, StateMap):
            draw_map(ax, source, marks)
        else:
            draw_shape(ax, source, marks, shown.camera, legend=True)

    return figure_bytes(draw, order.format, shown.title, shown.link)


def _source(view: View, shown: Shown) -> StateMap | Sheet:
    panels = HANDLERS.keys() - {download.__name__}
    updates = HANDLERS[checks.one_of("panel", shown.panel, panels)].run(view, shown.payload)
    plots = {each.id: each.figure.source for each in updates if isinstance(each, Plot)}
    if (source := plots.get(shown.graph)) is None:
        raise ValueError("this view has no such map or shape")
    if isinstance(source, StateMap) or shown.points is None:
        return source
    points, states = source.points.copy(), source.world.states
    if np.shape(shown.points) != points[states].T.shape:
        raise ValueError("the shape on screen is of another view: wait for it to be redrawn")
    points[states] = np.transpose(shown.points)
    return replace(source, points=points)
