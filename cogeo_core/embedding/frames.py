"""The shapes of one world over a range of β, as frames of an animation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import checks, geometry
from ..betas import check_betas, sweep_betas
from ..progress import Progress, part
from ..solver import solve_all
from ..world import Floats, GridWorld
from .alignment import align_frames
from .shape import embed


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
    shapes = []
    for frame, beta in enumerate(betas):
        solving, embedding = (part(progress, 2 * frame + i, 1, 2 * len(betas)) for i in (0, 1))
        space = solve_all(world, beta, progress=solving, **settings)
        shapes.append(embed(space, dimensions, distance=distance, progress=embedding))
    frames = align_frames([shape.points for shape in shapes])
    return Sweep(np.array(betas), frames, np.array([shape.stress for shape in shapes]))
