"""The view's numbers as files, in the order of the Export menu."""

from __future__ import annotations

import io
import math
from typing import IO, Any

from pydantic import BaseModel

from cogeo_core import export
from cogeo_core.export.formats import json_bytes, npz_bytes
from cogeo_core.export.results import write_state_csv
from cogeo_core.maps import world_to_text

from ... import compute
from ...compute.files import space_file
from ...view import View, keys
from ..common.placing import world_name
from ..explore.options import MAX_STATES
from ..explore.routes import LISTED, chosen_route, listed_routes
from ..geometry import PAGE as GEOMETRY
from ..geometry.options import DISTANCE, METHOD
from .downloads import Order, offer

FORMATS = ("csv", "npz", "json")


def distance(view: View, order: Order) -> str:
    """The kind of distance on show. The key stays in the link, but only Geometry follows it."""
    return view[DISTANCE] if order.page == GEOMETRY.path else DISTANCE.default


def method(view: View, order: Order) -> str:
    """The method of the embedding on show, likewise."""
    return view[METHOD] if order.page == GEOMETRY.path else METHOD.default


@offer("states", "This goal’s states", *FORMATS)
def states_file(view: View, order: Order) -> bytes:
    extra = {"initial_prior": view.initial_prior, "name": world_name(view)}
    return export.solution_bytes(view.solution, order.format, **extra)


@offer("infodesics", "Infodesics", *FORMATS)
def routes_file(view: View, order: Order) -> bytes:
    """The routes that Explore lists, near misses too, and the chosen one, in one ranking."""
    space, most = compute.space(view.world, view.agent), int(view[MAX_STATES])
    search: dict[str, Any] = {"start": view.start, "goal": view.goal, "epsilon": view[keys.EPSILON]}
    lists = listed_routes(view, space).values()
    shown = {route.states: route for within, misses in lists for route in within + misses}
    if (chosen := chosen_route(view, space)) and math.isfinite(chosen.gap):
        shown.setdefault(chosen.states, chosen)
    routes = sorted(shown.values(), key=lambda route: round(route.gap, 9))
    search |= {"via": view.via, "max_states": most, "limit_per_length": LISTED}
    return export.routes_bytes(space, routes, order.format, **search, name=world_name(view))


@offer("distances", "Distance matrix", *FORMATS)
def distances_file(view: View, order: Order) -> IO[bytes]:
    kind = distance(view, order)
    return space_file(view.world, view.agent, kind, order.format, world_name(view))


@offer("embedding", "Embedding", *FORMATS)
def embedding_file(view: View, order: Order) -> bytes:
    world, dimensions = view.world, int(view[keys.DIMENSIONS])
    shape = compute.shape(world, view.agent, dimensions, distance(view, order), method(view, order))
    extra = {
        key: getattr(shape, key) for key in ("distance", "method", "stress", "trustworthiness")
    }
    extra["dimensions"] = dimensions
    settings = export.settings_of(world, view.agent, **extra, name=world_name(view))
    if order.format != "csv":
        write = json_bytes if order.format == "json" else npz_bytes
        return write(
            {"points": shape.points} | ({"names": world.names} if world.names else {}),
            settings,
            "shape",
        )
    table, points = io.BytesIO(), dict(zip("xyz", shape.points.T, strict=False))
    write_state_csv(table, world, points, settings, "shape")
    return table.getvalue()


@offer("world", "The world, to import again", "json")
def world_file(view: View, _: Order) -> bytes:
    name = world_name(view) or None
    return world_to_text(view.world, start=view.start, goal=view.goal, name=name).encode()


class Chart(BaseModel):
    """What a figure plots, as the browser holds it."""

    title: str
    link: str
    columns: dict[str, list[int | float | str | None]]


@offer("chart", "", "csv")
def chart_file(view: View, order: Order) -> bytes:
    chart = Chart.model_validate(order.content)
    settings = {"title": chart.title, "link": chart.link, "name": world_name(view)}
    return export.table_csv(chart.columns, settings, "chart")
