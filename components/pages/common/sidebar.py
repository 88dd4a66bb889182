"""The controls for the agent and its world, which most pages have at their side."""

from __future__ import annotations

from typing import Any

from dash import html
from dash.development.base_component import Component

from ...config import config
from ...ui.controls import slider
from ...view import keys
from . import agent, world

# Round numbers, evenly spread on a logarithmic scale. Few stops mean many cache hits.
_DECADE = (1, 1.1, 1.25, 1.4, 1.6, 1.8, 2, 2.25, 2.5, 2.75, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9)
BETA_STOPS = (*(round(step * 10.0**power, 6) for power in range(-2, 2) for step in _DECADE), 100.0)
SIDES = (3, min(51, config().max_side))


def sidebar(*controls: Any, sections: tuple[Any, ...] = ()) -> Component:
    """The shared sliders, then a page's own `controls`, then the folded sections."""
    beta = slider(
        keys.BETA,
        "β, bits worth one step",
        BETA_STOPS,
        name="beta",
        ends=("Thinking is dear", "Thinking is cheap"),
        box=True,
    )
    return html.Aside(
        [beta, *_world_sliders(), *controls, world.layout(), agent.layout(), *sections],
        className="sidebar",
    )


def world_sidebar() -> Component:
    """The world's controls alone, for a page on which the agent is measured and not set."""
    return html.Aside([*_world_sliders(), world.layout()], className="sidebar")


def _world_sliders() -> list[Component]:
    return [
        slider(keys.ROWS, "Grid size", span=SIDES, also=keys.COLS),
        slider(
            keys.NEIGHBOURHOOD,
            "Neighbourhood",
            list(keys.NEIGHBOURHOOD.options),
            ends=("4 moves", "8 moves"),
        ),
        world.title(),
    ]
