"""Multidimensional scaling (MDS) of the symmetrised distances between states."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from .. import checks, geometry
from ..display import picture
from ..progress import Progress, part
from ..world import Floats
from .alignment import side_by_side
from .layout import Layout
from .methods import MAX_SCIKIT_LEARN_STATES, METHODS
from .orientation import orient
from .quality import rank_errors

if TYPE_CHECKING:
    import pandas as pd

    from ..solver import Space
    from ..world import World

_NEGLIGIBLE = 1e-9  # distances all below this are the solver's round-off, and have no shape


@dataclass(frozen=True)
class Shape:
    """The states as points whose distances match those of a space.

    Attributes
    ----------
    points : array, shape (state, dimension)
        In the units of `distance`; NaN at a wall.
    stress : float
        Stress-1, √(Σ (d − δ)² / Σ d²), with d the distances between points and δ the true ones.
        For the non-metric method, δ is the best increasing function of the true distances.
    distance, method : str
        As given to `embed`.
    pieces : int
        How many sets of states can all reach each other. Each is embedded alone, and the gaps
        between them mean nothing.
    trustworthiness : float
        From 0 to 1. It is 1 if each state's five nearest points are truly its nearest states.
    world : World
    """

    points: Floats
    stress: float
    distance: str = "free_energy"
    pieces: int = 1
    trustworthiness: float = 1.0
    method: str = "multistart"
    world: World | None = field(default=None, compare=False)

    def to_frame(self) -> pd.DataFrame:
        """A row for each free state, with its number, its name, and `x`, `y` and perhaps `z`."""
        from ..frames import shape_frame

        return shape_frame(self)

    def __repr__(self) -> str:
        count, dimensions = np.isfinite(self.points[:, 0]).sum(), self.points.shape[1]
        return f"<Shape of {count:,} states in {dimensions} dimensions: stress {self.stress:.3f}>"

    def _repr_png_(self) -> bytes | None:
        if self.world is None:
            return None
        return picture(self, lambda plot, ax: plot.shape(self.world, self, ax))


def embed(
    space: Space,
    dimensions: int = 3,
    *,
    distance: str = "free_energy",
    method: str = "multistart",
    progress: Progress | None = None,
) -> Shape:
    """Place the states so that the distances between them match the mean cost of both directions.

    The shape lies as the world's map does, with a bowl's rim high.

    Parameters
    ----------
    space : Space
        From `solve_all`.
    dimensions : {2, 3}
    distance : str
        Any name that `cogeo_core.geometry.distances` takes.
    method : {"multistart", "plain", "nonmetric"}
        Metric MDS from many starts; scikit-learn's metric MDS from four random starts, which
        Archer et al. (2022) used; or its non-metric MDS, which keeps only the order of distances.
    progress : callable, optional
        Called with the fraction done. An exception from it cancels the work.

    Returns
    -------
    Shape

    Raises
    ------
    ValueError
        For a bad argument, or a method of scikit-learn on more than 1,000 states.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> shape = embed(cg.solve_all(cg.GridWorld(5, 5), beta=100), dimensions=2)
    >>> shape.points.shape, round(shape.stress, 2), round(shape.trustworthiness, 2)
    ((25, 2), 0.11, 0.98)
    """
    world, tick = space.world, part(progress)
    dimensions = check_settings(world, dimensions, distance, method)
    before = 0.5 * (distance in geometry.BASELINES)
    directed = geometry.distances(space, distance, progress=part(tick, 0, before))
    true, report = geometry.symmetrised(space, directed), part(tick, before, 1 - before)
    # Not `world.components`: a fixed prior, or the risk of a dead end, can divide one further.
    firsts = np.isfinite(true[world.states]).argmax(axis=1)
    components = [world.states[firsts == first] for first in np.unique(firsts)]
    shapes, done = [], 0
    error, spread, ranks = 0.0, 0.0, np.zeros(2)
    for states in components:
        targets, points = true[np.ix_(states, states)], np.zeros((len(states), dimensions))
        if targets.max() >= _NEGLIGIBLE:
            layout, scale = Layout(world, states), np.sqrt(np.square(targets).mean())
            own = part(report, done, len(states), len(world.states))
            points, stress = METHODS[method](layout, targets / scale, dimensions, own)
            points = orient(layout, points * scale, space.agent.fixed_prior(world))
            squares = len(states) * np.square(points).sum()  # Σ d², as the points are centred
            error, spread = error + stress**2 * squares, spread + squares
            ranks += rank_errors(targets, points)
        shapes.append(points)
        done += len(states)
    points = np.full((world.size, dimensions), np.nan)
    points[np.concatenate(components)] = np.concatenate(side_by_side(world, components, shapes))
    tick(1.0)
    stress, trust = np.sqrt(error / (spread or 1)), 1 - ranks[0] / (ranks[1] or 1)
    return Shape(points, float(stress), distance, len(components), float(trust), method, world)


def check_settings(world: World, dimensions: int, distance: str, method: str) -> int:
    """Raise the ValueError that `embed` would, before anything is solved. Returns `dimensions`."""
    checks.one_of("distance", distance, geometry.DISTANCES)
    count, most = len(world.states), MAX_SCIKIT_LEARN_STATES
    if checks.one_of("method", method, METHODS) != "multistart" and count > most:
        raise ValueError(
            f"method {method} takes up to {most:,} states, not {count:,}; multistart takes more"
        )
    return checks.whole_number("dimensions", dimensions, 2, 3)
