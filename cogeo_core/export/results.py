"""What goes into the file of a solution, a space or a list of routes.

Extra keywords, such as `name=` or `epsilon=`, are recorded with the settings.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from .. import checks, geometry
from ..maps import stated_settings
from ..routes import Route, gap_ceiling, price_route
from ..solver import Agent, Solution, Space
from ..world import GridWorld, Mask, World, check_world
from .formats import FORMATS, Settings, table_csv, write_csv, write_json, write_npz, written

if TYPE_CHECKING:
    from ..embedding import Shape

_QUANTITIES = ("free_energy", "information", "value")
_ROUTE_NUMBERS = ("cost", "gap", "steps", "information")


def settings_of(world: World, agent: Agent | None = None, **extra: Any) -> dict[str, Any]:
    """The settings that a file records.

    Parameters
    ----------
    world : World
        A grid gives the keywords that rebuild it. Any other world gives `world_digest`, the hash
        of its content, which tells it from others; `save_world` stores the world itself.
    agent : Agent, optional
        Gives the keywords of `solve`.
    **extra
        Anything else to record.

    Returns
    -------
    dict

    Examples
    --------
    >>> settings_of(GridWorld(3, 4), name="room")["cols"]
    4
    """
    own: dict[str, Any] = {}
    if isinstance(world := check_world(world), GridWorld):
        stated = {"rows", "cols", "walls", *stated_settings(world)}
        own = {key: value for key, value in vars(world).items() if key in stated}
    return {**(own or {"world_digest": world.digest}), **(asdict(agent) if agent else {}), **extra}


def chooses(solution: Solution) -> Mask:
    """[state]: whether its row of the policy is a choice, and not the prior or a wall's."""
    at_goal = np.isin(np.arange(solution.world.size), solution.goals)
    return np.asarray(np.isfinite(solution.free_energy) & ~at_goal)


def solution_bytes(solution: Solution, format: str, **extra: Any) -> bytes:
    """One goal's solution as a file. The CSV has a row for each state number.

    Parameters
    ----------
    solution : Solution
    format : {"csv", "json", "npz"}
    **extra
        Further settings to record.

    Returns
    -------
    bytes

    Examples
    --------
    >>> import json
    >>> from cogeo_core import solve
    >>> solution = solve(GridWorld(1, 2, "manhattan"), goal=1, beta=1)
    >>> json.loads(solution_bytes(solution, "json"))["actions"]
    ['N', 'E', 'S', 'W']
    """
    world, goals = solution.world, solution.goals
    settings = settings_of(world, solution.agent, goal=goals if goals[1:] else goals[0], **extra)
    arrays = {key: getattr(solution, key) for key in (*_QUANTITIES, "live")}
    arrays["chooses"] = chooses(solution)
    report = {"residual": solution.residual, "iterations": solution.iterations}
    if format == "csv":
        priors = np.broadcast_to(solution.prior, solution.policy.shape)
        by_action = _by_action(world, "policy", solution.policy) | _by_action(
            world, "prior", priors
        )
        return written(write_state_csv, world, arrays | by_action, settings | report, "solution")
    choices = {"policy": solution.policy, "prior": solution.prior}
    return written(_write, format, report | arrays | _labels(world) | choices, settings, "solution")


def space_bytes(
    space: Space,
    format: str,
    *,
    shape: Shape | None = None,
    routes: Sequence[Route] | None = None,
    distance: str | None = None,
    **extra: Any,
) -> bytes:
    """All goals as a file, with a shape and routes if given.

    Parameters
    ----------
    space : Space
    format : {"csv", "json", "npz"}
        The CSV is one matrix, with a row for each start and a column `to_G` for each goal G.
    shape : Shape, optional
    routes : sequence of Route, optional
        Not for CSV.
    distance : str, optional
        The CSV's matrix; by default the shape's distance, or else free energy.
    **extra
        Further settings to record.

    Returns
    -------
    bytes

    Examples
    --------
    >>> from cogeo_core import solve_all
    >>> space_bytes(solve_all(GridWorld(1, 2), beta=1), "csv")[:18]
    b'state,row,col,wall'
    """
    return written(
        write_space, space, format, shape=shape, routes=routes, distance=distance, **extra
    )


