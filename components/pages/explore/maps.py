"""The two maps of the current goal."""

from __future__ import annotations

from typing import Any

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core.solver import Solution

from ... import results
from ...cards import card, formula, graph, reading
from ...controls import select, when
from ...figures import quantities
from ...figures.maps import ROOM_FOR_ARROWS, policy_map
from ...panels import Updates
from ...view import Setting, View
from ...wording import amount, counted, percent
from .options import LABELS, LEFT, RIGHT, panels

MAPS = {"information-map": LEFT, "free-energy-map": RIGHT}

_ABOUT = {
    "information": (
        "The bits an agent spends on its way to the goal by acting on where it is, and not from "
        "habit. The habit q is its average action.",
        "I(s) = Σ_{a} π(a|s) [ log_{2} π(a|s) ⁄ q(a) + E I(s′) ]",
    ),
    "free_energy": (
        "The whole cost of reaching the goal: the steps walked, plus the bits used at 1/β steps "
        "each. The policy makes it as small as it can.",
        "F(s) = −(1/β) log_{2} Σ_{a} q(a) 2^{−β E[c + F(s′)]}",
    ),
    "steps": (
        "How many moves the agent expects to make, with a bump counted at its cost. It exceeds "
        "the shortest path when the agent saves on information.",
        "−V(s) = F(s) − I(s) ⁄ β",
    ),
    "live": (
        "Where a travelling agent spends its time, averaged over all starts. N counts the visits "
        "to s from start i.",
        "p(s) = mean_{i} N(i, s) ⁄ Σ_{s′} N(i, s′)",
    ),
}
_KEY = (
    "An arrow’s length is the chance of that move. The yellow cell is the goal, and shows the "
    "habit. Hatched cells cannot reach it."
)


def cards() -> list[Component]:
    return [_card(name, setting) for name, setting in MAPS.items()]


def _card(name: str, setting: Setting[str]) -> Component:
    about: list[Any] = [
        when(setting, [key], html.P(text), formula(equation))
        for key, (text, equation) in _ABOUT.items()
    ]
    return card(
        name,
        select(setting, f"What the {setting.key} map shows"),
        graph(name, f"The {setting.key} map, with the policy as arrows", "map"),
        reading(f"{name}-reading"),
        panel="maps",
        about=[*about, html.P(_KEY)],
    )


@panels.panel
def maps(view: View) -> Updates:
    solution = results.solution(view.world, view.agent, view.goal)
    updates: Updates = {}
    for name, setting in MAPS.items():
        updates[name] = policy_map(solution, view[setting], view[LABELS])
        updates[f"{name}-reading"] = _reading(solution, view[setting])
    return updates


def _reading(solution: Solution, key: str) -> str:
    world, values = solution.world, quantities.values(key, solution)
    starts = np.flatnonzero(np.isfinite(solution.free_energy))
    starts = starts[starts != solution.goal]
    if not len(starts):
        return "No state can reach this goal."
    mean = float(values[starts].mean())
    most = int(starts[values[starts].round(9).argmax()])
    if key == "information":
        text = f"A trip uses {amount(mean)} bits on average. The one from state {most} uses most."
    elif key == "free_energy":
        share = solution.information[starts].mean() / solution.agent.beta / mean
        text = f"A trip costs {amount(mean)} on average; {percent(share)} of that is thinking."
    elif key == "steps":
        shortest = world.shortest_paths(np.array([solution.goal]))[0, starts].mean()
        text = f"A trip takes {amount(mean)} on average; the shortest take {amount(shortest)}."
    else:
        text = f"The agent is most often in state {most}: {percent(values[most])} of its time."
    if cut_off := len(world.states) - len(starts) - 1:
        text += f" {counted(cut_off, 'hatched state')} cannot reach the goal."
    if max(world.rows, world.cols) > ROOM_FOR_ARROWS:
        text += " The cells are too small for arrows."
    return text
