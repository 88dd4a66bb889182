"""Results as pandas data frames. The results' own `to_frame` methods describe the columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from .export.results import chooses
from .world import Floats, GridWorld, Integers, World

if TYPE_CHECKING:
    from .embedding import Shape
    from .routes import PricedRoute, Route
    from .solver import Solution, Space
    from .tradeoff import Curve

_QUANTITIES = ("free_energy", "information", "value")


def _names(world: World | None, states: Integers) -> list[str]:
    return list(map(str if world is None else world.name, states.tolist()))


def _states(world: World | None, states: Integers) -> dict[str, Any]:
    columns = {"state": states, "name": _names(world, states)}
    if isinstance(world, GridWorld):
        columns["row"], columns["col"] = np.divmod(states, world.cols)
    return columns


def _by_action(prefix: str, actions: Sequence[str], table: Floats) -> dict[str, Floats]:
    return {f"{prefix}_{action}": column for action, column in zip(actions, table.T, strict=True)}


def solution_frame(solution: Solution) -> pd.DataFrame:
    world, states = solution.world, solution.world.states
    is_goal = np.isin(states, solution.goals)
    numbers = {key: getattr(solution, key)[states] for key in (*_QUANTITIES, "live")}
    policy = np.where(chooses(solution)[:, None], solution.policy, np.nan)[states]
    choices = _by_action("policy", world.actions, policy)
    return pd.DataFrame(_states(world, states) | {"is_goal": is_goal} | numbers | choices)


def space_frame(space: Space) -> pd.DataFrame:
    states = space.world.states
    start, goal = np.divmod(np.arange(len(states) ** 2), len(states))
    names = pd.Index(_names(space.world, states))
    columns: dict[str, Any] = {"start": states[start], "goal": states[goal]}
    for end, codes in (("start", start), ("goal", goal)):
        columns[f"{end}_name"] = pd.Categorical.from_codes(codes, names)
    columns |= {key: getattr(space, key)[np.ix_(states, states)].ravel() for key in _QUANTITIES}
    return pd.DataFrame(columns, copy=False)


def shape_frame(shape: Shape) -> pd.DataFrame:
    states = np.flatnonzero(np.isfinite(shape.points[:, 0]))
    places = dict(zip("xyz", shape.points[states].T, strict=False))
    return pd.DataFrame(_states(shape.world, states) | places)


def routes_frame(routes: Sequence[Route]) -> pd.DataFrame:
    rows = [
        (route.states[0], route.states[-1], route.states, route.path, route.cost, route.gap)
        for route in routes
    ]
    return pd.DataFrame(rows, columns=["start", "goal", "states", "path", "cost", "gap"])


def legs_frame(route: PricedRoute) -> pd.DataFrame:
    frame = pd.DataFrame([asdict(leg) for leg in route.legs])
    for place, end in enumerate(("start", "goal"), start=2):
        frame.insert(place, f"{end}_name", _names(route.world, frame[end].to_numpy()))
    return frame


def curve_frame(curve: Curve) -> pd.DataFrame:
    numbers = {key: getattr(curve, key) for key in _QUANTITIES}
    points = {"goal": curve.name, "beta": curve.betas, "branch": curve.branches}
    return pd.DataFrame(points | numbers | _by_action("prior", curve.actions, curve.priors))
