"""What goes into the file of a solution, a space or a list of routes.

Extra keywords, such as `name=` or `epsilon=`, are recorded with the settings.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import checks, geometry
from ..routes import Route, gap_ceiling, price_route
from ..solver import Agent, Solution, Space
from ..world import GridWorld
from .formats import FORMATS, Settings, json_bytes, npz_bytes, table_csv

if TYPE_CHECKING:
    from ..embedding import Shape

_QUANTITIES = ("free_energy", "information", "value")
# A grid's other settings are recorded only where they are not the default.
_ALWAYS_RECORDED = ("rows", "cols", "neighbourhood", "walls", "wrap", "slip", "bump_cost")
_ROUTE_NUMBERS = ("cost", "gap", "steps", "information")


def settings_of(world: GridWorld, agent: Agent | None = None, **extra: Any) -> dict[str, Any]:
    """The keywords that rebuild a world and an agent, followed by `extra`."""
    own = {
        field.name: getattr(world, field.name)
        for field in fields(world)
        if field.name in _ALWAYS_RECORDED or getattr(world, field.name) != field.default
    }
    return {**own, **(asdict(agent) if agent else {}), **extra}


def solution_bytes(solution: Solution, format: str, **extra: Any) -> bytes:
    """One goal's solution. The CSV has a row for each cell."""
    world = solution.world
    settings = settings_of(world, solution.agent, goal=solution.goal, **extra)
    arrays = {key: getattr(solution, key) for key in (*_QUANTITIES, "live")}
    report = {"residual": solution.residual, "iterations": solution.iterations}
    if format == "csv":
        priors = np.broadcast_to(solution.prior, solution.policy.shape)
        by_action = _by_action(world, "policy", solution.policy) | _by_action(
            world, "prior", priors
        )
        del settings["walls"]  # The wall column has them, and the list can outgrow a cell.
        return table_csv(_places(world) | arrays | by_action, settings | report, "solution")
    choices = {"actions": world.actions, "policy": solution.policy, "prior": solution.prior}
    return _encode(format, report | arrays | choices, settings, "solution")


def space_bytes(
    space: Space,
    format: str,
    *,
    shape: Shape | None = None,
    routes: Sequence[Route] | None = None,
    distance: str | None = None,
    **extra: Any,
) -> bytes:
    """All goals, with a shape and routes if given.

    The CSV is one matrix, of `distance` (by default the shape's, or free energy): a row for each
    start, and a column `to_G` for each goal G. It has no room for routes.
    """
    world = space.world
    distance = distance or (shape.distance if shape else "free_energy")
    checks.one_of("distance", distance, [shape.distance] if shape else geometry.DISTANCES)
    settings = settings_of(world, space.agent, distance=distance, **extra)
    report: dict[str, Any] = {"residual": space.residual, "iterations": space.iterations}
    if shape:
        if not np.array_equal(np.isfinite(shape.points[:, 0]), world.free):
            raise ValueError("shape must be an embedding of the same world as space")
        settings["dimensions"], report["stress"] = shape.points.shape[1], shape.stress
    if format == "csv":
        if routes is not None:
            raise ValueError("routes must be left out of a space's CSV; use routes_bytes")
        points = dict(zip("xyz", shape.points.T, strict=False)) if shape else {}
        matrix = {f"to_{g}": to for g, to in enumerate(geometry.distances(space, distance).T)}
        del settings["walls"]
        columns = _places(world) | points | _by_action(world, "prior", space.priors) | matrix
        return table_csv(columns, settings | report, "space")
    content = report | {key: getattr(space, key) for key in (*_QUANTITIES, "priors")}
    content["actions"] = world.actions
    if shape:
        content["points"] = shape.points
    if routes is not None:
        content |= _route_content(routes, _route_numbers(space, routes), format)
    return _encode(format, content, settings, "space")


def routes_bytes(space: Space, routes: Sequence[Route], format: str, **extra: Any) -> bytes:
    """Routes in the order given, each with its cost split into steps and information.

    With `epsilon=`, each also says whether it is `within_epsilon`.
    """
    settings = settings_of(space.world, space.agent, **extra)
    numbers = _route_numbers(space, routes)
    if "epsilon" in extra:
        numbers["within_epsilon"] = numbers["gap"] < gap_ceiling(extra["epsilon"])
    if format != "csv":
        return _encode(format, _route_content(routes, numbers, format), settings, "routes")
    columns: dict[str, Any] = {
        "rank": range(1, len(routes) + 1),
        "states": [" > ".join(map(str, route.states)) for route in routes],
    }
    return table_csv(columns | numbers, settings, "routes")


def _encode(format: str, content: dict[str, Any], settings: Settings, kind: str) -> bytes:
    checks.one_of("format", format, FORMATS)
    return (json_bytes if format == "json" else npz_bytes)(content, settings, kind)


def _places(world: GridWorld) -> dict[str, Any]:
    states = np.arange(world.size)
    row, col = np.divmod(states, world.cols)
    return {"state": states, "row": row, "col": col, "wall": ~world.free}


def _by_action(world: GridWorld, prefix: str, table: Any) -> dict[str, Any]:
    return {f"{prefix}_{action}": table[:, index] for index, action in enumerate(world.actions)}


def _route_numbers(space: Space, routes: Sequence[Route]) -> dict[str, Any]:
    priced = [price_route(space, route.states) for route in routes]
    return {key: np.array([getattr(route, key) for route in priced]) for key in _ROUTE_NUMBERS}


def _route_content(routes: Sequence[Route], numbers: dict[str, Any], format: str) -> dict[str, Any]:
    if format == "json":
        entries = [
            {"states": route.states, **{key: values[index] for key, values in numbers.items()}}
            for index, route in enumerate(routes)
        ]
        return {"routes": entries}
    states = np.full((len(routes), max((len(route.states) for route in routes), default=0)), -1)
    for row, route in zip(states, routes, strict=True):
        row[: len(route.states)] = route.states
    return {f"route_{key}": values for key, values in {"states": states, **numbers}.items()}
