"""Ellsberg's urns, as a pessimistic belief."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from cogeo_core.thermodynamics import Ellsberg, ellsberg, lottery_curve

from ...figures.thermodynamics.choices import belief_chart, urn_chart
from ...figures.thermodynamics.parts import CURVE_BETAS, chance
from ...ui.controls import select, slider
from ...ui.updates import Children, Plot, Updates
from ...view import View
from ...view.settings import choice, whole
from ...wording import amount
from .experiment import Experiment, any_beta, beta_slider, result

BETA = any_beta("urn_beta", -3)
BALLS = whole("urn_balls", 100, 1, 200, label="The number of balls")
MIX = choice("urn_mix", {"any": "Any mix", "coin": "A toss per ball", "pure": "One colour"})


def controls() -> list[Component]:
    return [
        beta_slider(BETA, "β of the belief", "belief beta", ("Pessimist", "Optimist")),
        slider(BALLS, "Balls in an urn", (2, 4, 6, 10, 20, 50, 100, 200)),
        select(MIX, "Unknown urn"),
    ]


def cards() -> list[Component]:
    return [
        result(
            "urns",
            "The urns, as the bettor sees them",
            "Each picture is the share of red that the bettor expects. No single belief could put "
            "both colours below a half, which is why the usual preference is called a paradox.",
            "U(k) = the chance of winning, with k red balls",
            html.Div(id="urns", className="urns"),
            terms=("ambiguity",),
        ),
        result(
            "urn-belief",
            "A belief for each bet",
            "The make-up of the unknown urn is a bounded lottery, played by the environment. The "
            "known urn has only one possible make-up, so β has no effect on it.",
            "p(k) ∝ p_{0}(k) e^{βU(k)}",
            terms=("ambiguity", "gibbs-distribution"),
        ),
        result(
            "urn-worth",
            "What a bet is worth",
            "The worth lies between the tilted belief’s chance of winning and a half, because the "
            "environment pays for each nat of tilt. Click the curve to set β.",
            "V = (1/β) ln Σ_{k} p_{0}(k) e^{βU(k)}",
            terms=("certainty-equivalent", "bits-and-nats"),
        ),
    ]


def run(view: View) -> Updates:
    urns = ellsberg(view[BETA], view[BALLS], view[MIX])
    bet = urns.red
    curve = lottery_curve(bet.prior, bet.utility, CURVE_BETAS)
    return [
        Children(
            "urns",
            [
                _urn("Known urn", urns.known),
                _urn("Unknown, betting on red", bet.expected_utility),
                _urn("Unknown, betting on black", 1 - urns.black.expected_utility),
            ],
        ),
        Children(
            "urns-reading",
            "Whichever colour it bets on, the bettor expects to win "
            f"{chance(bet.expected_utility)} of the time from the unknown urn.",
        ),
        Plot("urn-belief", belief_chart(urns)),
        Children(
            "urn-belief-reading",
            f"Each bet moves the belief {amount(bet.information)} nats from the prior.",
        ),
        Plot("urn-worth", urn_chart(urns, curve, BETA.key)),
        Children(
            "urn-worth-reading",
            f"The unknown urn is worth {bet.certainty_equivalent:.3f} and the "
            f"known one {urns.known:.3f}: {_preference(urns)}.",
        ),
    ]


def _urn(title: str, red: float) -> Component:
    picture = html.Div(className="urn", style={"--red": round(red, 4)})
    return html.Figure([picture, html.Figcaption([title, html.B(f"{chance(red)} red")])])


def _preference(urns: Ellsberg) -> str:
    if urns.red.beta == 0:
        return "a Bayesian does not mind which"
    return f"the {'known' if urns.red.beta < 0 else 'unknown'} urn wins for both colours"


EXPERIMENT = Experiment(
    "Ellsberg’s urns",
    "One urn is half red and half black; the other holds an unknown mix. Most people would rather "
    "bet on the known urn, whichever colour wins. In our illustration a negative β does the same, "
    "by tilting the belief about the unknown urn against whichever bet is made.",
    ["V = (1/β) ln Σ_{k} p_{0}(k) e^{βU(k)}"],
    controls,
    cards,
    run,
)
