"""How far to trust the embedding: its Shepard plot, and one state's true nearest neighbours."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.colours import GOAL, ROUTE, class_colours
from cogeo_core.drawing.quantities import QUANTITIES

from ...compute import geometry as found
from ...figures import marks
from ...figures.pairs import shepard_figure
from ...ui.cards import card, formula, graph, reading, table
from ...ui.controls import button
from ...ui.updates import Children, Marks, Plot, Updates
from ...view import View, keys
from ...wording import amount, counted, label, named
from .options import COLOUR, NUMBERS, PICTURE, SWEEP, distance_quantity, embedding_settings, panels


def cards() -> list[Component]:
    fit = [
        html.P(
            "A Shepard plot. Each dot is a pair of states, with its true distance δ across and its "
            "distance d in the picture up. A faithful picture has every dot on the line. Stress "
            "sums up how far they stray."
        ),
        formula("stress = √( Σ (d − δ)^{2} ⁄ Σ d^{2} )"),
        html.P(
            "Trustworthiness is 1 if the five states drawn nearest to each state are truly its "
            "nearest, and about 0.5 for points placed at random."
        ),
    ]
    near = html.P(
        "The states that are truly nearest to the selected one, joined to it in the picture. They "
        "need not be next to it in the world, and a picture with stress may draw them far away."
    )
    return [
        card(
            "shepard",
            "How far to trust it",
            graph("shepard-plot", "Distances in the picture against true distances"),
            reading("shepard-reading"),
            panel="shepard",
            about=fit,
            terms=("stress", "trustworthiness"),
        ),
        card(
            "neighbours",
            html.H2("Nearest neighbours", id="neighbours-title"),
            html.Div(id="neighbours-table"),
            reading("neighbours-reading"),
            panel="neighbours",
            about=near,
            terms=("embedding",),
        ),
    ]


@panels.panel
def shepard(view: View) -> Updates:
    if view[PICTURE] != "shape":
        return []
    pairs = found.shepard(view.world, view.agent, *embedding_settings(view))
    shown = "all" if len(pairs.true) == pairs.total else f"a sample of {len(pairs.true):,} from"
    text = f"At β = {view.agent.beta:g}, {shown} {counted(pairs.total, 'pair')}. "
    return [
        Plot("shepard-plot", shepard_figure(pairs, distance_quantity(view).unit, view.world)),
        Children(
            "shepard-reading",
            text + "Those under the line are drawn too close."
            if pairs.total
            else "No state can reach another.",
        ),
    ]


@panels.panel
def neighbours(view: View) -> Updates:
    world, start = view.world, view.start
    if view[PICTURE] != "shape":
        return [Marks("selection", marks.cell(start, world, "#fff"))]
    selection = [marks.dots([start], ["" if view[NUMBERS] else label(world, start)], "#fff")]
    if view[COLOUR] in QUANTITIES:
        selection.append(marks.dots([view.goal], ["goal"], GOAL))
    near = found.neighbours(world, view.agent, *embedding_settings(view), start)
    states, colours = near.states.tolist(), class_colours(world)
    rows = [
        (
            button(
                label(world, state), sets={keys.START.key: state}, style={"--dot": colours[state]}
            ),
            amount(true),
            amount(embedded),
        )
        for state, true, embedded in zip(states, near.true, near.embedded, strict=True)
    ]
    spokes = {
        "states": [end for state in states for end in (start, state)],
        "trace": {"mode": "lines", "line": {"color": ROUTE, "width": 3}},
    }
    heads = ("State", distance_quantity(view).name, "In the picture")
    kept = f"{near.kept} of {len(states)} are nearest in the picture too."
    one_way = ", in one direction at least" * bool(
        world.graph[[start]].nnz + world.graph[:, [start]].nnz
    )
    # The spokes belong to this β, so a sweep goes without them.
    return [
        Children("neighbours-title", f"Nearest to {named(world, start)}"),
        Children("neighbours-table", table(heads, rows) if rows else None),
        Children(
            "neighbours-reading",
            f"At β = {view.agent.beta:g}, {kept} Distances are means of both ways."
            if rows
            else f"{named(world, start, 'State')} is cut off from every other{one_way}.",
        ),
        Marks("neighbours", [] if view[SWEEP] else [spokes]),
        Marks("selection", selection),
    ]
