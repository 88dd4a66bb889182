"""The walks that Play sets. They depend on the world alone, so a whole class gets the same."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import dijkstra

from cogeo_core.drawing.diagram import diagram
from cogeo_core.world import Floats, Integers, Mask, World

from ..goals import Inapplicable
from ..jobs import cached

GOALS, STARTS = 3, 6  # the starts are for each goal; a round takes two of them
LENGTH = 7  # steps on a walk's shortest route, where the world has room
_CANDIDATES, _REGION = 169, 625  # states


@dataclass(frozen=True, eq=False)
class Course:
    """Play keeps to `region`, so that a large world costs no more to send than a small one."""

    region: Integers
    goals: Integers
    starts: Integers  # [goal, start]
    fewest: Integers  # [goal, start]: steps on the shortest route
    trapped: Mask  # [goal, state of the region]: True where the goal is out of reach


@cached
def course(world: World) -> Course:
    """Goals that lie apart, at the rim and inside, each with starts on several sides of it."""
    movers = np.flatnonzero(np.diff(world.graph.indptr))
    if not len(movers):
        raise Inapplicable("No move in this world leads anywhere, so there is nothing to walk.")
    places, pieces = diagram(world).centres, world.components[movers]
    main = movers[pieces == np.bincount(pieces).argmax()]
    middle = main[np.linalg.norm(places[main] - places[main].mean(axis=0), axis=1).argmin()]
    around = dijkstra(world.graph, directed=False, unweighted=True, indices=middle)
    region = around.argsort(kind="stable")[: min(_REGION, np.isfinite(around).sum())]
    near = region[:_CANDIDATES]
    to_goal = world.shortest_paths(near)
    steps = np.nan_to_num(to_goal[:, near], posinf=0)  # [goal, start]
    goals = _goals(places[near], steps.max(axis=1))
    starts = np.array([_starts(places[near] - places[near[goal]], steps[goal]) for goal in goals])
    fewest = steps[goals[:, None], starts].astype(np.intp)
    return Course(region, near[goals], near[starts], fewest, np.isinf(to_goal[goals][:, region]))


def _goals(places: Floats, longest: Floats) -> Integers:
    """One outermost goal, which walls help to find, and others from further in."""
    outwards = np.linalg.norm(places - places.mean(axis=0), axis=1)
    outwards /= outwards.max() or 1
    usable = longest >= min(LENGTH, longest.max()) / 2
    chosen = [int(np.where(usable, outwards, -1).argmax())]
    for _ in range(min(GOALS, usable.sum()) - 1):
        apart = np.linalg.norm(places[:, None] - places[chosen], axis=2).min(axis=1)
        merit = apart / (apart.max() or 1) - 4 * np.maximum(outwards - 0.55, 0)
        merit[chosen] = -np.inf
        chosen.append(int(np.where(usable, merit, -np.inf).argmax()))
    return np.array(chosen)


def _starts(offsets: Floats, steps: Floats) -> list[int]:
    """Starts at about the right distance, apart, and off the straight lines through the goal."""
    x, y = np.abs(offsets).T
    straight = np.isclose(x * y * (x - y), 0)
    merit = np.where(steps > 0, -np.abs(steps - LENGTH) - 1.5 * straight, -np.inf)
    chosen: list[int] = []
    for _ in range(STARTS):
        chosen.append(int(merit.argmax()))
        merit -= 3 / (1 + np.linalg.norm(offsets - offsets[chosen[-1]], axis=1) / 2)
    return chosen
