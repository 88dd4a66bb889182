"""The gallery of ready-made worlds: patterns of walls at the grid's size, and standard tasks."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import Any

from dash.development.base_component import Component
from pydantic import BaseModel

from cogeo_core import presets
from cogeo_core.drawing.colours import WALL
from cogeo_core.world import GridWorld

from ...config import config
from ...figures.plans import plan, silhouette
from ...ui.controls import Widget
from ...ui.panels import action
from ...ui.updates import SetView, Updates
from ...view import View, keys
from ...view.places import far_apart
from .placing import cleared, nearest_free, world_changes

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


def grids() -> Component:
    side = THUMBNAIL_SIDE
    tiles = [
        {"name": name, "label": label, **_thumbnail(presets.preset(name, side, side))}
        for name, label in presets.PRESETS.items()
    ]
    return Widget("Presets", presets=tiles, mostSeed=presets.MAX_SEED)


def _thumbnail(world: GridWorld) -> dict[str, Any]:
    picture = plan([None if free else WALL for free in world.free], world.cols)
    return {"picture": picture, "wrap": world.wrap}


def tasks() -> Component:
    return Widget("Tasks", tasks=list(map(_task_tile, presets.TASKS)))


@cache
def _task_tile(name: str) -> dict[str, Any]:
    """Its thumbnail, and the changes that open it. A grid opens as its keys, to be edited."""
    task = presets.TASKS[name]
    world, tile = task.build(), {"name": name, "label": task.title}
    if isinstance(world, GridWorld):
        changes = world_changes(world, task.start, task.goal, task.title)
        return tile | _thumbnail(world) | {"changes": changes}
    changes = cleared() | {keys.SOURCE.key: name}
    return tile | {"picture": silhouette(world), "bare": True, "changes": changes}


@action
def apply_preset(view: View, payload: Any) -> Updates:
    """Draw a preset at the current size. The link gets its walls, so it outlives the preset."""
    choice, current = PresetChoice.model_validate(payload), view.unscrambled
    if not isinstance(current, GridWorld) or view[keys.SOURCE]:
        current = GridWorld()
    rows, cols = (max(side, presets.MIN_SIDE) for side in (current.rows, current.cols))
    if choice.name == "torus" and current.neighbourhood == "hex" and rows % 2:
        rows += 1 if rows < config().max_side else -1  # hexagons wrap in pairs of rows
    drawn = presets.preset(choice.name, rows, cols, choice.seed)
    rules = ("neighbourhood", "slip", "bump_cost", "cut_corners", "blocked")
    world = replace(drawn, **{rule: getattr(current, rule) for rule in rules})
    if choice.name == "open":
        return [SetView(world_changes(world, None, None))]
    if choice.name in TRIPS:
        start, goal = (nearest_free(world, *place) for place in TRIPS[choice.name])
    else:
        start, goal = far_apart(world, None, None)
    return [SetView(world_changes(world, start, goal))]
