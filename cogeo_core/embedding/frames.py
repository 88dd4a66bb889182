"""The shapes of one world over a range of β, as frames of an animation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from .. import checks, geometry, limits
from ..progress import Progress, part
from ..world import Floats, GridWorld
from .alignment import align_frames
from .shape import embed

MAX_BETAS = 500


@dataclass(frozen=True)
class Sweep:
    betas: Floats  # [frame]
    frames: Floats  # [frame, state, dimension], as `align_frames` leaves them
    stresses: Floats  # [frame]


def sweep_betas(count: int = 17, first: float = 100.0, last: float = 0.01) -> tuple[float, ...]:
    """Values of β evenly spaced in their logarithm, to three significant figures."""
    count = checks.whole_number("count", count, 2, MAX_BETAS)
    first = checks.number("first", first, limits.MIN_BETA, limits.MAX_BETA)
    last = checks.number("last", last, limits.MIN_BETA, limits.MAX_BETA)
    return tuple(float(f"{beta:.3g}") for beta in np.geomspace(first, last, count))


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
    from ..solver import solve_all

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


def check_betas(betas: Iterable[float]) -> tuple[float, ...]:
    listed = tuple(islice(betas, MAX_BETAS + 1)) if isinstance(betas, Iterable) else ()
    if not 1 <= len(listed) <= MAX_BETAS:
        raise checks.refuse("betas", betas, f"a sequence of 1 to {MAX_BETAS} numbers")
    return tuple(
        checks.number("each of betas", b, limits.MIN_BETA, limits.MAX_BETA) for b in listed
    )
