"""The parts that every experiment has, and the slider for a β of either sign."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dash import html
from dash.development.base_component import Component

from ...ui.cards import card, formula, graph, reading
from ...ui.controls import slider
from ...ui.updates import Updates
from ...view import Setting, View
from ...view.settings import number

_RISING = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4, 6, 10, 20)
BETA_STOPS = (-math.inf, *(-beta for beta in reversed(_RISING)), 0, *_RISING, math.inf)
NATS = "Units here: utilities, which are maximised, and nats. The other pages use costs and bits."


@dataclass(frozen=True)
class Experiment:
    title: str
    story: str
    formulas: Sequence[str]
    controls: Callable[[], list[Component]]  # the first stays in reach on a phone
    cards: Callable[[], list[Component]]
    run: Callable[[View], Updates]
    units: str = NATS


def any_beta(key: str, default: float) -> Setting[float]:
    return number(key, default, -math.inf, math.inf, label="β")


def beta_slider(setting: Setting[float], label: str, name: str, ends: tuple[str, str]) -> Component:
    return slider(setting, label, BETA_STOPS, name=name, ends=ends, box=True)


def result(
    name: str, title: str, about: str, equation: str, *pictures: Component, terms: Sequence[str]
) -> Component:
    """A card with the graph `name` (or else `pictures`), and the reading `name-reading`."""
    shown = pictures or [graph(name, title)]
    more = [html.P(about), formula(equation)]
    return card(name, title, *shown, reading(f"{name}-reading"), about=more, terms=terms)
