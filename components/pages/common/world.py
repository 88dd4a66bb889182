"""The sidebar's section for choosing and editing the world.

Drawing and undo need no server: they are in assets/editor/.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core import limits
from cogeo_core.presets import TASKS

from ...config import config
from ...figures.plans import silhouette
from ...ui.cards import section
from ...ui.controls import Widget, button, entry, segments, slider, switch, when
from ...ui.panels import EVERYWHERE
from ...ui.updates import Event, Updates
from ...view import Setting, View, keys
from ...view.settings import choice, number
from ...wording import counted, extent
from . import importing, presets
from .placing import WORLD_NAME, cleared

SLIP_STOPS = (0, 0.01, 0.02, *(round(0.05 * step, 2) for step in range(1, 11)), 0.6, 0.7, 0.8)
BUMP_STOPS = (0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 5, 10, 20, 50, 100)
MUD_STOPS = tuple(stop for stop in BUMP_STOPS if stop != 1)
SCRAMBLE_STOPS = tuple(step / 20 for step in range(21))

BRUSH = choice("brush", {"wall": "Wall", "mud": "Mud", "thin": "Thin wall", "door": "Door"})
MUD_COST = number(
    "mud_cost", 3, limits.MIN_BUMP_COST, limits.MAX_BUMP_COST, label="The cost of mud"
)

_PLACED = (keys.SOURCE, keys.WALLS, keys.START, keys.GOAL)
_REPLACED = (*_PLACED, keys.ROWS, keys.COLS)


def layout() -> Component:
    sides = (1, min(51, config().max_side))
    mud = slider(MUD_COST, "Cost of entering mud", MUD_STOPS, box=True)
    brushes = [segments(BRUSH, "Brush"), when(BRUSH, ["mud"], mud)]
    files = [_unlocked(importing.layout(), *_REPLACED), Widget("SaveWorld")]
    return section(
        "World",
        _unlocked(Widget("Editor", brushes), keys.WALLS),
        _unlocked(presets.grids(), *_PLACED),
        _unlocked(presets.tasks(), *_REPLACED, keys.NEIGHBOURHOOD),
        html.Div(files, className="button-row"),
        entry(WORLD_NAME, "Name", "for saved files"),
        slider(keys.ROWS, "Rows", span=sides, box=True),
        slider(keys.COLS, "Columns", span=sides, box=True),
        slider(keys.SLIP, "Chance of a slip", SLIP_STOPS, box=True),
        slider(keys.BUMP_COST, "Cost of a bump", BUMP_STOPS, box=True),
        slider(keys.SCRAMBLE, "Share of actions scrambled", SCRAMBLE_STOPS, box=True),
        when(keys.SCRAMBLE, [0], *_scrambling(), show=False),
        segments(keys.BLOCKED, "A blocked move is"),
        switch(keys.WRAP, "Join opposite edges"),
        when(keys.NEIGHBOURHOOD, ["moore"], switch(keys.CUT_CORNERS, "Cut the corners of walls")),
    )


def _scrambling() -> list[Component]:
    text = "In that share of the states, the actions’ names are shuffled, so a habit helps less."
    return [html.P(text, className="reading"), entry(keys.SCRAMBLE_SEED, "Seed of the shuffle")]


def _unlocked(tool: Component, *changed: Setting[Any]) -> Component:
    return Widget("Unlocked", tool, keys=[setting.key for setting in changed])


def click_switch() -> Component:
    options, brushes = [*keys.CLICK.options.items()], {**BRUSH.options, "thin": "Thin"}
    label = "A click on a state sets"
    return Widget(
        "ClickSwitch", setting=keys.CLICK.key, label=label, options=options, brushes=brushes
    )


def title() -> Component:
    """What the sidebar shows in place of the grid's sliders, while the world is another."""
    tools = (button("Back to a grid", sets=cleared()), importing.layout(again=True))
    return Widget("WorldTitle", [_unlocked(tool, *_REPLACED) for tool in tools])


@EVERYWHERE.panel
def world_states(view: View) -> Updates:
    """Describe a world that the browser cannot read from its keys (assets/runtime/world.js)."""
    if not (source := view[keys.SOURCE]):
        return [Event("world", None)]
    world = view.unscrambled
    has_geometry = len(world.states) <= config().max_geometry_states
    described = {
        "title": TASKS[source].title if source in TASKS else "Imported world",
        "summary": f"{extent(world)}, {counted(len(world.actions), 'action')}",
        "size": world.size,
        "absent": np.flatnonzero(~world.free).tolist(),
        "names": world.names,
        "stochastic": world.stochastic,
        "colours": silhouette(world, coloured=True) if has_geometry else None,
    }
    return [Event("world", described)]
