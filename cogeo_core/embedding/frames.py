"""The shapes of one world over a range of β, as frames of an animation."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .. import checks, geometry
from ..betas import check_betas, sweep_betas
from ..progress import Progress, part
from ..solver import ConvergenceError, DivergenceError, solve_all
from ..world import Floats, GridWorld
from .alignment import align_frames
from .shape import Shape, embed


@dataclass(frozen=True)
class Sweep:
    betas: Floats  # [frame]
    frames: Floats  # [frame, state, dimension], as `align_frames` leaves them
    stresses: Floats  # [frame]


def sweep(
    world: GridWorld,
    betas: Iterable[float] | None = None,
    dimensions: int = 3,
    *,
    distance: str = "free_energy",
    progress: Progress | None = None,
    **settings: Any,
) -> Sweep:
    """Solve and embed at each β, by default `sweep_betas()`. `settings` go to `solve_all`."""
    betas = check_betas(sweep_betas() if betas is None else betas)
    checks.whole_number("dimensions", dimensions, 2, 3)
    checks.one_of("distance", distance, geometry.DISTANCES)
    shape_at = partial(shape_of, world, dimensions=dimensions, distance=distance, **settings)
    return sweep_with(shape_at, betas, progress, needed=betas)


def shape_of(
    world: GridWorld,
    beta: float,
    progress: Progress,
    dimensions: int = 3,
    distance: str = "free_energy",
    **settings: Any,
) -> Shape:
    """Solve every goal, and keep only the shape."""
    space = solve_all(world, beta, progress=part(progress, 0, 2, 3), **settings)
    return embed(space, dimensions, distance=distance, progress=part(progress, 2, 1, 3))


def sweep_with(
    shape_at: Callable[[float, Progress], Shape],
    betas: Sequence[float],
    progress: Progress | None,
    *,
    needed: Collection[float] = (),
    fewest: int = 1,
) -> Sweep:
    """Leaves out a β that has no solution, unless it is `needed` or under `fewest` would remain."""
    shapes: list[tuple[float, Shape]] = []
    for done, beta in enumerate(betas):
        try:
            shapes.append((beta, shape_at(beta, part(progress, done, 1, len(betas)))))
        except (DivergenceError, ConvergenceError):
            if beta in needed or len(shapes) + len(betas) - done - 1 < fewest:
                raise
    return Sweep(
        np.array([beta for beta, _ in shapes], dtype=float),
        align_frames([shape.points for _, shape in shapes]),
        np.array([shape.stress for _, shape in shapes]),
    )
