"""Results as a few lines for a person to read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import numpy as np

from cogeo_core import geometry
from cogeo_core.drawing.quantities import steps_name
from cogeo_core.routes import Route
from cogeo_core.solver import Solution, Space
from cogeo_core.world import Floats, GridWorld, World

from .output import printable

if TYPE_CHECKING:
    from cogeo_core.embedding import Shape

WIDEST_MAP = 16  # columns; a wider grid of numbers would wrap
LONGEST_LIST = 40  # states, each on a line


def describe_solution(solution: Solution, start: int | None) -> bytes:
    world, goals = solution.world, solution.goals
    reach = np.isfinite(solution.free_energy) & ~np.isin(np.arange(world.size), goals)
    kind = "cells" if isinstance(world, GridWorld) else "states"
    shares = zip(world.actions, solution.prior, strict=True)
    facts = {
        "goal": f"{' or '.join(map(world.name, goals))}, in reach of {reach.sum():,} other {kind}",
        "prior": "  ".join(f"{action} {share:.3f}" for action, share in shares),
    }
    if reach.any():
        facts["mean"] = _account(solution, reach)
    if start is not None:
        facts[f"from {world.name(start)}"] = _account(solution, start)
    table = _by_state(world, solution.free_energy)
    return _text(solution, facts, ["", "free energy:", *table] if table else [])


def describe_space(space: Space, shape: Shape | None, routes: Sequence[Route] | None) -> bytes:
    reach = np.isfinite(space.free_energy) & ~np.eye(space.world.size, dtype=bool)
    facts = {"mean": _account(space, reach)} if reach.any() else {}
    facts["asymmetry"] = f"{geometry.asymmetry_norm(space):.4g}"
    if shape:
        facts["stress"] = (
            f"{shape.stress:.4f} for {shape.distance} in {shape.points.shape[1]}D by "
            f"{shape.method} MDS, trustworthiness {shape.trustworthiness:.4f}"
        )
    if routes is not None:
        facts["infodesics"] = f"{len(routes)}, best first" if routes else "none"
    ranked = [
        f"  gap {route.gap:+.4f}  cost {route.cost:.3f}  "
        + " > ".join(map(space.world.name, route.states))
        for route in routes or ()
    ]
    return _text(space, facts, ranked)


def _account(result: Solution | Space, where: object) -> str:
    index = np.asarray(where)
    cost, bits, value = (
        float(np.mean(table[index]))
        for table in (result.free_energy, result.information, result.value)
    )
    moves = steps_name(result.agent, result.world)
    return f"free energy {cost:.6g}, information {bits:.6g} bits, {moves} {0.0 - value:.6g}"


def _by_state(world: World, values: Floats) -> list[str]:
    """The values as a map or as a list; nothing if they would not fit a terminal."""
    cells = ["#" if np.isnan(value) else f"{value:.2f}" for value in values]
    width = max(map(len, cells)) + 1
    if not isinstance(world, GridWorld):
        listed = [f"{cells[state]:>{width}}  {world.name(state)}" for state in world.states]
        return listed if len(listed) <= LONGEST_LIST else []
    shift = " " * (width // 2) * (world.neighbourhood == "hex")
    rows = [
        shift * (number % 2) + "".join(cell.rjust(width) for cell in row)
        for number, row in enumerate(np.reshape(cells, (world.rows, world.cols)))
    ]
    return rows if world.cols <= WIDEST_MAP else []


def _describe(world: World) -> str:
    if not isinstance(world, GridWorld):
        return f"{len(world.states):,} states, {len(world.actions)} actions"
    extras = {
        "no corners cut": not world.cut_corners,
        "terrain": world.terrain,
        f"{len(world.barriers):,} barriers": world.barriers,
        "blocked moves forbidden": world.blocked == "forbidden",
        "relabelled": world.labels,
    }
    return (
        f"{world.rows}x{world.cols} {world.neighbourhood}, {len(world.states):,} free cells, "
        f"wrap {world.wrap}, slip {world.slip:g}, bump cost {world.bump_cost:g}"
        + "".join(f", {text}" for text, present in extras.items() if present)
    )


def _text(result: Solution | Space, facts: dict[str, str], more: list[str]) -> bytes:
    shown = {key: value for key, value in asdict(result.agent).items() if value is not None}
    facts = {
        "world": _describe(result.world),
        "agent": ", ".join(f"{key} {value}" for key, value in shown.items()),
        **facts,
        "solver": f"residual {result.residual:.1e} after {result.iterations} iterations",
    }
    lines = [f"{label:<11} {text}" for label, text in facts.items()]
    return "\n".join(map(printable, [*lines, *more, ""])).encode()
