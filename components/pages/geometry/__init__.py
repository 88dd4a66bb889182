"""Geometry: the shape of all goals as β changes, and the distances that it is made from."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.quantities import QUANTITIES

from ... import compute
from ...ui.controls import segments, select, slider, switch, when
from ...ui.panels import Page
from ...ui.updates import Updates
from ...view import View, keys
from ..common.sidebar import sidebar
from . import atlases, distances, fit, pivots, shape
from .options import COLOUR, DISTANCE, METHOD, NUMBERS, PICTURE, panels

# Every picture but the shape: its cards, and what fills them.
STUDIES = {
    "matrix": (distances.matrix_cards, distances.matrix),
    "asymmetry": (atlases.asymmetry_cards, atlases.asymmetry),
    "reach": (distances.reach_cards, distances.reach),
    "atlas": (atlases.atlas_cards, atlases.atlas),
    "pivots": (pivots.pivot_cards, pivots.pivots),
}


def layout() -> Component:
    selection = slider(keys.START, "Selected state", box=True), switch(NUMBERS, "Label the states")
    goal = slider(keys.GOAL, "Goal", box=True)
    controls = [
        when(PICTURE, ["pivots"], select(DISTANCE, "Distance"), show=False),
        when(PICTURE, ["shape"], select(METHOD, "Embedding")),
        when(PICTURE, ["atlas", "asymmetry"], *selection, show=False),
        when(PICTURE, ["shape"], when(COLOUR, list(QUANTITIES), goal)),
        when(PICTURE, ["matrix"], goal),
    ]
    pictures = {"shape": [shape.layout(), *fit.cards()]}
    pictures |= {key: cards() for key, (cards, _) in STUDIES.items()}
    shown = [
        when(PICTURE, [key], html.Div(cards, className=f"cards picture-{key}"))
        for key, cards in pictures.items()
    ]
    main = html.Div([segments(PICTURE, "Picture"), *shown], className="geometry")
    side = sidebar(html.Div(controls, className="stack geometry-controls"))
    return html.Div([side, main], className="workspace")


@panels.panel
def study(view: View) -> Updates:
    if view[PICTURE] not in STUDIES:
        return []
    _, fill = STUDIES[view[PICTURE]]
    return fill(view, compute.space(view.world, view.agent))


PAGE = Page("geometry", "Geometry", layout, panels)
