"""Numbers, routes and measures as the page writes them."""

from __future__ import annotations

import math
from collections.abc import Iterable

MEASURE_NAMES = {
    "decision": "Decision Information",
    "inforl": "InfoRL",
    "discounted": "Discounted Information",
    "mir": "MI regularisation",
    "to_go": "Information-to-go",
    "relevant": "Relevant Information",
}
ROUND_OFF = 1e-7
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def amount(value: float) -> str:
    """As `short`, but a small value keeps two figures unless it is round-off."""
    if not ROUND_OFF <= abs(value) < 0.0995:
        return short(value)
    digits, _, power = f"{value:#.2g}".partition("e")
    return digits.replace("-", "−") + (
        f" × 10{str(int(power)).translate(_RAISED)}" if power else ""
    )


def short(value: float) -> str:
    """For a cell: two decimals under 10, one under 1,000, and none beyond."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    decimals = 2 if abs(value) < 9.995 else 1 if abs(value) < 999.95 else 0
    return f"{value:z,.{decimals}f}".replace("-", "−")


def percent(share: float) -> str:
    decimals = 0 if abs(share) >= 0.0995 or abs(share) < 5e-5 else 1 if abs(share) >= 0.00995 else 2
    return f"{100 * share:z.{decimals}f} %".replace("-", "−")


def saving(gap: float) -> str:
    """A route's gap, in words."""
    if abs(gap) < 5e-5:
        return "same cost"
    return f"{percent(abs(gap))} {'cheaper' if gap < 0 else 'dearer'}"


def path(states: Iterable[int]) -> str:
    return " → ".join(map(str, states))


def unreachable(goal: int) -> str:
    return f"No state can reach goal {goal}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
