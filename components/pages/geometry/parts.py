"""What the page's maps and their readings share."""

from __future__ import annotations

from typing import Any

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core.world import Floats, Integers, World

from ...ui.cards import card, graph, reading
from ...view import View
from .options import NUMBERS


def map_card(name: str, title: str, about: Any, tools: Any = None, shape: str = "map") -> Component:
    heading = html.H2(title, id=f"{name}-title")
    body = graph(name, title, shape), reading(f"{name}-reading")
    return card(name, heading, *body, panel="study", about=about, tools=tools)


def labels(view: View) -> str:
    return "states" if view[NUMBERS] else "auto"


def extreme(values: Floats) -> int:
    """The index of the greatest finite value. Of several that tie, it is the first."""
    return int(np.where(np.isfinite(values), values, -np.inf).astype(np.float32).argmax())


def varies(values: Floats) -> bool:
    """Whether the finite values differ by more than the solver's round-off."""
    finite = values[np.isfinite(values)]
    return bool(len(finite) and np.ptp(finite) > 1e-4)


def thinned(world: World, shown: Integers, noun: str) -> str:
    count, total = int((shown >= 0).sum()), len(world.states)
    return f" This shows {count} of {total:,} {noun}, evenly spread." if count < total else ""
