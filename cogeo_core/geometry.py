"""The distances of a space of goals, and their asymmetry.

`D[s, g]` is the cost from s to g under g's own policy. `D_sym = (D + Dᵀ) / 2` is what gets
embedded (Archer et al. 2022, equation 8), and `(D − D_sym) / D_sym` is the asymmetry of a pair.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from . import baselines, checks
from .progress import Progress
from .solver import Space
from .world import Floats, Integers

BASELINES = ("shortest_path", "commute_time", "successor")
DISTANCES = ("free_energy", "information", "steps", *BASELINES)


@dataclass(frozen=True)
class MeanCosts:
    """Each state's mean distance from, and to, the other states.

    Attributes
    ----------
    to_reach, to_leave : array, shape (state,)
        Means over the starts that can reach it, and over the goals that it can reach. NaN where
        there are none, and at a wall.
    """

    to_reach: Floats
    to_leave: Floats


def distances(
    space: Space, distance: str | Floats = "free_energy", *, progress: Progress | None = None
) -> Floats:
    """The distance from every start to every goal.

    Parameters
    ----------
    space : Space
        From `solve_all`.
    distance : str or array
        "free_energy"; its parts, "information" (bits) and "steps" (expected cost); or one to
        compare with: "shortest_path" (least expected cost), "commute_time" (a random walk's steps
        there and back) or "successor" (the log successor representation at the space's β). An
        array that this function returned stands for itself, which saves computing it again.
    progress : callable, optional
        Called with the fraction done. An exception from it cancels the work.

    Returns
    -------
    array, shape (start, goal)
        Infinite where the goal is out of reach, and NaN at a wall.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(1, 3, "manhattan"), beta=1)
    >>> distances(space, "shortest_path")[0]
    array([0., 1., 2.])
    >>> distances(space, "commute_time")[0].round(6)
    array([ 0., 12., 24.])
    """
    world = space.world
    if isinstance(distance, np.ndarray) and distance.shape == (world.size, world.size):
        return distance.astype(float, copy=False)
    match checks.one_of("distance", distance, DISTANCES):
        case "steps":
            return 0.0 - space.value
        case "information":  # never negative, but round-off can leave it just under zero
            return np.maximum(space.information, 0)
        case "shortest_path":
            return baselines.shortest_path(world, progress).copy()
        case "commute_time":
            return baselines.commute_time(world)
        case "successor":
            return baselines.successor_distance(world, space.agent.beta, progress)
    return np.maximum(space.free_energy, 0)


def symmetrised(space: Space, distance: str | Floats = "free_energy") -> Floats:
    """The mean of the distances in the two directions, (D + Dᵀ) / 2.

    Parameters
    ----------
    space : Space
    distance : str or array
        As for `distances`.

    Returns
    -------
    array, shape (state, state)
        Infinite unless each state can reach the other.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(1, 3, "manhattan"), beta=1)
    >>> symmetrised(space)[0].round(2)
    array([0.  , 1.29, 2.  ])
    """
    directed = distances(space, distance)
    return (directed + directed.T) / 2


def asymmetry(space: Space, distance: str | Floats = "free_energy") -> Floats:
    """The share by which each distance exceeds the mean of its two directions.

    Parameters
    ----------
    space : Space
    distance : str or array
        As for `distances`.

    Returns
    -------
    array, shape (start, goal)
        From −1 to 1: positive where going costs more than returning. NaN at a wall, and unless
        each state can reach the other.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(1, 3, "manhattan"), beta=1)
    >>> asymmetry(space)[0].round(2)
    array([0.  , 0.23, 0.  ])
    """
    directed = distances(space, distance)
    total = directed + directed.T
    with np.errstate(invalid="ignore"):
        return np.where(total == 0, 0.0, (directed - directed.T) / total)


def asymmetry_norm(space: Space, distance: str | Floats = "free_energy") -> float:
    """The overall asymmetry, ‖D − Dᵀ‖ / ‖D + Dᵀ‖, over the pairs in reach of each other.

    Parameters
    ----------
    space : Space
    distance : str or array
        As for `distances`.

    Returns
    -------
    float
        0 for a symmetric D, and at most 1.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(1, 3, "manhattan"), beta=1)
    >>> round(asymmetry_norm(space), 2)
    0.15
    """
    directed = distances(space, distance)
    directed = np.where(np.isfinite(directed + directed.T), directed, 0)
    total = np.linalg.norm(directed + directed.T)
    return float(np.linalg.norm(directed - directed.T) / total) if total else 0.0


def mean_costs(space: Space, distance: str | Floats = "free_energy") -> MeanCosts:
    """The mean cost of reaching each state, and of leaving it.

    Parameters
    ----------
    space : Space
    distance : str or array
        As for `distances`.

    Returns
    -------
    MeanCosts

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(1, 3, "manhattan"), beta=1)
    >>> mean_costs(space).to_reach.round(2)
    array([1.5 , 1.58, 1.5 ])
    """
    directed = distances(space, distance)
    counted = np.isfinite(directed)
    np.fill_diagonal(counted, False)
    with np.errstate(invalid="ignore"):
        return MeanCosts(
            *(directed.sum(axis, where=counted) / counted.sum(axis) for axis in (0, 1))
        )


def nearest_neighbours(
    space: Space, state: int | str, count: int = 8, *, distance: str | Floats = "free_energy"
) -> tuple[Integers, Floats]:
    """The states nearest to one state, by the symmetrised distance. Ties go by state number.

    Parameters
    ----------
    space : Space
    state : int or str
        A state's number or name.
    count : int
        The most states to return.
    distance : str or array
        As for `distances`.

    Returns
    -------
    states, distances : array
        Nearest first.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> space = cg.solve_all(cg.GridWorld(1, 3, "manhattan"), beta=1)
    >>> nearest_neighbours(space, 0)[0]
    array([1, 2])
    """
    state = space.world.check_state("state", state)
    count = checks.whole_number("count", count, 1, np.iinfo(np.int32).max)
    directed = distances(space, distance)
    row = (directed[state] + directed[:, state]) / 2
    row[state] = np.nan
    others = np.flatnonzero(np.isfinite(row))
    # Single precision hides the round-off that would reorder mirror images.
    nearest = others[np.argsort(row[others].astype(np.float32), kind="stable")[:count]]
    return nearest, row[nearest]
