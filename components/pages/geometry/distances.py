"""The matrix of distances, and which states are cheap to reach and dear to leave."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core import geometry
from cogeo_core.solver import Space
from cogeo_core.world import Floats, World

from ...figures.maps import grid_map
from ...figures.pairs import matrix_figure, matrix_states
from ...ui.cards import card, formula, graph, reading
from ...ui.updates import Children, Plot, Updates
from ...view import View
from ...wording import amount, label, measured, named
from .options import distance_matrix, distance_quantity
from .parts import extreme, labels, map_card, thinned, varies


def matrix_cards() -> list[Component]:
    about = [
        html.P(
            "The cost from every start to every goal, each goal with a policy and habit of its "
            "own. A pale column is a goal that is cheap from everywhere. A pair out of reach is "
            "blank. Click a pair to see its row and column as maps."
        ),
        formula("D(s, g) = F_{g}(s)"),
    ]
    row = "The selected state’s row of the matrix: the cost from it to each goal."
    column = "The goal’s column of the matrix: the cost to it from each start."
    return [
        card(
            "distance-matrix",
            "Every start to every goal",
            graph("distance-matrix", "The matrix of distances"),
            reading("distance-matrix-reading"),
            panel="study",
            about=about,
            terms=("free-energy", "asymmetry"),
        ),
        map_card("row-map", "From one state", html.P(row)),
        map_card("column-map", "To one goal", html.P(column)),
    ]


def matrix(view: View, space: Space) -> Updates:
    world, start, goal = view.world, view.start, view.goal
    pairs, quantity = distance_matrix(view), distance_quantity(view)
    trip = f"{label(world, start)} to {label(world, goal)}"
    text = "No state can reach another."
    if np.isfinite(pairs).sum() > len(world.states):
        first, last = divmod(extreme(pairs.ravel()), world.size)
        text = f"The dearest trip is from {label(world, first)} to {label(world, last)}: "
        text += f"{measured(pairs[first, last], quantity.unit)}, "
        text += f"against {amount(pairs[last, first])} back."
    return [
        Plot("distance-matrix", matrix_figure(world, pairs, quantity)),
        Children("distance-matrix-reading", text + thinned(world, matrix_states(world), "states")),
        Plot(
            "row-map", grid_map(world, pairs[start], quantity, labels=labels(view), click="start")
        ),
        Children("row-map-title", f"From {named(world, start)}"),
        Children("row-map-reading", f"From {trip} costs {amount(pairs[start, goal])}."),
        Plot(
            "column-map",
            grid_map(world, pairs[:, goal], quantity, goal=goal, labels=labels(view), click="goal"),
        ),
        Children("column-map-title", f"To {named(world, goal, 'goal')}"),
        Children("column-map-reading", f"The way back costs {amount(pairs[goal, start])}."),
    ]


def reach_cards() -> list[Component]:
    texts = {
        "trap-map": (
            "Cheap to reach, dear to leave",
            "Red states are easier to get to than to get away from, and blue ones the opposite.",
            "leave(s) − reach(s)",
        ),
        "reach-map": (
            "Cost to reach",
            "The mean cost of getting to each state. Walls funnel a careless agent into corners, "
            "so corners are cheap goals.",
            "reach(s) = mean_{i} D(i, s)",
        ),
        "leave-map": (
            "Cost to leave",
            "The mean cost of getting from each state to any other.",
            "leave(s) = mean_{g} D(s, g)",
        ),
    }
    return [
        map_card(name, title, [html.P(text), formula(equation)])
        for name, (title, text, equation) in texts.items()
    ]


def reach(view: View, space: Space) -> Updates:
    means = geometry.mean_costs(space, distance_matrix(view))
    excess = replace(distance_quantity(view, "Leaving less reaching"), scale="balance", signed=True)
    shown = {
        "reach-map": (means.to_reach, distance_quantity(view, "Mean cost to reach")),
        "leave-map": (means.to_leave, distance_quantity(view, "Mean cost to leave")),
        "trap-map": (means.to_leave - means.to_reach, excess),
    }
    both = np.concatenate([means.to_reach, means.to_leave])
    # One scale for the two costs, over just the range that they take.
    common = (np.nanmin(both), np.nanmax(both)) if varies(both) else None
    updates: Updates = []
    for name, (values, quantity) in shown.items():
        span = None if quantity.signed else common
        updates.append(
            Plot(
                name,
                grid_map(
                    view.world, values, quantity, labels=labels(view), click="start", span=span
                ),
            )
        )
        updates.append(Children(f"{name}-reading", _extremes(view.world, values, view.start)))
    return updates


def _extremes(world: World, values: Floats, start: int) -> str:
    if not np.isfinite(values).any():
        return "No state can reach another."
    low, high = extreme(-values), extreme(values)
    if not varies(values):
        return f"It is {amount(values[low])} for every state."
    return (
        f"Lowest at {named(world, low)} ({amount(values[low])}), highest at {label(world, high)} "
        f"({amount(values[high])}). {named(world, start, 'State')} has {amount(values[start])}."
    )
