"""The large embedding, and the sweep over β that plays in it."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from cogeo_core import geometry
from cogeo_core.drawing import quantities

from ... import compute
from ...compute import geometry as found
from ...figures.shapes import ROOM_FOR_NUMBERS, Colour, shape_figure, sweep_frames
from ...ui.cards import card, class_legend, formula, graph, reading
from ...ui.controls import Widget, segments, select, when
from ...ui.panels import draft_of
from ...ui.updates import Children, Plot, Prop, Updates
from ...view import View, keys
from ..explore.shape import describe, drafted, without_webgl
from .options import (
    COLOUR,
    DISTANCE,
    NUMBERS,
    PICTURE,
    SWEEP,
    distance_matrix,
    distance_quantity,
    embedding_settings,
    panels,
)
from .pivots import PIVOT_COUNT

GRAPH = "geometry-shape"


def layout() -> Component:
    about = [
        html.P(
            "Every state is placed so that distances in the picture match the cost of travelling "
            "between states, averaged over the two directions. As thinking gets dear, a grid’s "
            "corners, which walls make easy to find, draw together, and it curls into a ball."
        ),
        formula("δ(s, g) = ( F_{g}(s) + F_{s}(g) ) ⁄ 2"),
        html.P(
            "The sweep solves the β at each tick and glides between them. Every frame is scaled to "
            "fill the picture. While it moves, states are coloured by their place in the grid. "
            "Where it stops, that β becomes the whole page’s."
        ),
        html.P(
            "Three distances are there to compare with: the shortest path; the commute time, a "
            "random walk’s steps there and back; and the successor representation, whose "
            "logarithm is the free energy of an agent with no habit."
        ),
        html.P("Drag to rotate, scroll to zoom, and click a state to select it."),
    ]
    stage = [
        graph(GRAPH, "The states, placed by the cost of travelling between them", "scene"),
        when(COLOUR, ["class"], class_legend()),
        when(COLOUR, ["class"], when(SWEEP, [True], class_legend()), show=False),
    ]
    return card(
        GRAPH,
        "Cognitive geometry",
        Widget("SweepPlayer", stage, id="sweep-player", graph=GRAPH, stops=found.BETAS),
        reading(f"{GRAPH}-reading"),
        without_webgl(),
        panel="geometry_shape",
        tools=[select(COLOUR, "Colour"), segments(keys.DIMENSIONS, "Dimensions")],
        about=about,
        terms=("embedding", "free-energy"),
    )


@panels.panel
def geometry_shape(view: View) -> Updates:
    if view[PICTURE] != "shape":
        return []
    world, numbers = view.world, view[NUMBERS]
    shape = compute.shape(world, view.agent, *embedding_settings(view))
    text = f"{describe(shape)} Trustworthiness {shape.trustworthiness:.3f}."
    if numbers and len(world.states) > ROOM_FOR_NUMBERS:
        text += " There are too many states to label."
    return [
        Plot(
            GRAPH, shape_figure(world, shape, _colour(view), numbers=numbers, click=keys.START.key)
        ),
        Children(f"{GRAPH}-reading", f"At β = {view.agent.beta:g}. {text}"),
    ]


@draft_of(geometry_shape)
def geometry_draft(view: View) -> Updates:
    usual = embedding_settings(view)[1:] == ("free_energy", "multistart")
    plain = view[COLOUR] == "class" and not view[SWEEP]
    return drafted(view, GRAPH, keys.START.key) if usual and plain else []


@panels.panel
def sweep(view: View) -> Updates:
    if not view[SWEEP] or view[PICTURE] != "shape":
        return [Prop("sweep-player", "sweep", None)]
    solved = found.sweep(view.world, view.any_agent, *embedding_settings(view), view.shares_prior)
    missing = [f"{beta:g}" for beta in found.sweep_betas(view.world) if beta not in solved.betas]
    note = f"Left out, as they have no solution: β = {', '.join(missing)}." if missing else ""
    if found.sweep_betas(view.world) != found.BETAS:
        note += " A world this large is solved at fewer β."
    if view[DISTANCE] in ("shortest_path", "commute_time"):
        note += " This distance is the same at every β."
    if view[COLOUR] != "class":
        note += " The chosen colours return when it stops."
    return [Prop("sweep-player", "sweep", sweep_frames(solved) | {"note": note.strip()})]


def _colour(view: View) -> Colour | None:
    key = view[COLOUR]
    # The values of one β would be false of a sweep's other frames.
    if view[SWEEP] or key == "class":
        return None
    if key in quantities.QUANTITIES:
        solution = compute.solution(view.world, view.agent, view.goal)
        return quantities.values(key, solution), quantities.quantity(key, view.agent, view.world)
    if key == "pivots":
        return found.pivots(view.world, view.agent, view[keys.EPSILON]).counts, PIVOT_COUNT
    space = compute.space(view.world, view.agent)
    if key == "from_start":
        pairs = distance_matrix(view)  # one row of the symmetrised matrix, which may be large
        values = (pairs[view.start] + pairs[:, view.start]) / 2
    else:
        values = getattr(geometry.mean_costs(space, distance_matrix(view)), key)
    return values, distance_quantity(view, COLOUR.options[key])
