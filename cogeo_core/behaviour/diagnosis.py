"""Stop where a table does not fit its world, and name the likely cause."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from ..world import GridWorld, Integers, Mask, World
from .errors import ReadingError
from .numbering import UNKNOWN, Numbering
from .played import DIGEST
from .steps import NO_MOVE, NO_STEP, OUT_OF_REACH, REASONS, SCORED, START, Steps
from .tables import Table

MOST_IMPOSSIBLE = 0.05  # the share of steps that may be left out as slips of the record
_MOST_IMPOSSIBLE_IN_FILE = 0.2  # higher, since slips of the record may gather in one file
_MOST_ASTRAY = 0.25  # the share of steps that may seem to lie in another trial than their own
_MANY_STEPS = 50  # enough that a kind of move would hardly be missing by chance
_FEWEST_SIGNS = 3  # fewer impossible steps and unfinished trials than this could be chance
_ACTION_HINT = (
    ". Or the actions are numbered unlike the world's, or are not in the row of the state that "
    "they leave"
)

Change = Callable[[World], World]
# Counts the signs of a wrong reading in a sample, for a numbering and a change to the worlds.
Misfit = Callable[[Numbering, Change], int]


def check_reading(
    table: Table, steps: Steps, worlds: Sequence[World], numbering: Numbering, misfit: Misfit
) -> None:
    """Raise if many steps are impossible, or if another reading fits the table far better."""
    # A file that names its world is from that world, so a step into a trap is no sign of another.
    trapped = (steps.fate == OUT_OF_REACH) & (DIGEST in table.rows)
    impossible = np.flatnonzero(steps.impossible & ~trapped)
    total = int(np.count_nonzero(steps.fate != START))
    many = len(impossible) >= min(max(_FEWEST_SIGNS, MOST_IMPOSSIBLE * total), max(total, 1))
    least = 1 if many else _FEWEST_SIGNS
    cause, better = _likely_cause(numbering, misfit, least) if steps.misfit else ("", None)
    waits = (steps.fate == NO_MOVE) & (steps.state == np.roll(steps.state, 1))
    if many and not cause and "action" not in table.rows and waits.sum() > 0.75 * len(impossible):
        cause = "a state repeats while the walker waits there, so bumps must be set to hidden"
    hint = f". The likely cause: {cause}" if cause else ""
    goal = "goal" if "goal" in table.rows else "goal_row"
    no_goal = f"so the goal is a wall, or no state of the world{hint}"
    actions = ", ".join(worlds[0].actions[:8]) + ", …" * (len(worlds[0].actions) > 8)
    no_action = f"which is no action of the world ({actions}){hint}"
    try:
        table.refuse(steps.goal < 0, goal, no_goal)
        table.refuse(steps.action == UNKNOWN, "action", no_action)
    except ValueError as error:
        raise ReadingError(str(error), better) from None
    if len(impossible) and (many or cause):
        raise ReadingError(
            f"{len(impossible):,} of {total:,} steps are impossible, the first at "
            f"{table.place(impossible[0])} ({REASONS[steps.fate[impossible[0]]]})"
            + (hint or ". The paths may be from another world, or their rows out of order")
            + _ACTION_HINT * ("action" in table.rows and not hint),
            better,
        )
    if cause:
        raise ReadingError(
            f"{steps.unfinished.sum():,} trials never reach their goal, the first from "
            f"{table.place(int(steps.unfinished.argmax()))}{hint}",
            better,
        )
    short, trials = steps.one_short.sum(), np.isin(steps.fate, (START, NO_STEP)).sum()
    arrives = DIGEST in table.rows or (steps.state == steps.goal).any()
    if not arrives and short >= max(_FEWEST_SIGNS, trials / 2):
        raise ValueError(
            f"no trial reaches its goal, and {short:,} of {trials:,} stop one move short, the "
            f"first at {table.place(int(steps.one_short.argmax()))}. Give each arrival a row of "
            "its own: without those steps, β would be too low"
        )
    astray = np.flatnonzero(steps.restarted | (steps.fate == NO_STEP))
    if len(astray) >= max(_FEWEST_SIGNS, _MOST_ASTRAY * total):
        raise ValueError(
            f"{len(astray):,} of {len(steps.fate):,} rows stand alone or start again after the "
            f"goal, the first at {table.place(astray[0])}. If the rows are out of order, number "
            "them in a column step. If trial numbers repeat, tell them apart by a column subject, "
            "session or block"
        )
    if not (steps.fate == SCORED).any():
        raise ValueError(
            "no trial has a step to score. A table needs a row for each state visited, with the "
            "rows of each trial together and in order"
        )


def check_file(name: str, steps: Steps, numbering: Numbering, misfit: Misfit) -> None:
    """Raise if one file of several does not fit, which the others would hide in the total."""
    if steps.misfit < _FEWEST_SIGNS:
        return
    if cause := _likely_cause(numbering, misfit, _FEWEST_SIGNS)[0]:
        raise ValueError(f"{name} differs from the other files. The likely cause: in it, {cause}")
    impossible = int((steps.impossible & (steps.fate != OUT_OF_REACH)).sum())
    total = int(np.count_nonzero(steps.fate != START))
    if total >= _MANY_STEPS and impossible >= _MOST_IMPOSSIBLE_IN_FILE * total:
        raise ValueError(
            f"{impossible:,} of the {total:,} steps in {name} are impossible. Its paths may be "
            "from another world, or its rows out of order"
        )


def check_given_goal(steps: Steps, starts: Mask) -> None:
    """Raise if most trials end in one other state than the goal that was given for them all."""
    last = steps.state[np.roll(starts, -1)][steps.unfinished[starts]]
    counts = np.bincount(last[last >= 0], minlength=1)
    if counts.max() >= max(_FEWEST_SIGNS, starts.sum() / 2):
        raise ValueError(
            f"{counts.max():,} of {starts.sum():,} trials end in state {counts.argmax()}, not at "
            f"the goal {steps.goal[0]}. Give the goal in the world's own numbering, from 0 at the "
            "top left, or else in a column of the table"
        )


def lacks_diagonals(worlds: Sequence[World], world_index: Integers, steps: Steps) -> bool:
    """Whether many steps were made on grids with diagonal moves, and none of them is diagonal."""
    cols = np.array(
        [
            w.cols if isinstance(w, GridWorld) and w.neighbourhood == "moore" and w.rows > 1 else 0
            for w in worlds
        ]
    )[world_index]
    ends = np.flatnonzero((steps.fate == SCORED) & (cols > 1))
    before, after = (np.array(np.divmod(steps.state[at], cols[ends])) for at in (ends - 1, ends))
    return len(ends) >= _MANY_STEPS and not (before != after).all(axis=0).any()


def _likely_cause(numbering: Numbering, misfit: Misfit, least: int) -> tuple[str, Numbering | None]:
    """The cause in words, if one stands out, and the numbering that would remove it."""
    now = misfit(numbering, unchanged)
    if now < least:
        return "", None
    options = [
        (misfit(other, change), len(words), words, other)
        for other, change, words in _readings(numbering)
    ]
    fewest, _, words, best = min(options)
    if fewest > now / 4 or now - fewest < least:
        return "", None
    return " and ".join(words), None if best == numbering else best


def unchanged(world: World) -> World:
    return world


def _readings(numbering: Numbering) -> Iterator[tuple[Numbering, Change, list[str]]]:
    for first, swap_axes, y_up in product((0, 1), (False, True), (False, True)):
        if words := numbering.changes(other := Numbering(first, swap_axes, y_up)):
            yield other, unchanged, words
    yield numbering, _with_diagonals, ["the moves include diagonals (the Moore neighbourhood)"]
    yield numbering, _wrapped, ["the grid's opposite edges are joined (wrap)"]


def _with_diagonals(world: World) -> World:
    if not isinstance(world, GridWorld) or world.neighbourhood == "hex":
        return world
    return replace(world, neighbourhood="moore", cut_corners=True, labels=())


def _wrapped(world: World) -> World:
    if not isinstance(world, GridWorld) or world.neighbourhood == "hex":
        return world
    return replace(world, wrap=True)
