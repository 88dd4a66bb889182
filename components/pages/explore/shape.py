"""The embedding of all goals."""

from __future__ import annotations

import math

from dash import html
from dash.development.base_component import Component

from cogeo_core.embedding import Shape
from cogeo_core.embedding.landmarks import LANDMARKS
from cogeo_core.world import GridWorld

from ... import compute
from ...compute.drafts import draft
from ...figures.shapes import shape_figure
from ...ui.cards import card, class_legend, formula, graph, reading
from ...ui.controls import link, segments
from ...ui.panels import draft_of
from ...ui.updates import Children, Plot, Updates
from ...view import View, keys
from ...wording import percent
from .options import panels

FEW_NODES = 20  # a graph this small has its names in the shape


def layout() -> Component:
    about = [
        html.P(
            "Every state is placed so that distances match the free energy between states, "
            "averaged over the two directions. Stress is the error that remains: δ are the true "
            "distances, and d those in the picture."
        ),
        formula("stress = √( Σ (d − δ)^{2} ⁄ Σ d^{2} )"),
        html.P("Drag to rotate, scroll to zoom, and click a state to select it."),
    ]
    sweep = link("▶ Sweep β", "geometry", also={"picture": "shape", "sweep": 1})
    return card(
        "embedding",
        "Cognitive geometry",
        graph("embedding", "The states, placed by the free energy between them", "scene"),
        class_legend(),
        html.Div([reading("embedding-reading"), sweep], className="footer"),
        without_webgl(),
        panel="embedding",
        tools=segments(keys.DIMENSIONS, "Dimensions"),
        about=about,
        terms=("embedding", "stress"),
    )


def without_webgl() -> Component:
    """Why there is no 3D. The stylesheet shows it only where that is so."""
    text = "Shown in 2D, because 3D needs WebGL, which is missing or turned off in this browser."
    return html.P(text, className="reading webgl-note")


@panels.panel
def embedding(view: View) -> Updates:
    shape = compute.shape(view.world, view.agent, int(view[keys.DIMENSIONS]))
    few_nodes = not isinstance(view.world, GridWorld) and len(view.world.states) <= FEW_NODES
    return [
        Plot("embedding", shape_figure(view.world, shape, numbers=few_nodes)),
        Children("embedding-reading", describe(shape)),
    ]


@draft_of(embedding)
def embedding_draft(view: View) -> Updates:
    return drafted(view, "embedding")


def drafted(view: View, name: str, click: str | None = None) -> Updates:
    """A draft for the graph `name`, if the world is large. It has no stress, so none is quoted."""
    if (points := draft(view.world, view.agent, int(view[keys.DIMENSIONS]))) is None:
        return []
    goals = f"{LANDMARKS} of the {len(view.world.states):,} goals"
    return [
        Plot(name, shape_figure(view.world, Shape(points, math.nan), click=click)),
        Children(f"{name}-reading", f"A draft from {goals}. The finished shape will differ."),
    ]


def describe(shape: Shape) -> str:
    text = f"Stress {shape.stress:.3f}: distances are off by about {percent(shape.stress)}."
    if shape.method == "nonmetric":
        text = f"Non-metric stress {shape.stress:.3f}: only the order of the distances is fitted."
    if shape.pieces > 1:
        text += f" The world is in {shape.pieces} pieces, and the gaps between them mean nothing."
    return text