def write_space(
    file: IO[bytes],
    /,
    space: Space,
    format: str,
    *,
    shape: Shape | None = None,
    routes: Sequence[Route] | None = None,
    distance: str | None = None,
    **extra: Any,
) -> None:
    """Write `space_bytes` to an open binary file, a few rows at a time.

    Parameters
    ----------
    file : binary file
    space, format, shape, routes, distance, **extra
        As for `space_bytes`.

    Examples
    --------
    >>> import io
    >>> from cogeo_core import solve_all
    >>> write_space(file := io.BytesIO(), solve_all(GridWorld(1, 2), beta=1), "csv")
    >>> file.getvalue()[:18]
    b'state,row,col,wall'
    """
    world = space.world
    distance = distance or (shape.distance if shape else "free_energy")
    checks.one_of("distance", distance, [shape.distance] if shape else geometry.DISTANCES)
    settings = settings_of(world, space.agent, distance=distance, **extra)
    report: dict[str, Any] = {"residual": space.residual, "iterations": space.iterations}
    if shape:
        if not np.array_equal(np.isfinite(shape.points[:, 0]), world.free):
            raise ValueError("shape must be an embedding of the same world as space")
        settings |= {"dimensions": shape.points.shape[1], "method": shape.method}
        report |= {"stress": shape.stress, "trustworthiness": shape.trustworthiness}
    if format == "csv":
        if routes is not None:
            raise ValueError("routes must be left out of a space's CSV; use routes_bytes")
        points = dict(zip("xyz", shape.points.T, strict=False)) if shape else {}
        matrix = {f"to_{g}": to for g, to in enumerate(geometry.distances(space, distance).T)}
        columns = points | _by_action(world, "prior", space.priors) | matrix
        return write_state_csv(file, world, columns, settings | report, "space")
    content = report | {key: getattr(space, key) for key in (*_QUANTITIES, "priors")}
    content |= _labels(world)
    if distance in geometry.BASELINES:
        content[distance] = geometry.distances(space, distance)
    if shape:
        content["points"] = shape.points
    if routes is not None:
        content |= _route_content(routes, _route_numbers(space, routes), format)
    _write(file, format, content, settings, "space")


def routes_bytes(space: Space, routes: Sequence[Route], format: str, **extra: Any) -> bytes:
    """Routes in the order given, each with its cost split into steps and information.

    Parameters
    ----------
    space : Space
    routes : sequence of Route
    format : {"csv", "json", "npz"}
    **extra
        Further settings to record. With `epsilon=`, each route says if it is `within_epsilon`.

    Returns
    -------
    bytes

    Examples
    --------
    >>> from cogeo_core import solve_all
    >>> space = solve_all(GridWorld(1, 3), beta=1)
    >>> routes_bytes(space, [price_route(space, [0, 1, 2])], "csv").splitlines()[1][:11]
    b'1,0 > 1 > 2'
    """
    settings = settings_of(space.world, space.agent, **extra)
    numbers = _route_numbers(space, routes)
    if "epsilon" in extra:
        numbers["within_epsilon"] = numbers["gap"] < gap_ceiling(extra["epsilon"])
    if format != "csv":
        content = _route_content(routes, numbers, format) | _labels(space.world)
        return written(_write, format, content, settings, "routes")
    columns: dict[str, Any] = {
        "rank": range(1, len(routes) + 1),
        "states": [" > ".join(map(space.world.name, route.states)) for route in routes],
    }
    return table_csv(columns | numbers, settings, "routes")


def _write(
    file: IO[bytes], format: str, content: dict[str, Any], settings: Settings, kind: str
) -> None:
    checks.one_of("format", format, FORMATS)
    (write_json if format == "json" else write_npz)(file, content, settings, kind)


def _labels(world: World) -> dict[str, Any]:
    return {"actions": world.actions, **({"names": world.names} if world.names else {})}


def write_state_csv(
    file: IO[bytes], world: World, columns: dict[str, Any], settings: Settings, kind: str
) -> None:
    """A table with a row for each state number, which starts by saying which state it is."""
    first: dict[str, Any] = {"state": np.arange(world.size)}
    if world.names:
        first["state_name"] = world.names
    if isinstance(world, GridWorld):
        first["row"], first["col"] = np.divmod(first["state"], world.cols)
        first["wall"] = ~world.free
    # The wall column has the walls, whose list can outgrow a cell.
    write_csv(file, first | columns, {k: v for k, v in settings.items() if k != "walls"}, kind)


def _by_action(world: World, prefix: str, table: Any) -> dict[str, Any]:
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
