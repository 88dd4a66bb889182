"""One validated view of a link's query."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from cogeo_core.solver import Agent
from cogeo_core.world import GridWorld

from . import keys, walls
from .settings import SCHEMA, Setting, as_text

T = TypeVar("T")

# Where the goal and start lie until they are chosen: rows down from the top, and columns in from
# the right. In the default view, the best way between them is by the corner.
DEFAULT_GOAL, DEFAULT_START = (1, 1), (0, 1)


class View:
    """`view[setting]` is always usable: a bad value is replaced, and listed in `problems`.

    The view notes which keys were `read`, so the browser knows when to ask a panel again.
    """

    def __init__(self, query: Mapping[str, str]) -> None:
        self.read: set[str] = set()
        self.problems: dict[str, str] = {}
        self.resolved: dict[str, str] = {}  # what stands in for keys that depend on the world
        self._values: dict[str, Any] = {}
        for key, text in query.items():
            if key not in SCHEMA:
                self.problems[key] = f"The link's key {reprlib.repr(key)} is unknown."
                continue
            try:
                self._values[key] = SCHEMA[key].parse(text)
            except ValueError as error:
                self.reject(SCHEMA[key], str(error))
        if keys.VERSION.key in self.problems:
            self.problems[keys.VERSION.key] = (
                f"This link has format version v={reprlib.repr(query['v'])}, and this cogeo reads "
                "version 1, so the view may differ from its author's. Upgrade cogeo to be sure."
            )

    def __getitem__(self, setting: Setting[T]) -> T:
        self.read.add(setting.key)
        value: T = self._values.get(setting.key, setting.default)
        return value

    def reject(self, setting: Setting[Any], reason: str) -> None:
        """Report a value that cannot be used, and fall back on the default."""
        self._values.pop(setting.key, None)
        self.problems[setting.key] = f"{reason} The default is shown instead."

    @cached_property
    def world(self) -> GridWorld:
        world = GridWorld(
            rows=self[keys.ROWS],
            cols=self[keys.COLS],
            neighbourhood=self[keys.NEIGHBOURHOOD],
            wrap=self[keys.WRAP],
            slip=self[keys.SLIP],
            bump_cost=self[keys.BUMP_COST],
        )
        try:
            return replace(world, walls=self[keys.WALLS])
        except ValueError as error:
            self.reject(keys.WALLS, f"The walls do not fit this grid: {error}.")
            return world

    @cached_property
    def agent(self) -> Agent:
        """The agent, from just those keys that matter to its measure and world."""
        measure = self[keys.MEASURE]
        options: dict[str, Any] = {"measure": measure}
        if measure == "decision":
            options["weighting"] = self[keys.WEIGHTING]
        if measure in ("discounted", "mir"):
            options["discount"] = self[keys.DISCOUNT]
        if self[keys.SLIP] and measure != "relevant":
            options["environment_beta"] = self[keys.ENVIRONMENT_BETA]
        return Agent(beta=self[keys.BETA], **options)

    @cached_property
    def goal(self) -> int:
        return self.state(keys.GOAL, DEFAULT_GOAL)

    @cached_property
    def start(self) -> int:
        return self.state(keys.START, DEFAULT_START)

    @cached_property
    def via(self) -> tuple[int, ...]:
        """The chosen waypoints between the start and the goal."""
        try:
            via = [self.world.check_state("each of via", state) for state in self[keys.VIA]]
        except ValueError as error:
            self.reject(keys.VIA, f"{error}.")
            return ()
        return tuple(state for state in dict.fromkeys(via) if state not in (self.start, self.goal))

    def state(self, setting: Setting[int | None], place: tuple[int, int]) -> int:
        """The free cell that `setting` names, or else the one nearest to `place`."""
        world, state = self.world, self[setting]
        if state is not None:
            try:
                return world.check_state(setting.key, state)
            except ValueError as error:
                self.reject(setting, f"{error}.")
        row, col = np.divmod(world.states, world.cols)
        distance = np.hypot(row - place[0], world.cols - 1 - col - place[1])
        state = int(world.states[distance.argmin()])
        self.resolved[setting.key] = str(state)
        return state


def world_query(world: GridWorld) -> dict[str, str]:
    """The keys that put `world` in a link."""
    plain = (keys.ROWS, keys.COLS, keys.NEIGHBOURHOOD, keys.WRAP, keys.SLIP, keys.BUMP_COST)
    query = {setting.key: as_text(getattr(world, setting.key)) for setting in plain}
    return query | {keys.WALLS.key: walls.encode(world.walls)}
