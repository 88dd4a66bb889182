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
    counts: Floats  # [state]: the three-state ε-infodesics it is the middle of; NaN at a wall
    pairs: int  # the ordered pairs of distinct states in reach of each other
    shortcuts: int  # how many of them are cheaper by way of some third state
    largest_saving: float  # in steps; 0 if there is no shortcut

    @property
    def shortcut_share(self) -> float:
        return self.shortcuts / self.pairs if self.pairs else 0.0


def pivots(space: Space, epsilon: float = 0.05, progress: Progress | None = None) -> Pivots:
    """Try every triple of states: n³ time, less what the world's symmetry saves, and n² memory."""
    world, ceiling = space.world, gap_ceiling(epsilon)
    counts = np.where(world.free, 0.0, np.nan)
    pairs, shortcuts, largest_saving, done = 0, 0, 0.0, 0
    for piece in range(world.weak_components.max() + 1):
        group = world.symmetries(np.flatnonzero(world.weak_components == piece))
        members = group.states
        sources, elements = group.orbits(space.agent.fixed_prior(world))
        costs = space.free_energy.T[np.ix_(members, members)]
        np.fill_diagonal(costs, np.inf)  # which rules out a route that repeats a state
        goals, report = np.unique(sources), part(progress, done, len(members), len(world.states))
        for number, goal in enumerate(goals):
            report(number / len(goals))
            middles, direct, best = _towards(costs, int(np.searchsorted(members, goal)), ceiling)
            images = group.images(members, elements[sources == goal])
            np.add.at(counts, images.ravel(), np.tile(middles.astype(float), len(images)))
            savings = (direct - best)[best < direct * (1 + gap_ceiling(0))]
            pairs += len(images) * int(np.isfinite(direct).sum())
            shortcuts += len(images) * len(savings)
            largest_saving = float(savings.max(initial=largest_saving))
        done += len(members)
    part(progress)(1)
    return Pivots(counts, pairs, shortcuts, largest_saving)


def _towards(costs: Floats, goal: int, ceiling: float) -> tuple[Integers, Floats, Floats]:
    """From `costs` [to, from]: each state's count as a middle, and each start's direct cost (NaN
    if it has none) and best cost by way of a middle."""
    last = costs[goal]
    direct = np.where(np.isfinite(last), last, np.nan)
    allowed, best = direct * (1 + ceiling), np.full(len(costs), np.inf)
    middles = np.empty(len(costs), dtype=np.intp)
    for top in range(0, len(costs), ROWS_AT_ONCE):
        rows = slice(top, top + ROWS_AT_ONCE)
        totals = costs[rows] + last[rows, None]
        middles[rows] = np.bitwise_count(np.packbits(totals < allowed, axis=1)).sum(axis=1)
        np.minimum(best, totals.min(axis=0), out=best)
    return middles, direct, best
