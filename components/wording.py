"""Numbers, routes and measures as the page writes them."""

from __future__ import annotations

import math
import re
import statistics
from collections.abc import Callable, Iterable, Sequence

from cogeo_core.drawing.labels import shortened
from cogeo_core.world import GridWorld, World

ROUND_OFF = 1e-7
_KEYWORDS = {"environment_beta": "the environment’s β of", "beta": "β", "prior": "habit"}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def amount(value: float) -> str:
    """As `short`, but a small value keeps two figures unless it is round-off."""
    if not ROUND_OFF <= abs(value) < 0.0995:
        return short(value)
    digits, _, power = f"{value:#.2g}".partition("e")
    return digits.replace("-", "−") + (
        f" × 10{str(int(power)).translate(_RAISED)}" if power else ""
    )


def measured(value: float, unit: str) -> str:
    """An amount with its unit: 3.00 steps, or a cost of 3.00."""
    return f"a {unit} of {amount(value)}" if unit.endswith("cost") else f"{amount(value)} {unit}"


def short(value: float) -> str:
    """Two decimals under 10, one under 1,000, and none beyond."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    decimals = 2 if abs(value) < 9.995 else 1 if abs(value) < 999.95 else 0
    return f"{value:z,.{decimals}f}".replace("-", "−")


def cell_format(values: Iterable[float]) -> Callable[[float], str]:
    """How to write a map's values: as `short`, unless most are too small to be told apart so."""
    sizes = [abs(value) for value in values if 1e-5 <= abs(value) < math.inf]
    typical = statistics.median(sizes or [1])
    if typical >= 0.0995:
        return short
    if typical >= 0.000995:
        return lambda value: f"{value:z.4f}".replace("-", "−") if abs(value) < 1 else short(value)
    return lambda value: f"{value:z.1e}".replace("e-0", "e-").replace("-", "−") if value else "0"


def percent(share: float, most_decimals: int = 2) -> str:
    decimals = 0 if abs(share) >= 0.0995 or abs(share) < 5e-5 else 1 if abs(share) >= 0.00995 else 2
    return f"{100 * share:z.{min(decimals, most_decimals)}f} %".replace("-", "−")


def saving(gap: float) -> str:
    """A route's gap, in words."""
    if abs(gap) < 5e-5:
        return "same cost"
    return f"{percent(abs(gap))} {'cheaper' if gap < 0 else 'dearer'}"


def joined(names: Sequence[str]) -> str:
    """A, B and C."""
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def label(world: World, state: int) -> str:
    """A state's name, cut short if it is very long, or else its number."""
    return shortened(world.name(state), 40)


def named(world: World, state: int, noun: str = "state") -> str:
    """A state in a sentence: its name alone, or `noun` and its number."""
    return label(world, state) if world.names else f"{noun} {state}"


def path(world: World, states: Iterable[int]) -> str:
    return " → ".join(label(world, state) for state in states)


def state_noun(world: World) -> str:
    return "free cell" if isinstance(world, GridWorld) else "state"


def extent(world: World) -> str:
    """A grid's rows and columns, or another world's number of states."""
    if isinstance(world, GridWorld):
        return f"{world.rows} × {world.cols}"
    return counted(len(world.states), "state")


def solver_message(error: Exception) -> str:
    """The solver's error as a sentence, with the screen's words in place of its keywords."""
    text = re.sub(r"\b(environment_beta|beta|prior)\b", lambda word: _KEYWORDS[word[0]], str(error))
    return f"{text[:1].upper() if text[:1].isascii() else text[:1]}{text[1:].rstrip('.')}."


def unreachable(world: World, goal: int) -> str:
    return f"No state can reach {named(world, goal, 'goal')}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
