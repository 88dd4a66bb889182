"""Estimates and comparisons in plain words."""

from __future__ import annotations

import numpy as np
from scipy.special import stdtrit

from cogeo_core.drawing.quantities import MEASURE_NAMES
from cogeo_core.world import Floats

from ...compute.behaviour.analysis import Comparison
from ...compute.behaviour.estimates import Estimate
from ...wording import joined

LIKELIHOOD = "log-likelihood = Σ_{steps} ln( (1 − ε) π_{β}(a|s) + ε ⁄ |A(s)| )"
MODEL_NAMES = {
    "decision": MEASURE_NAMES["decision"],
    "inforl": MEASURE_NAMES["inforl"],
    "linear": "Linear RL",
    "shortest": "Noisy shortest path",
    "random": "Random walk",
}


def figures(value: float, count: int = 2) -> str:
    """A number to so many significant figures, with no exponent."""
    return np.format_float_positional(value, count, unique=False, fractional=False, trim="-")


def _figures(estimate: Estimate) -> tuple[str, str, str]:
    """The interval's ends and the estimate, with a third figure if two would not part them."""
    count = 2 if estimate.high > 1.5 * estimate.low else 3
    low, beta, high = (figures(x, count) for x in (estimate.low, estimate.beta, estimate.high))
    return low, beta, high


def headline(estimate: Estimate) -> str:
    """The estimate, or the bound if the interval is open."""
    low, beta, high = _figures(estimate)
    if estimate.has_low and estimate.has_high:
        return f"β = {beta}"
    return f"β ≥ {low}" if estimate.has_low else f"β ≤ {high}" if estimate.has_high else "β unknown"


def interval(estimate: Estimate) -> str:
    low, beta, high = _figures(estimate)
    if estimate.has_low and estimate.has_high:
        return f"95 % interval {low} to {high}"
    if not (estimate.has_low or estimate.has_high):
        return "every β fits these steps"
    side, other = ("a lower", "higher") if estimate.has_low else ("an upper", "lower")
    best = "" if estimate.at_edge else f"{beta} fits best, but "
    return f"only {side} bound: {best}no {other} β is ruled out"


def stated(estimate: Estimate) -> str:
    return f"{headline(estimate)} ({interval(estimate)})"


def apart(first: Estimate, second: Estimate) -> bool:
    return first.low > second.high or second.low > first.high


def margins(found: Comparison) -> Floats:
    """[model]: half the width of the 95 % interval of its difference from the best."""
    return np.asarray(stdtrit(found.units - 1, 0.975) * found.error)


def verdict(found: Comparison) -> str:
    """Whether the paper's model wins, loses, or cannot be told from a rival."""
    own, best = found.models.index("decision"), int(found.held_out.argmax())
    names, clear = (
        [MODEL_NAMES[model] for model in found.models],
        margins(found) < -found.difference,
    )
    papers = f"The paper’s model, {names[own]},"
    if best != own:
        lead = f"{figures(-found.difference[own])} ± {figures(margins(found)[own])} nats a step"
        if clear[own]:
            return f"{papers} loses: {names[best]} predicts these paths better, by {lead}."
        return f"{papers} is not the best, nor clearly worse: {names[best]} leads it by {lead}."
    if close := [name for row, name in enumerate(names) if row != own and not clear[row]]:
        return f"{papers} scores best, but these paths cannot tell it from {joined(close)}."
    return f"{papers} wins: it predicts these paths better than each rival."
