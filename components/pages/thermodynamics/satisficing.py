"""Satisficing: draw from an urn, keep the best, and stop when it no longer pays."""

from __future__ import annotations

from dash.development.base_component import Component

from cogeo_core import thermodynamics
from cogeo_core.thermodynamics import Satisficing

from ...figures.thermodynamics import sampling as figures
from ...figures.thermodynamics.parts import chance
from ...ui.controls import segments, slider
from ...ui.updates import Children, Plot, Updates
from ...view import View
from ...view.settings import choice, number, whole
from ...wording import amount, counted
from .experiment import Experiment, result

MOST = 600
PUBLISHED_BEST = 35  # in the caption of Figure 4, whose settings are the defaults here

DRAWS = whole("draws", 8, 0, MOST)
COST = number("draw_cost", 0.02, 0, 10, label="The cost of a draw")
MEAN = number("draw_mean", 5, 1, 10, label="The Poisson mean")
UTILITY = choice("draw_utility", {"rank": "ln F₀(v)", "number": "The number v"})


def controls() -> list[Component]:
    draws = (*range(20), *range(20, 40, 2), *range(40, 160, 8), *range(160, MOST + 1, 40))
    costs = (0, 0.002, 0.005, 0.01, 0.015, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5, 1)
    ends = ("Take the first", "Keep looking")
    return [
        slider(DRAWS, "Further draws, M", draws, name="draws", ends=ends, box=True),
        slider(COST, "Cost of a draw", costs, box=True),
        slider(MEAN, "Poisson mean, λ", [half / 2 for half in range(2, 21)], name="Poisson mean"),
        segments(UTILITY, "Utility in the Gibbs distribution"),
    ]


def cards() -> list[Component]:
    return [
        result(
            "draws-best",
            "The best ball so far",
            "The balls are numbered 1 to 10, by a truncated Poisson distribution with cumulative "
            "F₀. A Gibbs distribution follows the best draw most closely when its utility is "
            "ln F₀, which depends only on a ball’s rank.",
            "F_{M}(v) = F_{0}(v)^{M + 1}",
            terms=("satisficing", "gibbs-distribution"),
        ),
        result(
            "draws-returns",
            "When to stop",
            "Each draw adds less than the last, and costs the same. Click a curve to set M.",
            "M* = argmax E[v] − M c",
            terms=("satisficing",),
        ),
        result(
            "draws-gap",
            "Draws act as β (Theorem 4)",
            "With α = M + 1, both distributions close in on the best ball, so their difference "
            "stays under a bound that falls exponentially. Here q is that ball’s prior and Δ its "
            "lead in utility.",
            "gap ≤ max{ (1 − q)^{α}, e^{−αΔ} (1 − q) ⁄ q }",
            terms=("satisficing", "gibbs-distribution"),
        ),
    ]


def run(view: View) -> Updates:
    draws = view[DRAWS]
    prior, values = thermodynamics.truncated_poisson(view[MEAN])
    utility = thermodynamics.log_rank(prior, values) if view[UTILITY] == "rank" else values
    best = thermodynamics.best_of(prior, values, draws + 1)
    gibbs = thermodynamics.lottery(prior, utility, draws + 1)
    returns = thermodynamics.satisficing(prior, values, view[COST], MOST)
    closing = thermodynamics.gibbs_gap(prior, utility, MOST)
    published = PUBLISHED_BEST if all(view[key] == key.default for key in (COST, MEAN)) else None
    return [
        Plot("draws-best", figures.best_chart(values, best, gibbs)),
        Children(
            "draws-best-reading",
            f"The best of {counted(draws + 1, 'draw')} is "
            f"{amount(returns.expected[draws])} on average, "
            f"and a 10 with chance {chance(best[-1])}.",
        ),
        Plot("draws-returns", figures.returns_chart(returns, draws, published, DRAWS.key)),
        Children("draws-returns-reading", _advice(returns, view[COST], published)),
        Plot("draws-gap", figures.gap_chart(closing, draws, DRAWS.key)),
        Children(
            "draws-gap-reading",
            f"The largest difference is {_small(closing.gap[draws])} at M = "
            f"{draws}, and {_small(closing.gap[-1])} at {MOST}. It may grow before it falls.",
        ),
    ]


def _small(gap: float) -> str:
    return f"{gap:.2g}" if gap >= 1e-4 else "under 0.0001"


def _advice(returns: Satisficing, cost: float, published: int | None) -> str:
    best, net = returns.best, returns.net
    if not cost:
        return "Draws are free, so one more always pays, and there is no best M."
    if best == MOST:
        return f"Drawing still pays at M = {MOST}, the most that is tried here."
    text = f"It is best to stop at M = {best}, with {net[best]:.4f} after costs."
    if published:
        text += f" The paper reports {published}, which gives {net[published]:.4f}, almost as much."
    return text


EXPERIMENT = Experiment(
    "Satisficing",
    "This agent solves no equation. It draws numbered balls from an urn, keeps the best, and stops "
    "when its time is up. Seen from outside, it chooses much as a bounded lottery does, with the "
    "number of draws in the place of β.",
    ["P(best ≤ v) = F_{0}(v)^{M + 1}"],
    controls,
    cards,
    run,
)
