"""Putting a whole world into the view, with a start and a goal that suit it."""

from __future__ import annotations

import numpy as np

from cogeo_core.world import GridWorld

from ...view import keys
from ...view.settings import MAX_TEXT, as_text, text
from ...view.state import world_query

WORLD_NAME = text("world_name")


def world_changes(
    world: GridWorld, start: int | None, goal: int | None, name: str = ""
) -> dict[str, str]:
    """The changes that replace the view's world. A start or goal of None is the default one."""
    marks = {keys.START.key: as_text(start), keys.GOAL.key: as_text(goal), keys.VIA.key: ""}
    return world_query(world) | marks | {WORLD_NAME.key: name[:MAX_TEXT].strip()}


def far_apart(world: GridWorld, start: int | None, goal: int | None) -> tuple[int, int]:
    """Fill in a missing start or goal, as far from the other as can be reached."""
    if start is None:
        largest = np.bincount(world.components[world.states]).argmax()
        first = int((world.components == largest).argmax())
        start = first if goal is None else _farthest(world, goal)
    return start, _farthest(world, start) if goal is None else goal


def nearest_free(world: GridWorld, down: float, across: float) -> int:
    """The free cell nearest to a place, given as shares of the grid's height and width."""
    row, col = np.divmod(world.states, world.cols)
    distance = np.hypot(row - down * (world.rows - 1), col - across * (world.cols - 1))
    return int(world.states[distance.argmin()])


def _farthest(world: GridWorld, state: int) -> int:
    moves = world.shortest_paths(np.array([state]))[0]
    reached = np.flatnonzero(np.isfinite(moves))
    return int(reached[np.lexsort((reached, moves[reached]))[-1]])
