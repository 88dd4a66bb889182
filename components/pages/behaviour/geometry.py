"""The geometry at the visitor's own β, in each condition."""

from __future__ import annotations

from typing import Annotated, Any

from dash import html
from dash.development.base_component import Component
from pydantic import BaseModel, Field

from cogeo_core import limits

from ... import compute
from ...compute.behaviour.playing import shapes_at
from ...figures.shapes import shape_figure
from ...ui.cards import card, class_legend, graph, reading
from ...ui.panels import action
from ...ui.updates import Children, Plot, Updates
from ...view import View, keys
from ...wording import joined, percent
from ..explore.shape import without_webgl
from .conditions import CONDITIONS, Condition, heading
from .options import parsed
from .readings import figures


class Betas(BaseModel):
    betas: dict[Condition, Annotated[float, Field(ge=limits.MIN_BETA, le=limits.MAX_BETA)]]
    bounds: list[Condition] = []  # those whose β is only a bound


def layout() -> Component:
    about = html.P(
        "Every state is placed by the free energy of travelling to and from the others, for an "
        "agent with your β. It is the model’s prediction of how near places would feel to you, "
        "and is only as certain as that β. Drag to turn it."
    )
    return card(
        "your-geometry",
        "Your geometry",
        html.Div(id="your-shapes", className="conditions"),
        class_legend(),
        reading("your-geometry-reading"),
        without_webgl(),
        panel="your_geometry",
        about=about,
        terms=("embedding",),
    )


@action
def your_geometry(view: View, payload: Any) -> Updates:
    world, given = view.world, parsed(Betas, payload)
    if not (betas := {key: given.betas[key] for key in CONDITIONS if key in given.betas}):
        raise compute.Inapplicable("These steps say too little about β to draw its geometry.")
    compute.check_geometry(world)
    shapes = shapes_at(world, (*betas.values(),), int(view[keys.DIMENSIONS]))
    columns, plots = [], Updates()
    for (condition, beta), shape in zip(betas.items(), shapes, strict=True):
        name, figure = f"your-{condition}-shape", shape_figure(world, shape)
        figure["layout"]["meta"] |= {"click": False, "marks": False}
        about = f"{CONDITIONS[condition]}: the states, placed by the cost of travelling"
        where = "its bound of" if condition in given.bounds else "β ="
        title = heading(condition, f", at {where} {figures(beta)}")
        columns.append(html.Div([title, graph(name, about, "scene")]))
        plots.append(Plot(name, figure))
    stress = joined([percent(shape.stress) for shape in shapes])
    text = f"At your β, easy trips look short. Drawing them distorts distances by about {stress}."
    return [Children("your-shapes", columns), *plots, Children("your-geometry-reading", text)]
