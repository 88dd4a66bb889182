"""An order of the states that keeps the transition matrix in a narrow band."""

from __future__ import annotations

import numpy as np
from scipy.sparse.csgraph import reverse_cuthill_mckee

from ..world import Floats, Integers, World

# Below this many states, improving on a band as narrow as a square grid's costs more than it saves.
_WORTH_REORDERING = 200


def narrowest_order(world: World, states: Integers, successors: Integers) -> tuple[Integers, int]:
    """The best of a few orders of `states`, and its bandwidth. `successors` is [state, move]."""
    ranks, places = np.arange(len(states)), np.zeros(world.size, dtype=np.intp)

    def measured(order: Integers) -> tuple[Integers, int]:
        places[order] = ranks
        return order, int(np.abs(places[successors[order]] - ranks[:, None]).max())

    found = [measured(states)]
    if world.positions is not None:
        x, y = world.positions[states].T
        found.append(measured(states[np.lexsort((-y, x))]))
        if max(width for _, width in found) > len(states) / 2:  # as on a torus
            x, y = _folded(x), _folded(-y)
            found += [measured(states[np.lexsort(keys)]) for keys in ((x, y), (y, x))]
    if len(states) >= _WORTH_REORDERING or min(width for _, width in found) ** 2 > 5 * len(states):
        # Ordering the other components too is quicker than picking this one out of the graph.
        order = reverse_cuthill_mckee(world.graph).astype(np.intp)
        found.append(measured(order[np.isin(order, states, kind="table")]))
    return min(found, key=lambda each: each[1])


def _folded(coordinate: Floats) -> Integers:
    """Ranks 0, n − 1, 1, n − 2, … so that neighbours on a ring are at most two apart."""
    values, rank = np.unique(coordinate, return_inverse=True)
    return np.minimum(2 * rank, 2 * (len(values) - rank) - 1)
