"""Results as a few lines for a person to read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from cogeo_core import geometry
from cogeo_core.embedding import Shape
from cogeo_core.routes import Route
from cogeo_core.solver import Solution, Space
from cogeo_core.world import Floats

WIDEST_MAP = 16  # columns; a wider grid of numbers would wrap


def describe_solution(solution: Solution, start: int | None) -> bytes:
    world, goal = solution.world, solution.goal
    reach = np.isfinite(solution.free_energy) & (np.arange(world.size) != goal)
    shares = zip(world.actions, solution.prior, strict=True)
    facts = {
        "goal": f"{goal}, in reach of {reach.sum():,} other cells",
        "prior": "  ".join(f"{action} {share:.3f}" for action, share in shares),
    }
    if reach.any():
        facts["mean"] = _account(solution, reach)
    if start is not None:
        facts[f"from {start}"] = _account(solution, start)
    grid = ["", "free energy:", *_grid(solution.free_energy, world.cols)]
    return _text(solution, facts, grid if world.cols <= WIDEST_MAP else [])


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
        f"  gap {route.gap:+.4f}  cost {route.cost:.3f}  {' > '.join(map(str, route.states))}"
        for route in routes or ()
    ]
    return _text(space, facts, ranked)


def _account(result: Solution | Space, where: object) -> str:
    index = np.asarray(where)
    cost, bits, value = (
        float(np.mean(table[index]))
        for table in (result.free_energy, result.information, result.value)
    )
    return f"free energy {cost:.6g}, information {bits:.6g} bits, steps {0.0 - value:.6g}"


def _grid(values: Floats, cols: int) -> list[str]:
    cells = ["#" if np.isnan(value) else f"{value:.2f}" for value in values]
    width = max(map(len, cells)) + 1
    rows = (cells[first : first + cols] for first in range(0, len(cells), cols))
    return ["".join(cell.rjust(width) for cell in row) for row in rows]


def _text(result: Solution | Space, facts: dict[str, str], more: list[str]) -> bytes:
    world = result.world
    shown = {key: value for key, value in asdict(result.agent).items() if value is not None}
    facts = {
        "world": f"{world.rows}x{world.cols} {world.neighbourhood}, {len(world.states):,} free "
        f"cells, wrap {world.wrap}, slip {world.slip:g}, bump cost {world.bump_cost:g}"
        + ", no corners cut"
        * (not world.cut_corners),
        "agent": ", ".join(f"{key} {value}" for key, value in shown.items()),
        **facts,
        "solver": f"residual {result.residual:.1e} after {result.iterations} iterations",
    }
    lines = [f"{label:<11} {text}" for label, text in facts.items()]
    return "\n".join([*lines, *more, ""]).encode()
