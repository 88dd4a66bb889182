"""The paper's figures, as links into the pages."""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core import geometry
from cogeo_core.drawing import quantities
from cogeo_core.drawing.quantities import QUANTITIES

from ... import compute
from ...compute import tradeoff
from ...figures import thumbnails
from ...ui.cards import table
from ...ui.controls import link
from ...ui.updates import Children, Updates
from ...view import View
from ..geometry.atlases import ASYMMETRY
from ..geometry.pivots import PIVOT_COUNT
from ..tradeoff.options import GOALS
from .formats import Comparison, Exhibit
from .library import gallery
from .numbers import pivot_counts
from .placeholders import plain
from .places import figure_place


def cards() -> list[Component]:
    return [_card(key, exhibit) for key, exhibit in gallery().items()]


def _card(key: str, exhibit: Exhibit) -> Component:
    places = {part: figure_place(exhibit, part) for part in exhibit.part}
    links = [link(exhibit.part[part].label, *place) for part, place in places.items()]
    first = next(iter(places.values()))
    rows = [
        (
            link(row.what, "geometry", exhibit.view | row.view) if row.view else row.what,
            row.published,
            html.B("…", id=f"gallery-{key}-{index}"),
        )
        for index, row in enumerate(exhibit.compare)
    ]
    children = [
        html.Div(id=f"gallery-{key}", className="shelf-picture"),
        html.H3(link([html.Small(exhibit.name), " ", exhibit.title], *first)),
        html.P(exhibit.caption),
        html.Div(links, className="shelf-links"),
        table(("Check", "Published", "Here"), rows) if rows else None,
        html.P(exhibit.note, className="reading") if exhibit.note else None,
    ]
    return html.Article(children, className="card")


def our_number(exhibit: Exhibit, row: Comparison) -> str:
    """What cogeo finds for a published number, in the view that the row is about."""
    try:
        return plain(row.ours, exhibit.view | row.view)
    except ValueError:  # a host's limits may refuse the larger worlds
        return "–"


def numbers() -> Updates:
    return [
        Children(f"gallery-{key}-{index}", our_number(exhibit, row))
        for key, exhibit in gallery().items()
        for index, row in enumerate(exhibit.compare)
    ]


def pictures() -> Updates:
    updates: Updates = []
    for key, exhibit in gallery().items():
        with suppress(ValueError):
            source = _picture(exhibit.picture, View(exhibit.view))
            updates.append(Children(f"gallery-{key}", html.Img(src=source, alt="")))
    return updates


def _picture(kind: str, view: View) -> str:
    world = view.world
    if kind in QUANTITIES:
        values = quantities.values(kind, view.solution)
        return thumbnails.cells(world, values, QUANTITIES[kind], [view.goal])
    if kind == "pivots":
        return thumbnails.cells(world, pivot_counts(view), PIVOT_COUNT)
    if kind == "shape":
        return thumbnails.sheet(world, compute.shape(world, view.agent, 3))
    if kind == "curves":
        curves = tradeoff.curves(world, view.any_agent, view[GOALS])
        return thumbnails.curves([np.column_stack([c.information, c.value]) for c in curves])
    space = compute.space(world, view.agent)
    if kind == "atlas":
        return thumbnails.atlas(world, space.free_energy, QUANTITIES["free_energy"])
    return thumbnails.atlas(world, geometry.asymmetry(space), ASYMMETRY)
