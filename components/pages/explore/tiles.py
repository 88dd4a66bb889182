"""A prior on a tile of its own: as a compass if its moves are directions, or else as a list."""

from __future__ import annotations

from typing import Any

import numpy as np
from dash import html
from dash.development.base_component import Component
from numpy.typing import ArrayLike

from cogeo_core.drawing.labels import shortened
from cogeo_core.world import COMPASS, Floats, Integers, World

from ...figures.priors import ARROWS, action_label
from ...wording import percent

MOST_MOVES = 8  # that a card or tile has room for


def likeliest(chances: Floats) -> Integers:
    """The actions that there is room to show, in the world's order."""
    return np.sort(np.argsort(-chances.round(9), kind="stable")[:MOST_MOVES])


def _points(world: World) -> bool:
    """Whether each action is a compass direction, wherever it is taken."""
    return set(world.actions) <= set(COMPASS) and not getattr(world, "labels", ())


def move_label(world: World, action: int) -> str:
    name = world.actions[action]
    return action_label(name) if _points(world) else shortened(name)


def tile(
    title: str, world: World, prior: ArrayLike, *children: Any, shown: bool = False
) -> Component:
    marks: dict[str, Any] = {"data-shown": str(shown).lower()}
    return html.Div([html.H3(title), _habit(world, np.asarray(prior)), *children], **marks)


def _habit(world: World, prior: Floats) -> Component:
    compass = _points(world)
    cells = [html.Span("habit", className="middle")]
    for action in likeliest(prior):
        name, chance = world.actions[action], prior[action]
        style = {"--chance": f"{chance / prior.max():.2f}"}
        if compass:
            style["gridArea"] = "{} / {}".format(*np.add(COMPASS[name], 2))
        text: list[Any] = [
            ARROWS[name] if compass else shortened(name),
            html.Br(),
            percent(round(chance, 3)),
        ]
        cells.append(html.Span(text, style=style, className="" if chance else "dropped"))
    if (rest := len(prior) - MOST_MOVES) > 0:
        cells.append(html.Span(f"and {rest} less likely", className="middle"))
    return html.Div(cells, className="habit-tiles" if compass else "habit-tiles listed")
