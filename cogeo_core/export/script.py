"""Python scripts that reproduce a view's numbers."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from typing import Any

from .. import __version__, checks
from ..maps import drawing, stated_settings
from ..presets import TASKS
from ..routes import check_route, search_settings
from ..solver import Agent
from ..solver.all_goals import check_geometry
from ..world import ACTIONS, GridWorld, World
from ..world.validation import BLOCKED

_IMPORT = "import cogeo_core as cg"


def python_script(
    world: World,
    agent: Agent,
    *,
    goal: int | Sequence[int] | None = None,
    initial_prior: Sequence[float] | None = None,
    start: int | None = None,
    via: Sequence[int] = (),
    epsilon: float = 0.05,
    max_states: int = 5,
    min_states: int = 3,
    limit: int = 20,
    dimensions: int = 3,
    distance: str = "free_energy",
    method: str = "multistart",
    geometry: bool = True,
) -> str:
    """A script that reproduces a view's numbers.

    It defines `world`, and as far as the arguments allow `one`, `space`, `shape`, `routes` and
    `route`. Every value is checked or quoted, so no name can become code.

    Parameters
    ----------
    world : World
    agent : Agent
    goal, initial_prior : optional
        As for `solve`.
    start, epsilon, max_states, min_states, limit : optional
        As for `infodesics`.
    via : sequence of int, optional
        The waypoints of a route to price.
    dimensions, distance, method : optional
        As for `embed`.
    geometry : bool
        Whether to solve all goals. A world that `solve_all` would refuse gets a comment instead.

    Returns
    -------
    str

    Examples
    --------
    >>> "one = cg.solve(world, goal=8, **agent)" in python_script(GridWorld(3, 3), Agent(1), goal=8)
    True
    """
    goals = [] if goal is None else list(world.check_states("goal", goal))
    goal = goals if goals[1:] else next(iter(goals), None)
    start = None if start is None else world.check_state("start", start)
    lines = _opening(world, agent, [_IMPORT])
    if goal is not None:
        origin = f"initial_prior={tuple(map(float, initial_prior))}, " if initial_prior else ""
        lines += [f"one = cg.solve(world, goal={goal}, {origin}**agent)"]
        lines += ['print("prior:", dict(zip(world.actions, one.prior.tolist())))']
        at = ".reshape(world.rows, world.cols)" if isinstance(world, GridWorld) else ""
        at = at if start is None else f"[{start}]"
        where = "" if start is None else f" from {start}"
        for name in ("free_energy", "information", "value"):
            lines.append(f'print("{name.replace("_", " ")}{where}:", one.{name}{at})')
        lines.append("")
    if not geometry:
        return "\n".join(lines)
    try:
        check_geometry(world, agent)
    except ValueError as error:
        return "\n".join([*lines, *(f"# {x}" for x in textwrap.wrap(f"No geometry: {error}.")), ""])
    from ..embedding.shape import check_settings  # here, as no other export needs to load it

    dimensions = check_settings(world, dimensions, distance, method)
    chosen = "" if method == "multistart" else f', method="{method}"'
    lines += [
        "space = cg.solve_all(world, **agent)",
        f'shape = cg.embed(space, dimensions={dimensions}, distance="{distance}"{chosen})',
        'print("stress:", shape.stress, "trustworthiness:", shape.trustworthiness)',
        "",
    ]
    if start is None or not isinstance(goal, int):
        return "\n".join(lines)
    search = {"start": start, "goal": goal} | search_settings(
        epsilon, max_states, min_states, limit
    )
    lines += _call("routes = cg.infodesics", search, first="space")
    lines += ["for each in routes:", "    print(each.states, each.cost, each.gap)", ""]
    if len(via):
        lines.insert(2, "from cogeo_core.routes import price_route")
        lines += [f"route = price_route(space, {check_route(world, [start, *via, goal])})"]
        lines += ['print("your route:", route.states, route.cost, route.gap)', ""]
    return "\n".join(lines)


def trade_off_script(
    world: World,
    agent: Agent,
    goals: Sequence[int],
    neighbourhoods: Sequence[str] = (),
    shared_prior: bool = False,
) -> str:
    """A script that defines `curves`: each goal's trade-off over all β, for each world compared.

    Parameters
    ----------
    world : World
    agent : Agent
        Its β is ignored.
    goals : sequence of int
    neighbourhoods : sequence of str, optional
        For a grid, the neighbourhoods to compare, which are the keys of `curves`; by default its
        own. Any other world has the one key "world".
    shared_prior : bool
        Whether all goals share one prior.

    Returns
    -------
    str

    Examples
    --------
    >>> "trade_off(" in trade_off_script(GridWorld(3, 3), Agent(1), goals=[0, 4])
    True
    """
    listed = [world.check_state("each of goals", goal) for goal in goals]
    names = [checks.one_of("neighbourhood", name, ACTIONS) for name in neighbourhoods]
    imports, varied = [_IMPORT], "world"
    if isinstance(world, GridWorld):
        imports = ["from dataclasses import replace", "", _IMPORT]
        names, varied = names or [world.neighbourhood], "replace(world, neighbourhood=name)"
    elif names:
        raise checks.refuse("neighbourhoods", names, "left out for a world that is not a grid")
    lines = _opening(world, agent, [*imports, "from cogeo_core.tradeoff import trade_off"])
    lines += [
        'settings = {key: value for key, value in agent.items() if key != "beta"}',
        *(['settings["shared_prior"] = True'] if shared_prior else []),
        "curves = {}",
        f"for name in {json.dumps(names or ['world'])}:",
        f"    curves[name] = trade_off({varied}, {listed}, **settings)",
        "    for curve in curves[name]:",
        '        print(f"{name}, goal {curve.goal}: beta, information, value")',
        "        for point in zip(curve.betas, curve.information, curve.value):",
        "            print(*point)",
        "",
    ]
    return "\n".join(lines)


def _opening(world: World, agent: Agent, imports: list[str]) -> list[str]:
    """Lines that define `world` and `agent`."""
    keywords = {key: value for key, value in asdict(agent).items() if value is not None}
    lines = [f"# Made by cogeo {__version__}", *imports, "", *_world(world)]
    return [*lines, *_call("agent = dict", keywords), ""]


def _world(world: World) -> list[str]:
    if isinstance(world, GridWorld):
        size = {"rows": world.rows, "cols": world.cols}
        lines = _call("world = cg.GridWorld", size | stated_settings(world))
        if not world.walls:
            return lines
        walls = '    walls=[state for state, cell in enumerate("".join(grid)) if cell == "#"],'
        rows = (f'    "{row}",' for row in drawing(world))
        return ["grid = [", *rows, "]", *lines[:-1], walls, ")"]
    for (name, task), blocked in product(TASKS.items(), BLOCKED):
        if task.build(blocked=blocked) == world:
            return [f'world = cg.presets.TASKS["{name}"].build(blocked="{blocked}")']
    keywords = {
        "successors": world.successors.tolist(),
        "chances": world.chances.tolist() if world.chances.min() < 1 else 1,
        "costs": world.costs.tolist(),
        "actions": world.actions,
        "names": world.names,
        "positions": None if world.positions is None else world.positions.tolist(),
        "free": None if world.free.all() else world.free.tolist(),
    }
    given = {key: value for key, value in keywords.items() if value is not None}
    return ['inf = float("inf")', *_call("world = cg.World", given)]


def _call(opening: str, keywords: dict[str, Any], first: str = "") -> list[str]:
    """A call with an argument on each line. `ascii` quotes names safely in any encoding."""
    arguments = [first] if first else []
    for key, value in keywords.items():
        arguments.append(f"{key}={json.dumps(value) if isinstance(value, str) else ascii(value)}")
    return [f"{opening}(", *(f"    {argument}," for argument in arguments), ")"]
