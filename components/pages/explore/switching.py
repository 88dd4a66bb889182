"""What a route would cost if changing prior were not free, and the shape with one shared prior."""

from __future__ import annotations

import math

from dash import html
from dash.development.base_component import Component

from cogeo_core.solver import Agent
from cogeo_core.switching import Switching
from cogeo_core.world import World

from ... import compute
from ...compute import tradeoff
from ...compute.geometry import pivots
from ...figures.shapes import shape_figure
from ...ui.cards import formula, graph, reading
from ...ui.controls import Widget
from ...ui.updates import Children, Plot, Updates
from ...view import View, keys
from ...wording import amount, counted, path
from .routes import chosen_route
from .shape import describe
from .tiles import tile

_SHAPES = {"own-shape": "Each goal with its own habit", "shared-shape": "One habit for all goals"}


def switching(view: View) -> Updates:
    world, own = view.world, view.own_agent
    route = chosen_route(view, compute.space(world, view.agent))
    frames = [
        html.Div([html.H3(title), graph(name, title, "scene"), reading(f"{name}-reading")])
        for name, title in _SHAPES.items()
    ]
    updates: Updates = [
        Children(
            "closer",
            [
                html.Div(id="switching", className="stack"),
                html.Div(frames, className="side-by-side"),
            ],
        )
    ]
    if route is None or not math.isfinite(route.gap):
        note = "Choose an infodesic, or waypoints in reach, to see what switching habit costs."
        updates += [Children("closer-title", "Switching cost"), Children("switching", _line(note))]
    else:
        priced = tradeoff.switching(world, view.agent, route.states)
        updates.append(Children("closer-title", f"Switching cost: {path(world, route.states)}"))
        updates.append(Children("switching", _account(view, priced)))
    shared = compute.shared_agent(world, own)
    same = " The habit is fixed, so the two are the same." * (shared == own)
    for name, agent in zip(_SHAPES, (own, shared), strict=True):
        shape = compute.shape(world, agent, int(view[keys.DIMENSIONS]))
        updates.append(Plot(name, shape_figure(world, shape)))
        updates.append(
            Children(f"{name}-reading", f"{describe(shape)} {_detours(world, agent)}{same}")
        )
    return updates


def _detours(world: World, agent: Agent) -> str:
    found = pivots(world, agent, keys.EPSILON.default)  # shortcuts do not depend on ε
    if not found.shortcuts:
        return "No detour is cheaper than going direct."
    return f"A detour is cheaper on {found.shortcuts:,} of {counted(found.pairs, 'trip')}."


def _account(view: View, priced: Switching) -> list[Component]:
    route, tiles = priced.route, []
    for leg, prior, cost in zip(route.legs, priced.priors, priced.costs, strict=True):
        held = f"With the goal’s habit it costs {amount(leg.cost + cost)}, so C = {amount(cost)}."
        if leg is route.legs[-1]:
            held = "This is the goal’s habit."
        title = f"{path(view.world, (leg.start, leg.goal))} costs {amount(leg.cost)}"
        tiles.append(tile(title, view.world, prior, _line(held)))
    terms = [
        ("", amount(route.direct.cost), "direct"),
        ("≤", amount(route.cost), "the legs"),
        ("−" if priced.cost < 0 else "+", amount(abs(priced.cost)), "switching cost C"),
        ("=", amount(priced.restored), "with one habit throughout"),
    ]
    return [
        html.Div(tiles, className="tiles"),
        Widget("Sum", terms=terms),
        _line(_verdict(priced)),
        formula("F_{g}(s) ≤ F_{m}(s) + C + F_{g}(m),  where C = F_{m}(s | q_{g}) − F_{m}(s)"),
    ]


def _verdict(priced: Switching) -> str:
    if math.isinf(priced.cost):
        return "With the goal’s habit a waypoint cannot be reached at any finite cost."
    if priced.route.gap < 0:
        saved = amount(priced.route.direct.cost - priced.route.cost)
        return f"The shortcut saves {saved} only because changing habit is free: C takes it back."
    return "This route is no shortcut, so the triangle inequality holds even without C."


def _line(text: str) -> Component:
    return html.P(text, className="reading")
