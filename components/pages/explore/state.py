"""The numbers of the selected state, which is the start."""

from __future__ import annotations

import math

from dash import html
from dash.development.base_component import Component

from cogeo_core.solver import Solution
from cogeo_core.world import STATE_CLASSES

from ... import results
from ...cards import card, formula
from ...controls import Widget
from ...figures import marks
from ...panels import Updates
from ...view import View
from ...wording import amount, percent
from .options import panels

ARROWS = dict(zip(("N", "NE", "E", "SE", "S", "SW", "W", "NW"), "↑↗→↘↓↙←↖", strict=True))


def layout() -> Component:
    about = [
        html.P(
            "What the trip from the start to the goal costs, and how the agent chooses its first "
            "move. Each bar is the policy π here, and its tick the habit q. Straying from the "
            "habit is what costs bits."
        ),
        formula("π(a|s) = q(a) 2^{−β (Q(s, a) − F(s))}"),
    ]
    title = html.H2("The start", id="state-title")
    return card("state", title, Widget("StateNumbers", id="state"), panel="state", about=about)


@panels.panel
def state(view: View) -> Updates:
    world, start, goal = view.world, view.start, view.goal
    solution = results.solution(world, view.agent, goal)
    return {
        "state-title": f"Start: state {start}, {STATE_CLASSES[world.classes[start]]}",
        "state.numbers": _numbers(solution, start),
        "@marks": {"selection": marks.ends(start, goal, world)},
    }


def _numbers(solution: Solution, start: int) -> dict[str, object]:
    cost, bits = solution.free_energy[start], solution.information[start]
    if math.isinf(cost):
        return {"note": f"State {start} is cut off from the goal, so its cost is infinite."}
    if start == solution.goal:
        return {"note": "The start is the goal, so the trip is free. Choose another start."}
    chances = zip(solution.world.actions, solution.policy[start], solution.prior, strict=True)
    return {
        "terms": [
            ("", amount(cost), "free energy F"),
            ("=", amount(-solution.value[start]), "steps"),
            ("+", amount(bits), "bits"),
            ("/", f"{solution.agent.beta:g}", "β"),
        ],
        "actions": [
            (f"{ARROWS[name]} {name}", round(chance, 4), round(habit, 4), percent(round(chance, 3)))
            for name, chance, habit in chances
        ],
    }
