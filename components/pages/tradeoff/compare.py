"""A pinned view beside the current one, and their difference. The link holds the pinned view."""

from __future__ import annotations

from typing import Any
from urllib.parse import parse_qsl, urlencode

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.labels import shortened
from cogeo_core.drawing.quantities import MEASURE_NAMES, quantity
from cogeo_core.solver import ConvergenceError, Solution
from cogeo_core.world import GridWorld, World

from ...figures.comparison import compared_quantity, difference, difference_map, paired_maps
from ...ui.cards import card, formula, graph, reading
from ...ui.controls import button, select, when
from ...ui.panels import action
from ...ui.updates import Children, Plot, SetView, Updates
from ...view import SCHEMA, Setting, View, keys
from ...view.settings import as_text
from ...view.state import solution_query
from ...wording import amount, counted, extent, label, measured, named, percent
from ..common.placing import WORLD_NAME, world_name
from .options import COMPARED, GOALS, PINNED, panels

_INVITATION = (
    "Pin this view, then change β, the world or the measure to see the two side by side, and "
    "their difference."
)
_WITH_THE_WORLD: tuple[Setting[Any], ...] = (keys.START, keys.VIA, GOALS, WORLD_NAME)
_MAPS = {"pinned-map": "The pinned view", "current-map": "The current view"}


def layout() -> Component:
    about = [
        html.P("The two maps share one colour scale. The pinned view is kept in the link."),
        formula("difference = current − pinned"),
    ]
    pinned = [
        select(COMPARED, "Show"),
        button("Pin this instead", action="pin"),
        button("Swap", action="swap"),
        button("Unpin", sets={PINNED.key: None}),
    ]
    tools = [
        when(PINNED, [""], button("Pin this view", action="pin", className="primary")),
        when(PINNED, [""], *pinned, show=False),
    ]
    body = html.Div(id="comparison", className="stack")
    return card(
        "compare",
        "Compare two views",
        body,
        panel="compare",
        tools=tools,
        about=about,
        terms=("measure",),
    )


@action
def pin(view: View, _: Any) -> Updates:
    return [SetView({PINNED.key: _packed(view)})]


@action
def swap(view: View, _: Any) -> Updates:
    pinned = pinned_view(view)
    if pinned is None:
        return []
    return [SetView(_query(pinned) | {PINNED.key: _packed(view)})]


def _query(view: View) -> dict[str, str]:
    """The keys that decide a view's solution, and those that belong with its world."""
    return solution_query(view) | {each.key: as_text(view[each]) for each in _WITH_THE_WORLD}


def _packed(view: View) -> str:
    texts = _query(view).items()
    return urlencode({k: text for k, text in texts if text != as_text(SCHEMA[k].default)}, safe=",")


def pinned_view(view: View) -> View | None:
    """It is read like any other link, so the same limits hold."""
    if not view[PINNED]:
        return None
    pinned = View(dict(parse_qsl(view[PINNED], keep_blank_values=True)))
    solution_query(pinned)  # reads every key, which brings out what is wrong with any of them
    for problem in pinned.problems.values():
        view.problems[PINNED.key] = f"In the pinned view: {problem}"
    return pinned


@panels.panel
def compare(view: View) -> Updates:
    pinned = pinned_view(view)
    if pinned is None:
        return [Children("comparison", html.P(_INVITATION, className="reading"))]
    key, before, now = view[COMPARED], _solution(pinned), view.solution
    frames = [_frame(name, description) for name, description in _MAPS.items()]
    updates: Updates = list(map(Plot, _MAPS, paired_maps(before, now, key)))
    for side, own, other in (("pinned", pinned, view), ("current", view, pinned)):
        name = quantity(key, own.own_agent, own.world).name
        updates.append(
            Children(f"{side}-map-title", f"{name}, {side} ({_what_differs(own, other)})")
        )
    if _pair_up(before.world, now.world):
        name = compared_quantity(before, now, key).name
        frames.append(_frame("difference-map", f"{name}, current minus pinned"))
        updates.append(Plot("difference-map", difference_map(before, now, key)))
        text = _reading(before, now, key)
    else:
        grids = all(isinstance(each.world, GridWorld) for each in (before, now))
        parts = f"cells of {extent(before.world)} and {extent(now.world)}"
        text = f"There is no difference map: the {parts if grids else 'states'} do not pair up."
    body = [html.Div(frames, className="small-maps"), reading("comparison-reading")]
    return [Children("comparison", body), Children("comparison-reading", text), *updates]


