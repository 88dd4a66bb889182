"""Which states make good subgoals, over every start and goal of a space."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .progress import Progress, part
from .route_search import ROWS_AT_ONCE
from .routes import gap_ceiling
from .world import Floats, Integers

if TYPE_CHECKING:
    from .solver import Space


@dataclass(frozen=True)
class Pivots:
    """How often each state is a good waypoint, and how common shortcuts are.

    Attributes
    ----------
    counts : array, shape (state,)
        How many three-state ε-infodesics have it in the middle; NaN at a wall.
    pairs : int
        The ordered pairs of distinct states whose start can reach the goal.
    shortcuts : int
        How many of them are cheaper by way of some third state. `shortcut_share` is the ratio.
    largest_saving : float
        In steps; 0 if there is no shortcut.
    """

    counts: Floats
    pairs: int
    shortcuts: int
    largest_saving: float

    @property
    def shortcut_share(self) -> float:
        return self.shortcuts / self.pairs if self.pairs else 0.0


def pivots(space: Space, epsilon: float = 0.05, progress: Progress | None = None) -> Pivots:
    """Count the ε-infodesics through each state, by trying every triple of states.

    It takes n³ time, divided by the number of the world's known symmetries, and n² memory.

    Parameters
    ----------
    space : Space
    epsilon : float
        The share by which a route may exceed the direct cost.
    progress : callable, optional
        Called with the fraction done. An exception from it cancels the work.

    Returns
    -------
    Pivots

    Examples
    --------
    At low β, the corners are the commonest waypoints:

    >>> import cogeo_core as cg
    >>> counts = pivots(cg.solve_all(cg.GridWorld(7, 7), beta=0.07)).counts
    >>> np.flatnonzero(counts == counts.max()).tolist()
    [0, 6, 42, 48]
    """
    world, ceiling = space.world, gap_ceiling(epsilon)
    counts = np.where(world.free, 0.0, np.nan)
    pairs, shortcuts, largest_saving, done = 0, 0, 0.0, 0
    for label in range(world.weak_components.max() + 1):
        group = world.symmetries(np.flatnonzero(world.weak_components == label))
        states = group.states
        sources, elements = group.orbits(space.agent.fixed_prior(world))
        costs = space.free_energy.T[np.ix_(states, states)]
        np.fill_diagonal(costs, np.inf)  # which rules out a route that repeats a state
        goals, report = np.unique(sources), part(progress, done, len(states), len(world.states))
        for number, goal in enumerate(goals):
            report(number / len(goals))
            waypoints, direct, best = _towards(costs, int(np.searchsorted(states, goal)), ceiling)
            images = group.images(states, elements[sources == goal])
            np.add.at(counts, images.ravel(), np.tile(waypoints.astype(float), len(images)))
            savings = (direct - best)[best < direct * (1 + gap_ceiling(0))]
            pairs += len(images) * int(np.isfinite(direct).sum())
            shortcuts += len(images) * len(savings)
            largest_saving = float(savings.max(initial=largest_saving))
        done += len(states)
    part(progress)(1)
    return Pivots(counts, pairs, shortcuts, largest_saving)


def _towards(costs: Floats, goal: int, ceiling: float) -> tuple[Integers, Floats, Floats]:
    """From `costs` [to, from]: each state's count as a waypoint, and each start's direct cost (NaN
    if it has none) and best cost by way of a waypoint."""
    last = costs[goal]
    direct = np.where(np.isfinite(last), last, np.nan)
    allowed, best = direct * (1 + ceiling), np.full(len(costs), np.inf)
    waypoints = np.empty(len(costs), dtype=np.intp)
    for top in range(0, len(costs), ROWS_AT_ONCE):
        rows = slice(top, top + ROWS_AT_ONCE)
        totals = costs[rows] + last[rows, None]
        waypoints[rows] = np.bitwise_count(np.packbits(totals < allowed, axis=1)).sum(axis=1)
        np.minimum(best, totals.min(axis=0), out=best)
    return waypoints, direct, best
