"""One validated view of a link's query."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np

# In Python 3.11, functools' has one lock for all views, so each would wait for the others' jobs.
from werkzeug.utils import cached_property

from cogeo_core.presets import TASKS
from cogeo_core.solver import DISCOUNTING, Agent, Solution
from cogeo_core.world import World

from .. import compute
from . import keys, places, worlds
from .settings import SCHEMA, Setting, as_text

T = TypeVar("T")

# The measures whose prior can be neither shared nor started elsewhere.
OWN_PRIOR = ("inforl", "relevant")


class View:
    """`view[setting]` is always usable: a bad value is replaced, and listed in `problems`.

    The view notes which keys were `read`, so the browser knows when to ask a panel again.
    """

    def __init__(self, query: Mapping[str, str]) -> None:
        self.read: set[str] = set()
        self.problems: dict[str, str] = {}
        self.resolved: dict[str, str] = {}  # the defaults that depend on the world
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
    def world(self) -> World:
        if not (share := self[keys.SCRAMBLE]):
            return self.unscrambled
        return worlds.scrambled(self.unscrambled, share, self[keys.SCRAMBLE_SEED])

    @cached_property
    def unscrambled(self) -> World:
        return worlds.read_world(self)

    def world_query(self) -> dict[str, str]:
        """The keys that decide `world`. Those that have no bearing on it get their defaults."""
        query = {setting.key: as_text(setting.default) for setting in keys.WORLD}
        used: list[Setting[Any]] = [keys.SOURCE]
        if not self[keys.SOURCE]:
            query = worlds.world_query(self.unscrambled)
        if self[keys.SOURCE] in TASKS:
            used.append(keys.BLOCKED)
        if self[keys.SCRAMBLE]:
            used += [keys.SCRAMBLE, keys.SCRAMBLE_SEED]
        return query | {setting.key: as_text(self[setting]) for setting in used}

    @cached_property
    def agent(self) -> Agent:
        """With a shared prior, this waits for every goal to be solved."""
        return compute.shared_agent(self.world, self.own_agent, self.shares_prior)

    @cached_property
    def own_agent(self) -> Agent:
        """The agent before any prior is shared."""
        return self.agent_at(self[keys.BETA])

    @cached_property
    def any_agent(self) -> Agent:
        """`own_agent` with β = 1. A panel that uses it is not asked again when β changes."""
        return self.agent_at(1.0)

    def agent_at(self, beta: float) -> Agent:
        """`own_agent` at any β, from just those keys that matter to its measure and world."""
        measure = self[keys.MEASURE]
        options: dict[str, Any] = {"measure": measure}
        if measure == "decision":
            options["weighting"] = self[keys.WEIGHTING]
        if measure in DISCOUNTING:
            options["discount"] = self[keys.DISCOUNT]
        slips = self.world.stochastic if self[keys.SOURCE] else self[keys.SLIP]
        if slips and measure != "relevant":
            options["environment_beta"] = self[keys.ENVIRONMENT_BETA]
        return Agent(beta, **options)

    @cached_property
    def shares_prior(self) -> bool:
        return self[keys.MEASURE] not in OWN_PRIOR and self[keys.SHARED_PRIOR]

    @cached_property
    def adapts_prior(self) -> bool:
        """Whether each goal finds a prior of its own, and so may have several solutions."""
        return self[keys.MEASURE] not in OWN_PRIOR and not self[keys.SHARED_PRIOR]

    @cached_property
    def initial_prior(self) -> tuple[float, ...] | None:
        """Where the search for the goal's prior starts, if another solution was chosen."""
        prior, count = self[keys.INITIAL_PRIOR], len(self.world.actions)
        if not prior or not self.adapts_prior:
            return None
        if len(prior) != count or not any(prior):
            reason = f"must be {count} weights, one for each move and not all 0."
            self.reject(keys.INITIAL_PRIOR, f"{keys.INITIAL_PRIOR.name} {reason}")
            return None
        return prior

    @cached_property
    def solution(self) -> Solution:
        """The solution that this view shows for its goal."""
        return compute.solution(self.world, self.agent, self.goal, self.initial_prior)

    @cached_property
    def other_solution(self) -> bool:
        """Whether `initial_prior` is given, and leads to another solution than the default."""
        if not self.initial_prior:
            return False
        default = compute.solution(self.world, self.agent, self.goal)
        return not np.allclose(self.solution.prior, default.prior, atol=1e-4)

    @cached_property
    def goal(self) -> int:
        return self._state(keys.GOAL)

    @cached_property
    def start(self) -> int:
        return self._state(keys.START)

    @cached_property
    def via(self) -> tuple[int, ...]:
        """The chosen waypoints between the start and the goal."""
        try:
            via = [
                self.world.check_state(f"Each of {keys.VIA.name}", state)
                for state in self[keys.VIA]
            ]
        except ValueError as error:
            self.reject(keys.VIA, f"{error}.")
            return ()
        return tuple(state for state in dict.fromkeys(via) if state not in (self.start, self.goal))

    def _state(self, end: Setting[int | None]) -> int:
        """The start or the goal that the link names, or else the world's default."""
        if (state := self[end]) is not None:
            try:
                return self.world.check_state(end.key, state)
            except ValueError as error:
                self.reject(end, f"{error}.")
        task = TASKS.get(self[keys.SOURCE])
        start, goal = (task.start, task.goal) if task else places.default_ends(self.world)
        state = start if end is keys.START else goal
        self.resolved[end.key] = str(state)
        return state


def solution_query(view: View) -> dict[str, str]:
    """The keys that decide `view.solution`. Those that have no bearing on it get their defaults."""
    agent = view.own_agent
    values = {
        keys.BETA.key: agent.beta,
        keys.MEASURE.key: agent.measure,
        keys.WEIGHTING.key: agent.weighting if agent.measure == "decision" else None,
        keys.DISCOUNT.key: agent.discount,
        keys.ENVIRONMENT_BETA.key: agent.environment_beta,
        keys.SHARED_PRIOR.key: view.shares_prior,
        keys.GOAL.key: view.goal,
        keys.INITIAL_PRIOR.key: view.initial_prior,
    }
    texts = {key: as_text(SCHEMA[key].default if v is None else v) for key, v in values.items()}
    return view.world_query() | texts
