"""Checks of a world's arrays. An error names the state and the action at fault."""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import checks, limits

BLOCKED = ("bump", "forbidden")
SUM_TOLERANCE = 1e-5  # lets through single precision, and thirds typed as 0.333333
_MOST_AXES = 3


def check_size(states: int, actions: int, outcomes: int = 1) -> None:
    """Refuse a world past the limits. Builders call this before they allocate its arrays."""
    for count, most, kind in (
        (states, limits.MAX_STATES, "states"),
        (actions, limits.MAX_ACTIONS, "actions"),
        (states * actions * outcomes, limits.MAX_OUTCOMES, "states × actions × outcomes"),
    ):
        if not 1 <= count <= most:
            raise ValueError(f"a world must have from 1 to {most:,} {kind}, not {count:,}")


def as_array(name: str, values: Any) -> NDArray[Any]:
    """`values` as an array. Text is refused first, as NumPy pads each entry to the longest."""
    level = [values]
    for _ in range(_MOST_AXES + 1):
        if any(issubclass(kind, str | bytes) for kind in set(map(type, level))):
            break
        if not (level := [x for row in level if isinstance(row, list | tuple) for x in row]):
            with suppress(ValueError):  # rows of unequal lengths
                return np.asarray(values)
    raise checks.refuse(name, values, "an array of numbers")


def numbers(name: str, values: ArrayLike, shape: tuple[int, ...], axes: str) -> NDArray[Any]:
    """`values` as floats of this shape. One number stands for all."""
    try:
        array = as_array(name, values).astype(float, casting="same_kind")
    except TypeError:
        raise checks.refuse(name, values, "an array of numbers") from None
    fits = array.ndim == len(shape) and all(
        have in (1, want) for have, want in zip(array.shape, shape, strict=True)
    )
    if array.ndim and not fits:
        hint = ": its axes are in another order" * (sorted(array.shape) == sorted(shape))
        raise ValueError(f"{name} must have the shape [{axes}], {shape}, not {array.shape}{hint}")
    return np.broadcast_to(array, shape)


def distinct_names(name: str, values: Iterable[object], count: int) -> tuple[str, ...]:
    names = tuple(map(str, values))
    if len(names) != count:
        raise ValueError(f"{name} must have {count:,} entries, not {len(names):,}")
    if len(longest := max(names, key=len)) > limits.MAX_NAME_LENGTH:
        allowed = f"at most {limits.MAX_NAME_LENGTH} characters long"
        raise checks.refuse(f"each of {name}", longest, allowed)
    repeated, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise ValueError(f"{name} must differ, but {reprlib.repr(repeated)} is used {times} times")
    return names


def outcomes(
    successors: NDArray[Any],
    chances: ArrayLike,
    costs: ArrayLike,
    free: NDArray[np.bool_],
    names: tuple[str, ...] | None,
    actions: tuple[str, ...],
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The three arrays, checked and made canonical.

    Chances are scaled to sum to 1. A forbidden action, and each action of a state that is not
    free, stays put at infinite cost. An outcome of chance 0 repeats the likeliest one.
    """
    axes = "state, action, outcome"
    chances = numbers("chances", chances, successors.shape, axes)
    costs = numbers("costs", costs, successors.shape, axes)
    possible = chances > 0
    infinite = costs == np.inf
    allowed = (free[:, None] & ~infinite.all(axis=2) & ~(infinite & possible).any(axis=2))[
        ..., None
    ]

    def require(good: NDArray[np.bool_], values: NDArray[Any], rule: str) -> None:
        for state, action, outcome in np.argwhere(allowed & ~good)[:1].tolist():
            where = state if names is None else reprlib.repr(names[state])
            raise ValueError(
                f"{rule}, but action {reprlib.repr(actions[action])} in state {where} "
                f"has {values[state, action, outcome]:.6g}"
            )

    require(chances >= 0, chances, "chances must be 0 or more")
    totals = chances.sum(axis=2, keepdims=True)
    require(abs(totals - 1) <= SUM_TOLERANCE, totals, "an action's chances must sum to 1")
    require(~possible | (costs > 0), costs, "costs must be positive (a reward is minus a cost)")
    low, high = limits.MIN_COST, limits.MAX_COST
    rule = f"costs must be from {low:g} to {high:g}, or infinite for a forbidden action"
    require(~possible | ((low <= costs) & (costs <= high)), costs, rule)
    exists = (successors >= 0) & (successors < len(free))
    exists &= free[np.where(exists, successors, 0)]
    require(~possible | exists, successors, "successors must be states of the world")

    likeliest = chances.argmax(axis=2)[..., None]
    successors, costs = (
        np.where(possible, each, np.take_along_axis(each, likeliest, axis=2))
        for each in (successors, costs)
    )
    # A sum that is 1 but for round-off is left alone, so that a world equals a copy of itself.
    totals = np.where(allowed & (abs(totals - 1) > 1e-12), totals, 1)
    return (
        np.where(allowed, successors, np.arange(len(free))[:, None, None]).astype(np.intp),
        np.where(allowed, chances / totals, np.arange(chances.shape[2]) == 0),
        np.where(allowed, costs, np.inf),
    )


def permutations(
    labels: ArrayLike, states: int, actions: int, name: Callable[[int], str] = str
) -> NDArray[np.intp]:
    """[state, action]: `labels`, if each state's row lists every action once."""
    table = numbers("labels", labels, (states, actions), "state, action")
    for state in np.flatnonzero((np.sort(table) != np.arange(actions)).any(axis=1))[:1]:
        raise ValueError(
            f"labels must list each action from 0 to {actions - 1} once in every state, "
            f"but state {name(state)} has [{', '.join(f'{label:g}' for label in table[state])}]"
        )
    return table.astype(np.intp)


def plain_name(node: object) -> str:
    """A node's name. NumPy's scalars are written as Python's, also within a tuple."""
    if not isinstance(node, tuple):
        return str(node)
    with np.printoptions(legacy="1.25"):
        return str(node)
