"""Putting a whole world into the view, with a start and a goal that suit it."""

from __future__ import annotations

import numpy as np

from cogeo_core.presets import TASKS
from cogeo_core.world import GridWorld, World

from ...view import View, keys
from ...view.settings import MAX_TEXT, as_text, text
from ...view.worlds import world_query

WORLD_NAME = text("world_name")


def world_name(view: View) -> str:
    """The name that the reader or a task has given the world, if any."""
    task = TASKS.get(view[keys.SOURCE])
    return view[WORLD_NAME] or (task.title if task else "")


def world_changes(
    world: World, start: int | None, goal: int | None, name: str = ""
) -> dict[str, str]:
    """The changes that replace the view's world. A start or goal of None is the default one."""
    marks = {keys.START.key: as_text(start), keys.GOAL.key: as_text(goal)}
    return cleared() | world_query(world) | marks | {WORLD_NAME.key: name[:MAX_TEXT].strip()}


def cleared() -> dict[str, str]:
    """The changes that take away the view's world, its name and its chosen states."""
    own = (*keys.WORLD, keys.START, keys.GOAL, keys.VIA, WORLD_NAME)
    return {setting.key: "" for setting in own}


def nearest_free(world: GridWorld, down: float, across: float) -> int:
    """The free cell nearest to a place, given as shares of the grid's height and width."""
    row, col = np.divmod(world.states, world.cols)
    distance = np.hypot(row - down * (world.rows - 1), col - across * (world.cols - 1))
    return int(world.states[distance.argmin()])
