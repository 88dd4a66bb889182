"""A prior drawn as a compass, on a tile of its own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from dash import html
from dash.development.base_component import Component

from cogeo_core.world import GridWorld

from ...figures.priors import ARROWS
from ...wording import percent


def tile(
    title: str, world: GridWorld, prior: Iterable[float], *children: Any, shown: bool = False
) -> Component:
    marks: dict[str, Any] = {"data-shown": str(shown).lower()}
    return html.Div([html.H3(title), _compass(world, list(prior)), *children], **marks)


def _compass(world: GridWorld, prior: list[float]) -> Component:
    cells = [html.Span("habit", className="middle")]
    for name, (down, across), chance in zip(world.actions, world.moves, prior, strict=True):
        style = {"gridArea": f"{2 + down} / {2 + across}", "--chance": f"{chance / max(prior):.2f}"}
        text: list[Any] = [ARROWS[name], html.Br(), percent(round(chance, 3))]
        cells.append(html.Span(text, style=style, className="" if chance else "dropped"))
    return html.Div(cells, className="compass")
