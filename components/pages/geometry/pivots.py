"""Which states make good waypoints, and how many trips have a shortcut."""

from __future__ import annotations

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.quantities import Quantity, quantity
from cogeo_core.pivots import Pivots
from cogeo_core.solver import Space
from cogeo_core.world import STATE_CLASSES, GridWorld, World

from ...compute import geometry as found
from ...figures.maps import grid_map
from ...ui.cards import card, formula, reading, table
from ...ui.controls import entry
from ...ui.updates import Children, Plot, Updates
from ...view import View, keys
from ...wording import amount, counted, label, measured, named, percent
from .parts import extreme, labels, map_card

PIVOT_COUNT = Quantity("Pivot count", "infodesics through the state", "matter")
LISTED = 8


def pivot_cards() -> list[Component]:
    about = [
        html.P(
            "For each state m, how many trips s → m → g, with a fresh policy for each leg, have a "
            "gap under ε. Every start and goal is tried."
        ),
        formula("( F_{m}(s) + F_{g}(m) − F_{g}(s) ) ⁄ F_{g}(s) < ε"),
    ]
    shortcut = [
        html.P(
            "A trip has a shortcut when some waypoint makes it cheaper than going direct, which "
            "breaks the triangle inequality. That does not depend on ε; the table does."
        ),
        formula("F_{m}(s) + F_{g}(m) < F_{g}(s)"),
    ]
    return [
        map_card(
            "pivot-map", "How often each state is the waypoint", about, entry(keys.EPSILON, "ε")
        ),
        card(
            "shortcuts",
            "Trips with a shortcut",
            html.P(id="shortcut-share"),
            reading("shortcuts-reading"),
            html.Div(id="pivot-table"),
            panel="study",
            about=shortcut,
            terms=("pivot", "gap"),
        ),
    ]


def pivots(view: View, space: Space) -> Updates:
    world, epsilon = space.world, view[keys.EPSILON]
    result = found.pivots(world, view.agent, epsilon)
    counts, most = result.counts, extreme(result.counts)
    text = f"No trip through a waypoint has a gap under ε = {epsilon:g}."
    if counts[most]:
        text = (
            f"{named(world, most, 'State')} is the waypoint of "
            f"{counted(int(counts[most]), 'infodesic')}, and none has more. "
            f"{named(world, view.start, 'State')} has {int(counts[view.start]):,}."
        )
    summary = f"{result.shortcuts:,} of {counted(result.pairs, 'trip')} are cheaper by a waypoint."
    if result.shortcuts:
        unit = quantity("free_energy", view.agent, world).unit
        summary += f" The best detour saves {measured(result.largest_saving, unit)}."
    return [
        Plot("pivot-map", grid_map(world, counts, PIVOT_COUNT, labels=labels(view), click="start")),
        Children("pivot-map-reading", text),
        Children("shortcut-share", percent(result.shortcut_share)),
        Children("shortcuts-reading", summary),
        Children("pivot-table", _table(world, result)),
    ]


def _table(world: World, result: Pivots) -> Component:
    """The counts by place in a grid, or else those of the most used states."""
    if not isinstance(world, GridWorld):
        top = world.states[np.argsort(-result.counts[world.states], kind="stable")[:LISTED]]
        listed = [(label(world, state), f"{result.counts[state]:,.0f}") for state in top]
        return table(("Most used states", "Pivot count"), listed)
    classes, counts = world.classes[world.states], result.counts[world.states]
    groups = [(STATE_CLASSES[index], counts[classes == index]) for index in np.unique(classes)]
    rows = [(name.capitalize(), f"{len(group):,}", amount(group.mean())) for name, group in groups]
    return table(("Place", "States", "Mean pivot count"), rows)
