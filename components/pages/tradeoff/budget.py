"""The inverse question: the β for a budget of bits, or of steps."""

from __future__ import annotations

from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR, Context

from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.quantities import bump_note, units
from cogeo_core.outcomes import can_be_reached, outcome
from cogeo_core.solver import ConvergenceError, DivergenceError

from ... import compute
from ...compute import tradeoff
from ...ui.cards import card, formula, reading
from ...ui.controls import button, entry, segments
from ...ui.updates import Children, Updates
from ...view import View, keys
from ...wording import amount, named, unreachable
from .options import BUDGET, BUDGET_UNIT, panels


def layout() -> Component:
    about = [
        html.P(
            "Given bits, this finds the largest β that uses no more on an average trip to the "
            "goal. Given steps, it finds the smallest β that takes no more."
        ),
        formula("mean I(β) ≤ bits,  or  −mean V(β) ≤ steps"),
    ]
    question = [
        entry(BUDGET, "On average, use at most"),
        segments(BUDGET_UNIT, "Unit of the budget"),
    ]
    return card(
        "budget",
        html.H2("Find β for a budget", id="budget-title"),
        html.Div(question, className="toolbar"),
        html.Div(id="budget-answer", className="toolbar"),
        reading("budget-reading"),
        panel="budget",
        about=about,
        terms=("beta", "bits-and-nats"),
    )


@panels.panel
def budget(view: View) -> Updates:
    goal = named(view.world, view.goal, "goal")
    title: Updates = [Children("budget-title", f"Find β for a budget, to {goal}")]
    if not can_be_reached(view.world, view.goal):
        return [
            *title,
            Children("budget-answer", []),
            Children("budget-reading", unreachable(view.world, view.goal)),
        ]
    unit, agent = view[BUDGET_UNIT], view.any_agent
    found = tradeoff.budget(view.world, agent, view.goal, unit, view[BUDGET], view.shares_prior)
    answer: list[Component] = [html.B("No β meets it")]
    text = found.reason
    if found.beta is not None:
        beta = _rounded(view, found.beta)
        answer = [html.B(f"β = {beta:g}"), button("Go to this β", sets={keys.BETA.key: beta})]
        bits, steps = units(agent)
        means = f"That takes {amount(found.information)} {bits} and {amount(found.steps)} {steps}."
        texts = {"met": means, "spare": text}
        text = texts.get(found.status, f"No β meets it exactly. {text}")
    if unit == "steps" or found.status == "met":
        text += bump_note(view.world)
    return [*title, Children("budget-answer", answer), Children("budget-reading", text)]


def _rounded(view: View, beta: float) -> float:
    """β to four figures, unless that leaves the budget, as it can beside a jump."""
    bits = view[BUDGET_UNIT] == "bits"
    rounding = Context(prec=4, rounding=ROUND_FLOOR if bits else ROUND_CEILING)
    short = float(rounding.create_decimal(repr(beta)))
    with suppress(ConvergenceError, DivergenceError, compute.Inapplicable):
        agent = compute.shared_agent(view.world, view.agent_at(short), view.shares_prior)
        means = outcome(compute.solution(view.world, agent, view.goal))
        if (means.information if bits else -means.value) <= view[BUDGET]:
            return short
    return beta
