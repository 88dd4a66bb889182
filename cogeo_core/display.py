"""How a result shows itself in a notebook. Matplotlib is imported only when one asks."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from .world import World

_MOST_GOALS = 4


def goal_names(world: World, goals: Sequence[int]) -> str:
    """`a or b`, with a count in place of the names of many."""
    names = [world.name(goal) for goal in goals[:_MOST_GOALS]]
    return " or ".join(names) if len(goals) <= _MOST_GOALS else f"any of {len(goals)} states"


def picture(result: object, draw: Callable[[ModuleType, Any], object]) -> bytes:
    """A PNG of what `draw(cogeo_core.plot, ax)` makes, under the result's `repr`."""
    from . import plot
    from .plot.files import figure_bytes

    title = textwrap.fill(repr(result).removeprefix("<").removesuffix(">"), 46, max_lines=3)
    return figure_bytes(lambda ax: draw(plot, ax), "png", title, dpi=90)
