"""A world from transition matrices, or from a list of its outcomes."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from .. import checks
from .base import Floats, Integers, World
from .validation import SUM_TOLERANCE, check_size, numbers

_EXPECTED = "an array [state, action, successor], or a sparse [state, successor] for each action"


def from_arrays(transitions: Any, costs: ArrayLike, **details: Any) -> World:
    """See `World.from_arrays`."""
    matrices = _matrices(transitions)
    shape = matrices[0].shape[0], len(matrices)
    table = numbers("costs", costs, shape, "state, action")
    widest = max(int((matrix != 0).sum(axis=1).max()) for matrix in matrices)
    check_size(*shape, max(widest, 1))
    entries = [sparse.coo_array(sparse.csr_array(matrix).sorted_indices()) for matrix in matrices]
    for entry in entries:
        entry.sum_duplicates()
        entry.eliminate_zeros()
    states, successors, chances = (
        np.concatenate([getattr(entry, part) for entry in entries])
        for part in ("row", "col", "data")
    )
    actions = np.repeat(np.arange(shape[1]), [entry.nnz for entry in entries])
    ends, odds = tabulate(shape, states, actions, successors, chances)
    return World(ends, odds, table[:, :, None], **details)


def tabulate(
    shape: tuple[int, int], states: Integers, actions: Integers, *columns: Integers | Floats
) -> list[Any]:
    """Each column of a list of outcomes as a table [state, action, outcome], padded with zeros."""
    pairs = states.astype(np.intp) * shape[1] + actions
    order = np.argsort(pairs, kind="stable")
    rank = np.arange(len(pairs)) - np.searchsorted(pairs[order], pairs[order])
    width = int(rank.max(initial=0)) + 1
    check_size(*shape, width)
    tables = [np.zeros((*shape, width), dtype=column.dtype) for column in columns]
    for table, column in zip(tables, columns, strict=True):
        table[states[order], actions[order], rank] = column[order]
    return tables


def _matrices(transitions: Any) -> list[Any]:
    """A [state, successor] matrix for each action."""
    if isinstance(transitions, list | tuple) and any(map(sparse.issparse, transitions)):
        size = np.shape(transitions[0])[0]
        check_size(size, len(transitions))
        for action, matrix in enumerate(transitions):
            if np.shape(matrix) != (size, size):
                name = f"the shape of action {action}'s transitions"
                raise checks.refuse(name, np.shape(matrix), f"{(size, size)}")
        return [sparse.csr_array(matrix) for matrix in transitions]
    try:
        dense = np.asarray(transitions)
    except ValueError:
        raise checks.refuse("transitions", transitions, _EXPECTED) from None
    if dense.ndim != 3 or dense.dtype.kind not in "biuf":
        raise checks.refuse("transitions", transitions, _EXPECTED)
    if not _is_stochastic(dense):
        for order in ((1, 0, 2), (0, 2, 1), (1, 2, 0), (2, 1, 0), (2, 0, 1)):
            if _is_stochastic(dense.transpose(order)):
                raise ValueError(
                    "transitions must have the axes [state, action, successor], but those of this "
                    f"{dense.shape} array are in another order; transitions.transpose{order} fits"
                )
    if dense.shape[0] != dense.shape[2]:
        raise checks.refuse("the shape of transitions", dense.shape, "[state, action, successor]")
    check_size(*dense.shape[:2])
    return list(dense.swapaxes(0, 1))


def _is_stochastic(dense: Floats) -> bool:
    """Whether the last axis holds distributions over the first, or zeros for forbidden actions."""
    if dense.shape[0] != dense.shape[2]:
        return False
    totals = dense.sum(axis=2)
    return bool(((abs(totals - 1) <= SUM_TOLERANCE) | (totals == 0)).all())
