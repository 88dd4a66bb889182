"""The sidebar's section for editing the world, and its presets.

Drawing and undo need no server: they are in assets/editor/.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from dash import html
from dash.development.base_component import Component
from pydantic import BaseModel

from cogeo_core import presets
from cogeo_core.drawing.colours import WALL

from ...config import config
from ...figures.plans import plan
from ...ui.cards import section
from ...ui.controls import Widget, entry, slider, switch, when
from ...ui.panels import action
from ...ui.updates import SetView, Updates
from ...view import Setting, View, keys
from . import importing
from .placing import WORLD_NAME, far_apart, nearest_free, world_changes

SLIP_STOPS = (0, 0.01, 0.02, *(round(0.05 * step, 2) for step in range(1, 11)), 0.6, 0.7, 0.8)
BUMP_STOPS = (0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 5, 10, 20, 50, 100)
THUMBNAIL_SIDE = 11

# The start and the goal, as shares of the height and width. Each trip meets what its world is
# about: doors, a fork, the seam. The corridor and the maze are walked from end to end.
TRIPS = {
    "four_rooms": ((0.1, 0.1), (0.9, 0.9)),
    "ring": ((0.1, 0.1), (0.9, 0.9)),
    "pillars": ((1, 0), (0, 1)),
    "torus": ((0.6, 0.1), (0.4, 0.9)),
}


class PresetChoice(BaseModel):
    name: str
    seed: int = 0


def layout() -> Component:
    sides = (1, min(51, config().max_side))
    gallery = Widget("Presets", presets=_thumbnails(), mostSeed=presets.MAX_SEED)
    placed = (keys.WALLS, keys.START, keys.GOAL)
    files = [_unlocked(importing.layout(), *placed, keys.ROWS, keys.COLS), Widget("SaveWorld")]
    return section(
        "World",
        _unlocked(Widget("Editor"), keys.WALLS),
        _unlocked(gallery, *placed),
        html.Div(files, className="button-row"),
        entry(WORLD_NAME, "Name", "for saved files"),
        slider(keys.ROWS, "Rows", span=sides, box=True),
        slider(keys.COLS, "Columns", span=sides, box=True),
        slider(keys.SLIP, "Chance of a slip", SLIP_STOPS, box=True),
        slider(keys.BUMP_COST, "Cost of a bump", BUMP_STOPS, box=True),
        switch(keys.WRAP, "Join opposite edges"),
        when(keys.NEIGHBOURHOOD, ["moore"], switch(keys.CUT_CORNERS, "Cut the corners of walls")),
    )


def _unlocked(tool: Component, *changed: Setting[Any]) -> Component:
    return Widget("Unlocked", tool, keys=[setting.key for setting in changed])


def _thumbnails() -> list[dict[str, Any]]:
    found = []
    for name, label in presets.PRESETS.items():
        world = presets.preset(name, THUMBNAIL_SIDE, THUMBNAIL_SIDE)
        picture = plan([None if free else WALL for free in world.free], world.cols)
        found.append({"name": name, "label": label, "picture": picture, "wrap": world.wrap})
    return found


@action
def apply_preset(view: View, payload: Any) -> Updates:
    """Draw a preset at the current size. The link gets its walls, so it outlives the preset."""
    choice, current = PresetChoice.model_validate(payload), view.world
    rows, cols = (max(side, presets.MIN_SIDE) for side in (current.rows, current.cols))
    drawn = presets.preset(choice.name, rows, cols, choice.seed)
    world = replace(current, rows=rows, cols=cols, walls=drawn.walls, wrap=drawn.wrap)
    if choice.name == "open":
        return [SetView(world_changes(world, None, None))]
    if choice.name in TRIPS:
        start, goal = (nearest_free(world, *place) for place in TRIPS[choice.name])
    else:
        start, goal = far_apart(world, None, None)
    return [SetView(world_changes(world, start, goal))]
