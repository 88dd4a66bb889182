"""The states from which some policy reaches the goal with certainty.

An action that risks any other state has infinite cost. Dropping it can cut more states off, so the
search repeats until none is lost: the usual algorithm for almost-sure reachability.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..world import Floats, Mask, World
from .component import Component, Goal


def in_reach(world: World, goal: object) -> Mask:
    """[state]: whether some policy reaches `goal`, given as to `solve`, with certainty."""
    goals = world.check_states("goal", goal)
    component = Component(world, world.linked_to(goals))
    steps = reach(component, [goals], np.ones(1, dtype=bool), discounted=False)[0]
    return np.isfinite(component.spread(steps[0], np.inf))


def reach(
    component: Component, goals: Sequence[Goal], in_prior: Mask, discounted: bool
) -> tuple[Floats, Mask]:
    """The fewest steps to each goal [goal, state], and the usable actions [goal, action, state].

    `in_prior` marks the actions of positive prior, and broadcasts to [action, state]. With a
    discount the cost is finite without arriving, so there the prior need not lead to the goal.
    """
    usable = component.allowed & in_prior
    linking = component.allowed if discounted else usable
    steps = _fewest_steps(component, goals, linking)
    if np.isfinite(steps).all() and (not discounted or usable.any(axis=0).all()):
        return steps, np.broadcast_to(usable, (len(goals), *usable.shape))
    # Where moves are certain, a shortest path takes no risk, and one search is enough.
    for row, goal in enumerate(goals if component.stochastic or discounted else ()):
        count = -1
        while (lost := np.isinf(steps[row])).sum() > count:
            count = int(lost.sum())
            safe = _safe(component, lost)
            kept = linking & safe & (usable & safe).any(axis=0)
            steps[row] = _fewest_steps(component, [goal], kept)
    return steps, usable & _safe(component, np.isinf(steps))


def _safe(component: Component, lost: Mask) -> Mask:
    """[..., action, state]: the actions that cannot lead to a lost state."""
    return np.asarray(component.expected(lost.astype(float)) == 0)


def _fewest_steps(component: Component, goals: Sequence[Goal], actions: Mask) -> Floats:
    possible = component.move_chances(actions[None].astype(float))[0] > 0
    return component.distances(goals, np.where(possible, 1.0, np.inf))
