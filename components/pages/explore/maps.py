"""The two maps of the current goal."""

from __future__ import annotations

import numpy as np
from dash import html
from dash.development.base_component import Component
from scipy.sparse.csgraph import dijkstra

from cogeo_core.baselines import edge_costs
from cogeo_core.drawing import quantities
from cogeo_core.solver import Solution

from ...figures.maps import has_arrows, policy_map
from ...ui.cards import card, formula, graph, reading
from ...ui.controls import Widget
from ...ui.updates import Children, Plot, Prop, Updates
from ...view import Setting, View
from ...wording import amount, counted, named, percent, unreachable
from .explanations import explain
from .options import LABELS, LEFT, RIGHT, panels

MAPS = {"information-map": LEFT, "free-energy-map": RIGHT}

_KEY = (
    "The arrows’ lengths are in proportion to the chances of the moves, and the likeliest are "
    "bold. The goal is yellow, and hatched states cannot reach it."
)


def cards() -> list[Component]:
    return [_card(name, setting) for name, setting in MAPS.items()]


def _card(name: str, setting: Setting[str]) -> Component:
    menu = Widget(
        "Select",
        id=f"{name}-menu",
        setting=setting.key,
        label=f"What the {setting.key} map shows",
        options=[*setting.options.items()],
    )
    return card(
        name,
        menu,
        graph(name, f"The {setting.key} map, with the policy as arrows", "map"),
        reading(f"{name}-reading"),
        panel="maps",
        about=[html.Div(id=f"{name}-about", className="stack"), html.P(_KEY)],
        terms=("decision-information", "free-energy", "policy", "live-distribution"),
    )


@panels.panel
def map_menus(view: View) -> Updates:
    """Apart from the maps, so that their titles are right even when there is no solution."""
    agent, world = view.any_agent, view.world
    names = [(key, quantities.quantity(key, agent, world).name) for key in quantities.QUANTITIES]
    return [Prop(f"{name}-menu", "options", names) for name in MAPS]


@panels.panel
def maps(view: View) -> Updates:
    solution, agent = view.solution, view.agent
    updates: Updates = []
    for name, setting in MAPS.items():
        text, formulas = explain(view[setting], agent)
        updates += [
            Plot(name, policy_map(solution, view[setting], view[LABELS])),
            Children(f"{name}-reading", _reading(solution, view[setting])),
            Children(f"{name}-about", [html.P(text), *map(formula, formulas)]),
        ]
    return updates


def _reading(solution: Solution, key: str) -> str:
    world, values = solution.world, quantities.values(key, solution)
    starts = np.flatnonzero(np.isfinite(solution.free_energy))
    starts = starts[starts != solution.goal]
    if not len(starts):
        return unreachable(world, solution.goal)
    mean = float(values[starts].mean())
    most = int(starts[values[starts].round(9).argmax()])
    agent = solution.agent
    trip = "A trip takes" if quantities.unit_costs(world) else "A trip’s moves and bumps cost"
    if key == "information" and agent.measure == "relevant":
        text = f"I(S; A) = {mean:.3f} bits for the whole policy: the mean of this map."
    elif key == "information":
        bits = f"{amount(mean)} {quantities.quantity(key, agent).unit}"
        peak = f"{amount(values[most])}, as from {named(world, most)}"
        text = f"A trip uses {bits} on average, and up to {peak}."
    elif key == "free_energy":
        thinking = solution.information[starts].mean() / agent.beta
        text = f"A trip costs {amount(mean)} on average; "
        if agent.environment_beta:
            risk = mean - thinking + solution.value[starts].mean()
            effect = "risk aversion adds" if risk > 0 else "risk seeking subtracts"
            text += f"{effect} {amount(abs(risk))}."
        else:
            part = "its first decision" if agent.measure == "relevant" else "thinking"
            text += f"{percent(thinking / mean)} of that is {part}."
    elif key == "steps" and quantities.discounts(agent):
        text = f"{trip} {amount(mean)} on average, with later steps counted for less."
    elif key == "steps":
        shortest = dijkstra(edge_costs(world).T, indices=[solution.goal])[0, starts].mean()
        text = f"{trip} {amount(mean)} on average; the shortest take {amount(shortest)}."
    else:
        text = f"{named(world, most, 'State')} has {percent(values[most])} of the agent’s time"
        text += ", and none has more."
    if cut_off := len(world.states) - len(starts) - 1:
        text += f" {counted(cut_off, 'hatched state')} cannot reach the goal."
    if not has_arrows(world):
        text += " The states are too small for arrows."
    return text
