"""Allais's reversal, as a β that depends on the choice offered."""

from __future__ import annotations

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from cogeo_core.thermodynamics import Allais, Lottery, allais, lottery_curve

from ...figures.thermodynamics.choices import gamble_chart
from ...figures.thermodynamics.parts import CURVE_BETAS, signed
from ...ui.cards import card, graph, table
from ...ui.controls import slider
from ...ui.updates import Children, Plot, Updates
from ...view import View
from ...view.settings import number
from ...wording import amount
from .experiment import Experiment, any_beta, beta_slider, result

FIRST = any_beta("allais_first_beta", -4)
SECOND = any_beta("allais_second_beta", -0.5)
PRIZE = number("allais_prize", 5, 1.2, 20, label="The large prize")
CHOICES = {"allais-first": FIRST, "allais-second": SECOND}
LEANINGS = {-1: "the careful gamble", 0: "either gamble", 1: "the bold gamble"}


def controls() -> list[Component]:
    ends = ("Risk-averse", "Risk-seeking")
    return [
        beta_slider(FIRST, "β in the first choice", "first beta", ends),
        beta_slider(SECOND, "β in the second", "second beta", ends),
        slider(PRIZE, "Large prize, millions", (1.2, 1.5, 2, 3, 4, 5, 7, 10, 20), name="prize"),
    ]


def cards() -> list[Component]:
    titles = ("First choice: a sure thing is on offer", "Second choice: nothing is sure")
    choices = [
        result(
            name,
            title,
            "The second choice is the first, with an 89 % chance of one million taken out of both "
            "gambles. That changes both partition sums alike, so both choices turn at the same β.",
            "Z_{bold} − Z_{careful} = 0.01 + 0.1 e^{β·prize} − 0.11 e^{β}",
            html.Div(id=f"{name}-gambles", className="gambles"),
            graph(name, title),
            terms=("certainty-equivalent", "gibbs-distribution"),
        )
        for name, title in zip(CHOICES, titles, strict=True)
    ]
    return [card("allais-verdict", "Is it a reversal?", html.P(id="allais-verdict")), *choices]


def run(view: View) -> Updates:
    found = allais(view[FIRST], view[SECOND], view[PRIZE])
    updates: Updates = [Children("allais-verdict", _verdict(found))]
    for (name, setting), gambles, leaning in zip(
        CHOICES.items(), found.choices, found.leanings, strict=True
    ):
        curves = [lottery_curve(gamble.prior, gamble.utility, CURVE_BETAS) for gamble in gambles]
        updates.append(Plot(name, gamble_chart(gambles, curves, found.threshold, setting.key)))
        updates.append(Children(f"{name}-gambles", _gambles(gambles)))
        updates.append(
            Children(
                f"{name}-reading", f"At β = {signed(view[setting])} it takes {LEANINGS[leaning]}."
            )
        )
    return updates


def _gambles(gambles: Sequence[Lottery]) -> Component:
    prizes = [f"{prize:g} million" if prize else "Nothing" for prize in gambles[0].utility]
    rows = [
        [name, *(f"{100 * p:.0f} %" for p in g.prior), f"{g.certainty_equivalent:.4f}"]
        for name, g in zip(("Careful", "Bold"), gambles, strict=True)
    ]
    return table(["Gamble", *prizes, "Worth"], rows)


def _verdict(found: Allais) -> str:
    first, second = (LEANINGS[leaning] for leaning in found.leanings)
    turn = f"Both choices turn at β = {amount(found.threshold)}"
    if 0 in found.leanings:
        return (
            f"No: {first}, then {second}. Gambles that are worth the same leave no preference to "
            f"reverse. {turn}."
        )
    if not found.reversal:
        return f"No: {first}, then {second}. {turn}, so a reversal needs a β on each side of that."
    usual = "as Allais predicted" if found.leanings[0] < 0 else "the opposite of Allais’s pattern"
    return f"Yes: {first}, then {second}, {usual}. {turn}, so no single β could do this."


EXPERIMENT = Experiment(
    "Allais’s reversal",
    "Many people take a sure million over a richer gamble, yet go for the larger prize once "
    "neither option is sure. Expected utility cannot do both, and nor can any one β. In our "
    "illustration the offer itself sets β: a sure thing makes the chooser more wary.",
    ["V = (1/β) ln Σ_{x} p_{0}(x) e^{βU(x)}"],
    controls,
    cards,
    run,
    "Units here: utility is money, in millions, and information is in nats.",
)
