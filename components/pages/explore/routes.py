"""The ranked infodesics from the start to the goal, and the route that is highlighted."""

from __future__ import annotations

import math

from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.colours import class_colours
from cogeo_core.routes import Route, gap_ceiling, infodesics, price_route
from cogeo_core.solver import Space
from cogeo_core.world import World

from ... import compute
from ...figures import marks
from ...figures.base import listed
from ...ui.cards import card, formula, reading
from ...ui.controls import Widget, entry, segments
from ...ui.updates import Children, Marks, Prop, Updates
from ...view import View, keys
from ...wording import amount, label, path, saving
from .options import CLOSER, MAX_STATES, panels

LISTED, MISSES = 20, 4  # routes of each length
Routes = tuple[Route, ...]


def layout() -> Component:
    about = [
        html.P(
            "An infodesic is a trip through waypoints, with a fresh policy for each leg, whose gap "
            "is under ε. A negative gap is a shortcut: a detour that beats going direct, because "
            "each leg can be walked almost from habit. Changing habit is not charged for; "
            "Switching shows what it would cost."
        ),
        formula("gap = ( Σ F(leg) − F(direct) ) ⁄ F(direct)"),
        html.P(
            "Click a route to see it, or set clicks to Waypoint and make your own. To draw no "
            "route, give the goal as the only waypoint."
        ),
    ]
    footer = [segments(CLOSER, "Look closer"), entry(keys.VIA, "Waypoints", "best route")]
    return card(
        "infodesics",
        html.H2("Infodesics", id="routes-title"),
        reading("routes-reading"),
        Widget("RouteList", id="routes"),
        footer=footer,
        panel="routes",
        tools=[entry(keys.EPSILON, "ε"), segments(MAX_STATES, "Most states")],
        about=about,
        terms=("infodesic", "gap", "switching-cost"),
    )


@panels.panel
def routes(view: View) -> Updates:
    start, goal, world = view.start, view.goal, view.world
    space = compute.space(world, view.agent)
    chosen = chosen_route(view, space)
    colours, columns = class_colours(world), []
    for count, lists in listed_routes(view, space).items():
        within, misses = ([_row(world, route, chosen, colours) for route in each] for each in lists)
        columns.append({"title": f"{count} states", "routes": within, "misses": misses})
    drawn = chosen if chosen and math.isfinite(chosen.cost) else None
    return [
        Children("routes-title", f"Infodesics from {label(world, start)} to {label(world, goal)}"),
        Children("routes-reading", _reading(view, float(space.free_energy[start, goal]), chosen)),
        Prop("routes", "columns", columns),
        Prop("routes", "trips", _trips(space, drawn) if drawn else []),
        Marks("route", marks.route(drawn.states, world) if drawn else []),
    ]


def listed_routes(view: View, space: Space) -> dict[int, tuple[Routes, Routes]]:
    """By number of states: the infodesics and, since many trips have none, the near misses."""
    ceiling, lists = gap_ceiling(view[keys.EPSILON]), {}
    for count in range(3, int(view[MAX_STATES]) + 1):
        search = {"min_states": count, "max_states": count, "limit": LISTED}
        found = infodesics(space, view.start, view.goal, epsilon=math.inf, **search)
        within = sum(route.gap < ceiling for route in found)
        lists[count] = found[:within], found[within:][:MISSES]
    return lists


def chosen_route(view: View, space: Space) -> Route | None:
    """The route through the reader's waypoints, or else the best infodesic.

    With only the start or the goal as a waypoint, the reader has chosen to go direct.
    """
    if view.via:
        return price_route(space, (view.start, *view.via, view.goal))
    if view[keys.VIA]:
        return None
    options = {"max_states": int(view[MAX_STATES]), "limit": 1}
    best = infodesics(space, view.start, view.goal, epsilon=view[keys.EPSILON], **options)
    return best[0] if best else None


def _row(world: World, route: Route, chosen: Route | None, colours: list[str]) -> dict[str, object]:
    return {
        "states": route.states,
        "names": [label(world, state) for state in route.states],
        "colours": [colours[state] for state in route.states],
        "gap": saving(route.gap),
        "detail": f"Costs {amount(route.cost)}; the gap is {route.gap:+.4f}",
        "chosen": chosen is not None and route.states == chosen.states,
    }


def _trips(space: Space, route: Route) -> list[dict[str, object]]:
    """The direct trip and the route, with each leg's cost as a share of the dearer trip's."""
    ways = {"Direct": (route.states[0], route.states[-1]), "Detour": route.states}
    legs = {name: space.free_energy[way[:-1], way[1:]] for name, way in ways.items()}
    dearest = max(costs.sum() for costs in legs.values())
    return [
        {"name": name, "shares": listed(costs / dearest, 4), "cost": amount(costs.sum())}
        for name, costs in legs.items()
    ]


def _reading(view: View, direct: float, chosen: Route | None) -> str:
    if view.start == view.goal:
        return "The start is the goal. Choose another of either."
    if math.isinf(direct):
        return "The goal cannot be reached from the start."
    text = f"Going direct costs {amount(direct)}. "
    if chosen is None and view[keys.VIA]:
        return text + "Click a route to compare."
    if chosen is None:
        return text + f"No route through a waypoint has a gap under ε = {view[keys.EPSILON]:g}."
    if math.isinf(chosen.cost):
        return text + f"{path(view.world, chosen.states)} has a waypoint that cannot be reached."
    text += f"{path(view.world, chosen.states)} costs {amount(chosen.cost)}: {saving(chosen.gap)}."
    if len(view[keys.VIA]) == keys.VIA.most:
        text += f" A route has {keys.VIA.most} waypoints at most: click one to remove it."
    return text
