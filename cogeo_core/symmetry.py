"""The symmetries of a world that fix a goal."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .world import Integers, World, check_world


@dataclass(frozen=True, eq=False)
class Symmetries:
    """Symmetry k takes state s to `states[k, s]` and action a to `actions[k, a]`.

    The identity comes first. Walls, and states with no link to the goal, stay where they are.
    """

    states: Integers
    actions: Integers


def stabiliser(world: World, goal: object) -> Symmetries:
    """The known symmetries of a world that fix a goal.

    A grid knows its turns, mirrors and shifts; any other world gives the identity alone. Only the
    goal's weakly connected component counts, as other states have no say in its solution.

    Parameters
    ----------
    world : World
    goal : state, or list of states
        As in `solve`. Several states may change places with each other.

    Returns
    -------
    Symmetries
        `prior[actions]` lists a prior's images, and `free_energy[states]` the matching free
        energies.

    Raises
    ------
    ValueError
        If `goal` is not a state of the world.

    Examples
    --------
    The corner of a square has one mirror, which swaps north with west and east with south:

    >>> from cogeo_core import GridWorld
    >>> stabiliser(GridWorld(3, 3, "manhattan"), goal=0).actions
    array([[0, 1, 2, 3],
           [3, 2, 1, 0]])
    """
    goals = np.array(check_world(world).check_states("goal", goal))
    group = world.symmetries(world.linked_to(goals))
    elements = group.fixing(goals)
    states = np.tile(np.arange(world.size), (len(elements), 1))
    states[:, group.states] = group.images(group.states, elements)
    return Symmetries(states, group.actions[elements])
