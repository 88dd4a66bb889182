"""The sidebar's section for how the agent prices information."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from cogeo_core.solver import DISCOUNTING

from ...ui.cards import section
from ...ui.controls import Widget, segments, select, slider, switch, when
from ...view import keys
from ...view.state import OWN_PRIOR

DISCOUNTS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.97, 0.98, 0.99, 1.0)
_RISK_STOPS = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0, 2.0, 5.0)
ENVIRONMENT_BETAS = (*(-stop for stop in reversed(_RISK_STOPS)), 0.0, *_RISK_STOPS)

_MEASURES = {
    "decision": "Bits for straying from a habit, which is the agent’s average move.",
    "inforl": "Bits for straying from a uniform choice of move.",
    "discounted": "Later steps and bits count for less, and the habit weighs all states alike.",
    "mir": "Later steps and bits count for less, and so do later visits in the habit.",
    "to_go": "Each step also pays for the bits in where it lands.",
    "relevant": "The bits of one decision, averaged over states. It defines no distance.",
}
_WEIGHTINGS = {
    "live": "By time spent there, with every trip counted alike.",
    "pooled": "By time spent there, so long trips count for more.",
    "uniform": "Every state counts alike.",
}


def layout() -> Component:
    weighting = [
        segments(keys.WEIGHTING, "How the habit weighs states"),
        *(when(keys.WEIGHTING, [key], _hint(text)) for key, text in _WEIGHTINGS.items()),
    ]
    discount = slider(
        keys.DISCOUNT,
        "Discount γ",
        DISCOUNTS,
        name="discount",
        ends=("Short-sighted", "Far-sighted"),
        box=True,
    )
    risk = slider(
        keys.ENVIRONMENT_BETA,
        "The environment’s β",
        ENVIRONMENT_BETAS,
        name="environment beta",
        ends=("Risk-averse", "Risk-seeking"),
        box=True,
    )
    certain = [
        when(keys.SOURCE, [""], _hint("Add a chance of a slip, under World, to try risk.")),
        when(
            keys.SOURCE, [""], _hint("Every move is certain here, so there is no risk."), show=False
        ),
    ]
    slippery = [
        Widget("WhenStochastic", risk, show=True),
        Widget("WhenStochastic", certain, show=False),
    ]
    shared = [
        switch(keys.SHARED_PRIOR, "One habit for all goals"),
        when(keys.SHARED_PRIOR, [1, "true"], _hint("It is the mean of the goals’ own habits.")),
    ]
    return section(
        "Agent",
        select(keys.MEASURE, "Measure"),
        *(when(keys.MEASURE, [key], _hint(text)) for key, text in _MEASURES.items()),
        when(keys.MEASURE, ["decision"], *weighting),
        when(keys.MEASURE, DISCOUNTING, discount),
        when(keys.MEASURE, OWN_PRIOR, *shared, show=False),
        when(keys.MEASURE, ["relevant"], *slippery, show=False),
    )


def _hint(text: str) -> Component:
    return html.P(text, className="reading")
