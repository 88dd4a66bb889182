"""A bounded lottery, with outcomes that the reader edits."""

from __future__ import annotations

import math

import numpy as np
from dash.development.base_component import Component

from cogeo_core.thermodynamics import Lottery, Trial, lottery, lottery_curve

from ...figures.thermodynamics import lottery as figures
from ...figures.thermodynamics.parts import CURVE_BETAS, chance, likeliest
from ...ui.controls import segments
from ...ui.updates import Children, Plot, Updates
from ...view import View
from ...wording import amount, joined
from .experiment import Experiment, any_beta, beta_slider, result
from .sheet import NO_FAULT, Sheet, presets_key

BETA = any_beta("lottery_beta", 1.5)
OUTCOMES = presets_key("outcomes", {"lunch": "Lunch", "rare": "Long shot", "unknown": "Unheard of"})
SHEET = Sheet(
    OUTCOMES,
    {
        "lunch": "Crisps,0.2,0,0;Toast,0.4,1,0;Soup,0.25,2,1;Curry,0.1,3,0;Feast,0.05,4,1",
        "rare": "Loss,0.3,-1,0;Nothing,0.699,0,1;Jackpot,0.001,5,1",
        "unknown": "Walk,0.5,0,1;Bus,0.3,1,1;Bicycle,0.2,2,2;Teleport,0,5,0",
    },
    {"name": "", "prior": "", "utility": "", "own weight": "0"},
    "outcome",
    12,
)


def controls() -> list[Component]:
    return [
        beta_slider(BETA, "β, resources", "lottery beta", ("Seeks the worst", "Seeks the best")),
        segments(OUTCOMES, "Start from"),
    ]


def cards() -> list[Component]:
    return [
        result(
            "lottery-choice",
            "What gets chosen",
            "The habit, or prior, is what the agent does without thinking. Thinking tilts it "
            "towards high utility, but can never reach an outcome of prior 0.",
            "p(x) = p_{0}(x) e^{βU(x)} ⁄ Z",
            terms=("prior", "utility", "gibbs-distribution"),
        ),
        result(
            "lottery-worth",
            "What the lottery is worth",
            "The certainty equivalent runs from the worst utility, through the prior’s mean, to "
            "the best. The band is the cost of information. Click a curve to set β.",
            "V = E_{p}[U] − KL(p ‖ p_{0}) ⁄ β",
            terms=("certainty-equivalent", "kl-divergence"),
        ),
        SHEET.card("Outcomes", "Weights are scaled to sum to 1."),
        result(
            "lottery-frontier",
            "Can you do better?",
            "Type a distribution under “own weight”. The grey curve is the most and the least "
            "utility that a number of nats can reach. Each dotted line takes off the cost of the "
            "nats, and meets the axis at the score.",
            "score(q) = E_{q}[U] − KL(q ‖ p_{0}) ⁄ β",
            terms=("kl-divergence", "bits-and-nats"),
        ),
        result(
            "lottery-potentials",
            "Potentials",
            "The habit can be written as a potential, which for β > 0 is low at likely outcomes. "
            "Utility lowers each potential by U, and the choice follows the new ones.",
            "φ_{0} = −(1/β) ln p_{0},  p ∝ e^{−β(φ₀ − U)}",
            terms=("gibbs-distribution", "utility"),
        ),
    ]


def read_lottery(view: View) -> tuple[Lottery, list[str], list[float]]:
    """The table's lottery at the view's β, its outcomes' names, and the reader's own weights."""
    rows = SHEET.rows(view)
    prior, utility = SHEET.weights(rows, "prior"), [row.number("utility") for row in rows]
    own = [row.number("own weight", 0, blank=0) for row in rows]
    return lottery(prior, utility, view[BETA]), [row.label for row in rows], own


def run(view: View) -> Updates:
    choice, labels, own = read_lottery(view)
    prior, utility = choice.prior, choice.utility
    trial = choice.trial(own) if any(own) else None
    curve = lottery_curve(prior, utility, CURVE_BETAS)
    # Scaled to the utilities, so that the frontier is smooth whatever their size.
    frontier = lottery_curve(prior, utility, CURVE_BETAS * 4 / max(np.ptp(utility), 1e-9))
    return [
        *NO_FAULT,
        Plot("lottery-choice", figures.probability_chart(choice, labels)),
        Children("lottery-choice-reading", _chosen(choice, labels)),
        Plot("lottery-worth", figures.worth_chart(choice, curve, BETA.key)),
        Children(
            "lottery-worth-reading",
            f"Certainty equivalent {amount(choice.certainty_equivalent)} = "
            f"expected utility {amount(choice.expected_utility)} "
            f"{'−' if choice.beta >= 0 else '+ an adversary’s'} information cost "
            f"{amount(abs(choice.information_cost))}.",
        ),
        Plot("lottery-frontier", figures.frontier_chart(choice, frontier, trial)),
        Children("lottery-frontier-reading", _verdict(choice, trial)),
        Plot("lottery-potentials", figures.potential_chart(choice, labels)),
        Children("lottery-potentials-reading", _potentials(choice, labels)),
    ]


def _chosen(choice: Lottery, labels: list[str]) -> str:
    top = likeliest(choice.probabilities)
    names, share = joined([labels[each] for each in top]), chance(choice.probabilities[top[0]])
    text = f"{names} tie: each is chosen {share} of the time."
    if len(top) == 1:
        habit = chance(choice.prior[top[0]])
        text = f"{names} is chosen {share} of the time, against {habit} by habit."
    return f"{text} The change takes {amount(choice.information)} nats."


def _verdict(choice: Lottery, trial: Trial | None) -> str:
    if trial is None:
        return "Type a distribution under “own weight” to try it."
    if math.isinf(trial.information):
        return "Yours uses an outcome that the habit never picks, which takes infinitely many nats."
    if math.isinf(trial.score):
        return "At β = 0 any change from the habit is infinitely dear, and so is yours."
    scores = f"Yours scores {amount(trial.score)}, against {amount(choice.certainty_equivalent)}."
    if choice.beta < 0:
        return f"{scores} At β < 0 the aim is a low score, and none is lower."
    return f"{scores} None scores above the bounded choice."


def _potentials(choice: Lottery, labels: list[str]) -> str:
    if choice.beta == 0:
        return "At β = 0 the potentials are infinite, so no utility can shift them."
    top = [labels[each] for each in likeliest(choice.probabilities)]
    ends = f"{joined(top)} {'ends' if len(top) == 1 else 'tie for'}"
    if choice.beta < 0:
        return f"At β < 0 a high potential is likely, and {ends} highest."
    return f"Utility lowers each potential, and a low one is likely. {ends} lowest."


EXPERIMENT = Experiment(
    "A bounded lottery",
    "An agent starts from a habit, and pays 1/β for every nat by which it departs from it. At "
    "β = 0 it cannot afford to think, and at +∞ it always takes the best. A negative β describes "
    "an adversary, or a pessimist’s picture of the world.",
    ["p(x) = p_{0}(x) e^{βU(x)} ⁄ Z", "V = (1/β) ln Σ_{x} p_{0}(x) e^{βU(x)}"],
    controls,
    cards,
    run,
)
