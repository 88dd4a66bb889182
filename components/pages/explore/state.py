"""The numbers of the selected state, which is the start."""

from __future__ import annotations

import math

from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.quantities import discounts, steps_name
from cogeo_core.outcomes import can_be_reached
from cogeo_core.solver import Solution
from cogeo_core.world import STATE_CLASSES, GridWorld

from ... import compute
from ...figures import marks
from ...ui.cards import card, formula
from ...ui.controls import Widget
from ...ui.updates import Children, Marks, Prop, Updates
from ...view import View, keys
from ...wording import amount, named, percent
from .explanations import policy_formula
from .options import CLOSER, panels
from .tiles import likeliest, move_label

_SMALL_CHANGES = {
    True: "small changes to the habit die away",
    False: "some small changes to the habit grow",
}


def layout() -> Component:
    about = [
        html.P(
            "What the trip from the start to the goal costs, and how the agent chooses its first "
            "move. Each bar is the policy π here, and its tick the habit q. Straying from the "
            "habit is what costs bits."
        ),
        html.Div(id="state-formula"),
        html.P(
            "A solution is stable if its habit returns after any small change, even one that "
            "favours one of two moves that are alike."
        ),
    ]
    title = html.H2("The start", id="state-title")
    return card(
        "state",
        title,
        Widget("StateNumbers", id="state"),
        panel="state",
        about=about,
        terms=("beta", "policy", "prior"),
    )


@panels.panel
def state(view: View) -> Updates:
    world, start, goal = view.world, view.start, view.goal
    solution = view.solution
    place = f", {STATE_CLASSES[world.classes[start]]}" if isinstance(world, GridWorld) else ""
    return [
        Children("state-title", f"Start: {named(world, start)}{place}"),
        Prop("state", "numbers", _numbers(solution, start) | {"standing": _stability(view)}),
        Children("state-formula", formula(policy_formula(view.agent))),
        Marks("selection", marks.ends(start, goal, world)),
    ]


def _numbers(solution: Solution, start: int) -> dict[str, object]:
    world, policy, prior = solution.world, solution.policy[start], solution.prior
    if math.isinf(solution.free_energy[start]):
        name = named(world, start, "State")
        return {"note": f"{name} is cut off from the goal, so its cost is infinite."}
    if start == solution.goal:
        return {"note": "The start is the goal, so the trip is free. Choose another start."}
    shown = likeliest(policy + 1e-3 * prior)
    chances = zip(shown, policy[shown], prior[shown], strict=True)
    return {
        "terms": _terms(solution, start),
        "actions": [
            (move_label(world, move), round(chance, 4), round(habit, 4), _chance(chance))
            for move, chance, habit in chances
        ],
        "scope": f"the likeliest {len(shown)} of {len(prior)}" if len(shown) < len(prior) else None,
    }


def _chance(chance: float) -> str:
    """A percentage that is short enough to stand over a bar."""
    return percent(round(chance, 3), most_decimals=1)


def _terms(solution: Solution, start: int) -> list[tuple[str, str, str]]:
    agent, steps = solution.agent, -solution.value[start]
    cost, bits = solution.free_energy[start], solution.information[start]
    kind, single = "discounted " if discounts(agent) else "", agent.measure == "relevant"
    terms = [
        ("", amount(cost), "cost" if single or agent.environment_beta else "free energy F"),
        ("=", amount(steps), steps_name(agent, solution.world)),
        ("+", amount(bits), "bits, this move" if single else f"{kind}bits"),
        ("/", f"{agent.beta:g}", "β"),
    ]
    if agent.environment_beta:
        risk = cost - steps - bits / agent.beta
        sign, name = ("+", "risk aversion") if risk > 0 else ("−", "risk seeking")
        terms.append((sign, amount(abs(risk)), name))
    return terms


def _stability(view: View) -> dict[str, object]:
    """A line on the solution's stability, and the button that goes with it."""
    if not can_be_reached(view.world, view.goal):
        return {}
    if view.agent.fixed_prior(view.world) is not None:
        return {"text": "The habit is held fixed, so there is just one solution."}
    stable = compute.stability(view.world, view.agent, view.goal, view.initial_prior).stable
    verdict = "stable" if stable else "unstable"
    if view.other_solution:
        text = f"Another solution, {verdict}. Geometry and infodesics use the default ones."
        return {"text": text, "button": "Show the default", "sets": {keys.INITIAL_PRIOR.key: None}}
    line: dict[str, object] = {"text": f"{verdict.capitalize()}: {_SMALL_CHANGES[stable]}."}
    if view.adapts_prior and not stable:
        line |= {"button": "Find other solutions", "sets": {CLOSER.key: "solutions"}}
    return line
