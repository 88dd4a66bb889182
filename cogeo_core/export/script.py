"""Python scripts that reproduce a view's numbers."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from .. import __version__, checks
from ..embedding.shape import check_settings
from ..maps import drawing, stated_settings
from ..routes import check_route, search_settings
from ..solver import Agent
from ..solver.all_goals import check_geometry
from ..world import ACTIONS, GridWorld

_IMPORT = "import cogeo_core as cg"


def python_script(
    world: GridWorld,
    agent: Agent,
    *,
    goal: int | None = None,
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
    """A script that defines `world`, and as far as the arguments allow `one`, `space`, `shape`,
    `routes` and (for `via`) `route`. It leaves out a geometry that `solve_all` would refuse.

    Every value is checked on its way in, so nothing but numbers and known words becomes code.
    """
    goal = None if goal is None else world.check_state("goal", goal)
    start = None if start is None else world.check_state("start", start)
    lines = _opening(world, agent, [_IMPORT])
    if goal is not None:
        origin = f"initial_prior={tuple(map(float, initial_prior))}, " if initial_prior else ""
        lines += [f"one = cg.solve(world, goal={goal}, {origin}**agent)"]
        lines += ['print("prior:", dict(zip(world.actions, one.prior.tolist())))']
        at = ".reshape(world.rows, world.cols)" if start is None else f"[{start}]"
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
    dimensions = check_settings(world, dimensions, distance, method)
    chosen = "" if method == "multistart" else f', method="{method}"'
    lines += [
        "space = cg.solve_all(world, **agent)",
        f'shape = cg.embed(space, dimensions={dimensions}, distance="{distance}"{chosen})',
        'print("stress:", shape.stress, "trustworthiness:", shape.trustworthiness)',
        "",
    ]
    if start is None or goal is None:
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
    world: GridWorld,
    agent: Agent,
    goals: Sequence[int],
    neighbourhoods: Sequence[str] = (),
    shared_prior: bool = False,
) -> str:
    """A script that defines `curves`: by neighbourhood, each goal's trade-off over all β."""
    listed = [world.check_state("each of goals", goal) for goal in goals]
    names = [checks.one_of("neighbourhood", name, ACTIONS) for name in neighbourhoods]
    imports = ["from dataclasses import replace", "", _IMPORT]
    lines = _opening(world, agent, [*imports, "from cogeo_core.tradeoff import trade_off"])
    lines += [
        'settings = {key: value for key, value in agent.items() if key != "beta"}',
        *(['settings["shared_prior"] = True'] if shared_prior else []),
        "curves = {}",
        f"for name in {json.dumps(names or [world.neighbourhood])}:",
        f"    curves[name] = trade_off(replace(world, neighbourhood=name), {listed}, **settings)",
        "    for curve in curves[name]:",
        '        print(f"{name}, goal {curve.goal}: beta, information, value")',
        "        for point in zip(curve.betas, curve.information, curve.value):",
        "            print(*point)",
        "",
    ]
    return "\n".join(lines)


def _opening(world: GridWorld, agent: Agent, imports: list[str]) -> list[str]:
    """Lines that define `world` and `agent`."""
    keywords = {key: value for key, value in asdict(agent).items() if value is not None}
    lines = [f"# Made by cogeo {__version__}", *imports, "", *_world(world)]
    return [*lines, *_call("agent = dict", keywords), ""]


def _world(world: GridWorld) -> list[str]:
    size = {"rows": world.rows, "cols": world.cols}
    lines = _call("world = cg.GridWorld", size | stated_settings(world))
    if not world.walls:
        return lines
    walls = '    walls=[state for state, cell in enumerate("".join(grid)) if cell == "#"],'
    return ["grid = [", *(f'    "{row}",' for row in drawing(world)), "]", *lines[:-1], walls, ")"]


def _call(opening: str, keywords: dict[str, Any], first: str = "") -> list[str]:
    arguments = [first] if first else []
    arguments += [f"{key}={value!r}".replace("'", '"') for key, value in keywords.items()]
    return [f"{opening}(", *(f"    {argument}," for argument in arguments), ")"]
