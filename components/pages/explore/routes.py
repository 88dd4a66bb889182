"""The ranked infodesics from the start to the goal, and the route that is highlighted."""

from __future__ import annotations

import math

from dash import html
from dash.development.base_component import Component

from cogeo_core.routes import Route, gap_ceiling, infodesics, price_route
from cogeo_core.solver import Space

from ... import results
from ...cards import card, formula, reading
from ...controls import Widget, entry, segments
from ...figures import marks
from ...figures.palette import class_colours
from ...panels import Updates
from ...view import View, keys
from ...wording import amount, path, saving
from .options import CLOSER, MAX_STATES, panels

LISTED, MISSES = 20, 4  # routes of each length


def layout() -> Component:
    about = [
        html.P(
            "An infodesic is a trip through waypoints, with a fresh policy for each leg, whose gap "
            "is under ε. A negative gap is a shortcut: a detour that beats going direct, because "
            "each leg can be walked almost from habit. Changing habit is not charged for; "
            "Switching shows what it would cost."
        ),
        formula("gap = ( Σ F(leg) − F(direct) ) ⁄ F(direct)"),
        html.P("Click a route to see it, or set clicks to Waypoint and make your own."),
    ]
    footer = [segments(CLOSER, "Look closer"), entry(keys.VIA, "Via", "best route")]
    return card(
        "infodesics",
        html.H2("Infodesics", id="routes-title"),
        reading("routes-reading"),
        Widget("RouteList", id="routes"),
        html.Div(footer, className="toolbar"),
        panel="routes",
        tools=[entry(keys.EPSILON, "ε"), segments(MAX_STATES, "Most states")],
        about=about,
        terms=("infodesic", "gap", "switching-cost"),
    )


@panels.panel
def routes(view: View) -> Updates:
    start, goal, world = view.start, view.goal, view.world
    space = results.space(world, view.agent)
    chosen = chosen_route(view, space)
    colours, ceiling = class_colours(world), gap_ceiling(view[keys.EPSILON])
    columns = []
    for count in range(3, int(view[MAX_STATES]) + 1):
        # Many trips have no infodesic, so the nearest misses are listed too, set apart.
        found = infodesics(
            space, start, goal, epsilon=math.inf, min_states=count, max_states=count, limit=LISTED
        )
        within = sum(route.gap < ceiling for route in found)
        rows = [_row(route, chosen, colours) for route in found]
        misses = rows[within:][:MISSES]
        columns.append({"title": f"{count} states", "routes": rows[:within], "misses": misses})
    return {
        "routes-title": f"Infodesics from {start} to {goal}",
        "routes-reading": _reading(view, float(space.free_energy[start, goal]), chosen),
        "routes.columns": columns,
        "@marks": {"route": marks.route(chosen.states, world) if chosen else []},
    }


def chosen_route(view: View, space: Space) -> Route | None:
    """The route through the reader's waypoints, or else the best infodesic."""
    if view.via:
        return price_route(space, (view.start, *view.via, view.goal))
    options = {"max_states": int(view[MAX_STATES]), "limit": 1}
    best = infodesics(space, view.start, view.goal, epsilon=view[keys.EPSILON], **options)
    return best[0] if best else None


def _row(route: Route, chosen: Route | None, colours: list[str]) -> dict[str, object]:
    return {
        "states": route.states,
        "colours": [colours[state] for state in route.states],
        "gap": saving(route.gap),
        "detail": f"Costs {amount(route.cost)}; the gap is {route.gap:+.4f}",
        "chosen": chosen is not None and route.states == chosen.states,
    }


def _reading(view: View, direct: float, chosen: Route | None) -> str:
    if view.start == view.goal:
        return "The start is the goal. Choose another of either."
    if math.isinf(direct):
        return "The goal cannot be reached from the start."
    text = f"Going direct costs {amount(direct)}. "
    if chosen is None:
        return text + f"No route through a waypoint has a gap under ε = {view[keys.EPSILON]:g}."
    if math.isinf(chosen.cost):
        return text + f"{path(chosen.states)} has a waypoint that cannot be reached."
    return text + f"{path(chosen.states)} costs {amount(chosen.cost)}: {saving(chosen.gap)}."