def _pair_up(one: World, other: World) -> bool:
    """Whether a number stands for the same state in both worlds."""
    if isinstance(one, GridWorld) or isinstance(other, GridWorld):
        return extent(one) == extent(other)
    if one.names or other.names:
        return one.names == other.names
    places = [None if each.positions is None else each.positions.tolist() for each in (one, other)]
    return one.size == other.size and places[0] == places[1]


def _solution(pinned: View) -> Solution:
    try:
        return pinned.solution
    except (ValueError, ConvergenceError) as error:
        raise type(error)(f"In the pinned view: {error}") from None


def _frame(name: str, title: str) -> Component:
    return html.Div([html.H3(title, id=f"{name}-title"), graph(name, title, "map")])


def _what_differs(view: View, other: View) -> str:
    own, theirs = solution_query(view), solution_query(other)
    world, agent = view.world, view.own_agent
    words = {
        "world": shortened(world_name(view)) or extent(world),
        "rows": extent(world),
        "cols": extent(world),
        "neighbourhood": keys.NEIGHBOURHOOD.options[view[keys.NEIGHBOURHOOD]],
        "walls": counted(len(view[keys.WALLS]), "wall"),
        "terrain": f"mud in {counted(sum(cost != 1 for cost in view[keys.TERRAIN]), 'cell')}",
        "barriers": counted(len(view[keys.BARRIERS]), "barred move"),
        "blocked": "bumps" if view[keys.BLOCKED] == "bump" else "blocked moves forbidden",
        "scramble": f"{percent(view[keys.SCRAMBLE])} scrambled",
        "wrap": "edges joined" if view[keys.WRAP] else "edges apart",
        "cut_corners": "corners cut" if view[keys.CUT_CORNERS] else "no corners cut",
        "goal": f"goal {label(world, view.goal)}",
        "beta": f"β = {agent.beta:g}",
        "measure": f"measure: {MEASURE_NAMES[agent.measure]}",
        "weighting": f"{agent.weighting} weighting",
        "discount": f"γ = {agent.discount or 1:g}",
        "environment_beta": f"environment’s β = {agent.environment_beta:g}",
        "shared_prior": "shared habit" if view.shares_prior else "own habit",
        "initial_prior": "another solution" if view.initial_prior else "default solution",
    }
    differing = [key for key in own if own[key] != theirs[key]] or ["beta"]
    if keys.SOURCE.key in differing:  # it stands for the rest of the world
        differing = [key for key in differing if SCHEMA[key] not in (*keys.GRID, *keys.DRAWING)]
    parts = (words.get(key, f"{key.replace('_', ' ')} {own[key]}") for key in differing)
    return ", ".join(dict.fromkeys(parts))


def _reading(before: Solution, now: Solution, key: str) -> str:
    change, compared = difference(before, now, key), compared_quantity(before, now, key)
    paired = np.isfinite(change)
    starts = paired.copy()
    starts[[before.goal, now.goal]] = False  # as in every other mean, a goal is no start
    if not starts.any():
        return "No start has a finite value in both views."
    most = int(np.nanargmax(np.abs(change).round(9)))
    if abs(change[most]) < 1e-9:
        return "The two views agree. Change β, the world or the measure to see a difference."
    where = named(now.world, most)
    if compared.share:
        text = f"The share of time changes most at {where}, by {percent(change[most])}."
    else:
        mean = measured(change[starts].mean(), compared.unit)
        text = f"From pinned to current, the mean change is {mean}. "
        text += f"The largest is {amount(change[most])}, at {where}."
    if blank := int((now.world.free & ~paired).sum()):
        noun = "cell" if isinstance(now.world, GridWorld) else "state"
        text += f" Left blank: {counted(blank, noun)} walled or cut off in one of the views."
    return text
