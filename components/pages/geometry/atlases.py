"""A small map for every goal: of its costs and policy, or of how one-sided those costs are."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core import geometry
from cogeo_core.drawing.pairs import BASELINES
from cogeo_core.drawing.quantities import Quantity
from cogeo_core.solver import Space

from ...compute import geometry as found
from ...figures.atlases import ROOM_FOR_ARROWS, atlas_figure, atlas_goals, has_arrows
from ...figures.pairs import matrix_figure, matrix_states
from ...ui.cards import card, formula, graph, reading
from ...ui.controls import switch
from ...ui.updates import Children, Plot, Updates
from ...view import View
from ...wording import amount, counted, label, measured, named, percent
from .options import DISTANCE, ENLARGE, distance_matrix, distance_quantity
from .parts import extreme, map_card, thinned, varies

ASYMMETRY = Quantity("Asymmetry", "above 0, going is dearer than returning", "balance", True, True)
_LAYOUT = (
    "Each small map is the whole world with one goal, in yellow, and on a grid lies where its goal "
    "does. All share one colour scale. A click opens that goal in Explore."
)


def _atlas_card(name: str, title: str, about: Sequence[Component]) -> Component:
    return map_card(name, title, about, switch(ENLARGE, "Enlarge"), "atlas")


def atlas_cards() -> list[Component]:
    arrows = f"Up to {ROOM_FOR_ARROWS}×{ROOM_FOR_ARROWS}, arrows show each goal’s policy."
    about = [html.P(_LAYOUT), html.P(arrows), formula("D(s, g) = F_{g}(s)")]
    return [_atlas_card("goal-atlas", "A map for every goal", about)]


def atlas(view: View, space: Space) -> Updates:
    world, quantity = view.world, distance_quantity(view)
    pairs = distance_matrix(view)
    small = has_arrows(world)
    policies = (
        found.policies(world, view.agent) if small and view[DISTANCE] not in BASELINES else None
    )
    costs = geometry.mean_costs(space, pairs).to_reach
    text = "No state can reach another."
    if np.isfinite(costs).any():
        cheap, dear = extreme(-costs), extreme(costs)
        least = measured(costs[cheap], quantity.unit)
        text = (
            f"{named(world, cheap, 'Goal')} is the cheapest, at {least} on average, and "
            f"{named(world, dear, 'goal')} the dearest, at {amount(costs[dear])}. "
            "Click a map to explore it."
        )
        if not varies(costs):
            text = f"Every goal is alike, at {least} on average."
    return [
        Plot("goal-atlas", atlas_figure(world, pairs, quantity, policies)),
        Children("goal-atlas-reading", text + thinned(world, atlas_goals(world), "goals")),
    ]


def asymmetry_cards() -> list[Component]:
    meaning = [
        html.P(
            "How much the trip from s to g exceeds the mean of the two directions. The shape is "
            "drawn from that mean, so this is what it cannot show."
        ),
        formula("( D(s, g) − δ ) ⁄ δ,  δ = ( D(s, g) + D(g, s) ) ⁄ 2"),
    ]
    overall = [html.P("The overall asymmetry is"), formula("‖D − D^{T}‖ ⁄ ‖D + D^{T}‖")]
    return [
        _atlas_card("asymmetry-atlas", "Asymmetry, goal by goal", [*meaning, html.P(_LAYOUT)]),
        card(
            "asymmetry-matrix",
            "Asymmetry, pair by pair",
            graph("asymmetry-matrix", "The asymmetry of every pair"),
            reading("asymmetry-matrix-reading"),
            panel="study",
            about=[*meaning, *overall],
            terms=("asymmetry",),
        ),
    ]


def asymmetry(view: View, space: Space) -> Updates:
    world, pairs = view.world, distance_matrix(view)
    shares = geometry.asymmetry(space, pairs)
    first, last = divmod(extreme(shares.ravel()), world.size)
    one_way = int((np.isfinite(pairs) & np.isinf(pairs.T)).sum())
    text = f"Every trip{' with a way back' * bool(one_way)} costs the same both ways."
    if shares[first, last] > 5e-5:
        text = (
            f"The most one-sided trip is from {label(world, first)} to {label(world, last)}: "
            f"{amount(pairs[first, last])} there and {amount(pairs[last, first])} back, "
            f"{percent(shares[first, last])} over their mean."
        )
    if one_way:
        text += f" Left out: {counted(one_way, 'trip')} with no way back."
    overall = f"The overall asymmetry is {percent(geometry.asymmetry_norm(space, pairs))}."
    shares[np.isinf(pairs)] = np.inf  # so that maps hatch them
    return [
        Plot("asymmetry-atlas", atlas_figure(world, shares, ASYMMETRY)),
        Children("asymmetry-atlas-reading", text + thinned(world, atlas_goals(world), "goals")),
        Plot("asymmetry-matrix", matrix_figure(world, shares, ASYMMETRY)),
        Children(
            "asymmetry-matrix-reading", overall + thinned(world, matrix_states(world), "states")
        ),
    ]
