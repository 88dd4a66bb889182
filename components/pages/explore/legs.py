"""A route priced leg by leg, with each leg's own policy."""

from __future__ import annotations

import math

from dash import html

from cogeo_core.drawing.quantities import steps_name
from cogeo_core.routes import Leg, PricedRoute, price_route
from cogeo_core.solver import Agent
from cogeo_core.world import World

from ... import compute
from ...figures.maps import policy_map
from ...figures.marks import pinned_start
from ...ui.cards import graph, table
from ...ui.updates import Children, Plot, Updates
from ...view import View
from ...wording import amount, path, saving
from .options import LABELS, RIGHT
from .routes import chosen_route


def legs(view: View) -> Updates:
    space = compute.space(view.world, view.agent)
    chosen = chosen_route(view, space)
    if chosen is None or not math.isfinite(chosen.gap):
        note = "Choose an infodesic, or waypoints in reach, to see the legs of a route."
        return [Children("closer-title", "Leg by leg"), Children("closer", html.P(note))]
    route = price_route(space, chosen.states)
    shown = [route.direct, *route.legs]
    frames = [
        html.Div([html.H3(id=f"leg-{index}-title"), graph(f"leg-{index}", "A leg’s policy", "map")])
        for index in range(len(shown))
    ]
    updates: Updates = [
        Children(
            "closer-title", f"Leg by leg: {path(view.world, route.states)}, {saving(route.gap)}"
        ),
        Children("closer", [html.Div(id="legs-table"), html.Div(frames, className="small-maps")]),
        Children("legs-table", _table(route, view.agent, view.world)),
    ]
    for index, leg in enumerate(shown):
        solution = compute.solution(view.world, view.agent, leg.goal)
        figure = policy_map(solution, view[RIGHT], view[LABELS])
        updates.append(Plot(f"leg-{index}", pinned_start(figure, leg.start, view.world)))
        updates.append(
            Children(
                f"leg-{index}-title", f"{_name(view.world, index, leg)} costs {amount(leg.cost)}"
            )
        )
    return updates


def _name(world: World, index: int, leg: Leg) -> str:
    return f"{f'Leg {index}' if index else 'Direct'}: {path(world, (leg.start, leg.goal))}"


def _table(route: PricedRoute, agent: Agent, world: World) -> object:
    parts: list[tuple[str, Leg | PricedRoute]] = [
        *((_name(world, index, leg), leg) for index, leg in enumerate(route.legs, 1)),
        ("All legs", route),
        (_name(world, 0, route.direct), route.direct),
    ]
    kind = steps_name(agent, world).capitalize()
    risky = bool(agent.environment_beta)
    rows = []
    for name, part in parts:
        thinking = part.information / agent.beta
        risk = [part.cost - part.steps - thinking] * risky
        rows.append(
            (name, *map(amount, (part.steps, part.information, thinking, *risk, part.cost)))
        )
    return table(("Trip", kind, "Bits", "Bits / β", *["Risk"] * risky, "Free energy"), rows)
