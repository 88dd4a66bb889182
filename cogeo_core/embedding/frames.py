"""The shapes of one world over a range of β, as frames of an animation."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..betas import check_betas, sweep_betas
from ..progress import Progress, part
from ..solver import ConvergenceError, DivergenceError, solve_all
from ..world import Floats, World, check_world
from .alignment import align_frames
from .shape import Shape, check_settings, embed


@dataclass(frozen=True)
class Sweep:
    """The shapes of one world over a range of β.

    Attributes
    ----------
    betas, stresses, trustworthiness : array, shape (frame,)
    frames : array, shape (frame, state, dimension)
        The points, as `align_frames` leaves them.
    """

    betas: Floats
    frames: Floats
    stresses: Floats
    trustworthiness: Floats


def sweep(
    world: World,
    betas: Iterable[float] | None = None,
    dimensions: int = 3,
    *,
    distance: str = "free_energy",
    method: str = "multistart",
    progress: Progress | None = None,
    **settings: Any,
) -> Sweep:
    """Solve every goal and embed the result, at each of several β.

    Parameters
    ----------
    world : World
    betas : iterable of float, optional
        By default `sweep_betas()`.
    dimensions, distance, method
        As for `embed`.
    progress : callable, optional
        Called with the fraction done. An exception from it cancels the work.
    **settings
        The keywords of `solve_all`.

    Returns
    -------
    Sweep

    Raises
    ------
    DivergenceError, ConvergenceError
        If some β has no solution.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> sweep(cg.GridWorld(3, 3), betas=[10, 1, 0.1]).frames.shape
    (3, 9, 3)
    """
    betas = check_betas(sweep_betas() if betas is None else betas)
    check_settings(check_world(world), dimensions, distance, method)
    shape_at = partial(
        shape_of, world, dimensions=dimensions, distance=distance, method=method, **settings
    )
    return sweep_with(shape_at, betas, progress, needed=betas)


def shape_of(
    world: World,
    beta: float,
    progress: Progress,
    dimensions: int = 3,
    distance: str = "free_energy",
    method: str = "multistart",
    **settings: Any,
) -> Shape:
    """Solve every goal, and keep only the shape."""
    space = solve_all(world, beta, progress=part(progress, 0, 2, 3), **settings)
    return embed(
        space, dimensions, distance=distance, method=method, progress=part(progress, 2, 1, 3)
    )


def sweep_with(
    shape_at: Callable[[float, Progress], Shape],
    betas: Sequence[float],
    progress: Progress | None,
    *,
    needed: Collection[float] = (),
    fewest: int = 1,
) -> Sweep:
    """The sweep of `shape_at`, less any β with no solution.

    The solver's error is raised if that β is `needed`, or if under `fewest` would remain.
    """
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
        np.array([shape.trustworthiness for _, shape in shapes]),
    )
