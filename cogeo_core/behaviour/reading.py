"""`read_paths`: from files or a DataFrame to checked paths."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from .. import checks
from ..world import Integers, World, check_world
from .diagnosis import (
    Change,
    Misfit,
    check_file,
    check_given_goal,
    check_reading,
    lacks_diagonals,
    unchanged,
)
from .errors import ReadingError
from .numbering import UNKNOWN, Numbering, by_name
from .ordering import GOAL_COLUMNS, TRIAL_COLUMNS, in_trials
from .paths import BUMPS, Paths
from .played import DESCRIPTION, DIGEST, check_worlds, recorded_in, without_repeats
from .steps import SCORED, Steps, check_steps
from .tables import Table, read_table, text

COLUMNS = (
    *TRIAL_COLUMNS,
    *GOAL_COLUMNS,
    "step",
    "state",
    "row",
    "col",
    "action",
    "bumps",
    DIGEST,
    DESCRIPTION,
)
_SAMPLE = 20_000  # rows on which other readings are tried


def read_paths(
    source: Any,
    worlds: World | Mapping[Any, World],
    *,
    goal: object = None,
    columns: Mapping[str, str] | None = None,
    first: int = 0,
    swap_axes: bool = False,
    y_up: bool = False,
    bumps: str | None = None,
) -> Paths:
    """Read recorded paths, and check each step against its world.

    A table has a row for each state visited, in order: `trial`, `goal`, and `state` or `row` and
    `col`; `subject`, `world`, `session`, `block` and `action` if there are any. With a `step`
    column, the rows may be in any order. Other columns are kept, for grouping.

    Parameters
    ----------
    source : path, list of paths, or DataFrame
        Up to five million rows and 200 MB. Where several files have no `subject`, each is one.
    worlds : World, or dict of World
        One world, or one for each value of the `world` column. Files from Play find their own.
    goal : state, optional
        The goal of every trial, in the world's own numbering, in place of a `goal` column.
    columns : dict, optional
        The heading of any column that has another name, such as `{"state": "position"}`.
        With the heading "", a column is not read.
    first : {0, 1}
        The number of the first state, row, column and action.
    swap_axes : bool
        Rows and columns are exchanged, or state numbers run down the columns.
    y_up : bool
        Rows are counted from the bottom.
    bumps : {"recorded", "hidden"}, optional
        Whether a step that stays put would show. By default, what a `bumps` column says, or else
        hidden if no path ever stays put.

    Returns
    -------
    Paths
        Its `notices` say what was assumed, and `left_out` lists the steps that are not scored.

    Raises
    ------
    ValueError
        If a column is missing, a world or goal is unknown, many steps are impossible, or a file
        from the dashboard's Play was recorded in another world.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> table = pd.DataFrame({"trial": 1, "goal": 8, "state": [0, 0, 4, 8, 7]})
    >>> read_paths(table, cg.GridWorld(3, 3))
    <Paths: 1 trials, 3 steps scored, 1 left out, bumps recorded>
    """
    numbering = Numbering(
        checks.whole_number("first", first, 0, 1),
        checks.flag("swap_axes", swap_axes),
        checks.flag("y_up", y_up),
    )
    goal_forms = [()] if goal is not None else [("goal",), ("goal_row", "goal_col")]
    needed = [("trial", *end, *at) for end in goal_forms for at in [("state",), ("row", "col")]]
    table = read_table(source, COLUMNS, needed, columns)
    paths = None
    try:
        paths, check = _paths(table, worlds, goal, numbering, bumps)
        check()
    except ValueError as fault:
        error = fault if isinstance(fault, ReadingError) else ReadingError(str(fault))
        error.headings, error.columns, error.paths = table.headings, table.columns, paths
        raise error from None
    return paths


def _paths(
    table: Table,
    worlds: World | Mapping[Any, World],
    goal: object,
    numbering: Numbering,
    bumps: str | None,
) -> tuple[Paths, Callable[[], None]]:
    """The table's paths, and the check that they were read rightly."""
    table, copies = without_repeats(table)
    table, starts = in_trials(table, goal is None)
    rows = table.rows
    assumed = [f"Trials that are in an earlier file too count once: {copies:,}."] * bool(copies)
    if "subject" not in rows and len(table.sources) > 1:
        stems = [PurePath(name).stem for name in table.sources]
        names = stems if len(set(stems)) == len(stems) else range(1, len(stems) + 1)
        rows["subject"] = pd.Index(names)[rows.index.get_level_values("source")]
        assumed.append("There is no subject column, so each file is one subject.")
    named, world_index = _worlds(table, worlds)
    check_worlds(table, list(named.values()), world_index)

    stated = _stated_bumps(table) if bumps is None else checks.one_of("bumps", bumps, BUMPS)

    def steps_of(reading: Numbering, change: Change, span: slice) -> Steps:
        sample = world_index[span]
        parts, order = [], np.argsort(sample, kind="stable")
        for world, here in zip(
            named.values(), np.split(order, np.bincount(sample).cumsum()), strict=False
        ):
            if len(here):
                own_goal = None if goal is None else world.check_state("goal", goal)
                own = change(world), rows.iloc[span].iloc[here], starts[span][here]
                parts.append(check_steps(*own, reading, own_goal, stated == "hidden"))
        back = order.argsort()
        return Steps(*(np.concatenate(each)[back] for each in zip(*parts, strict=True)))

    steps = steps_of(numbering, unchanged, slice(None))
    stays = (steps.fate == SCORED) & (steps.state == np.roll(steps.state, 1))
    bumps = stated or ("recorded" if stays.any() else "hidden")
    if bumps == "hidden" and not stated:
        assumed.append("No path ever stays put, so bumps are taken to be hidden.")
    if unfinished := int(steps.unfinished.sum()):
        assumed.append(
            f"Trials that never reach their goal are scored as far as they go: {unfinished:,}."
        )
    if lacks_diagonals(list(named.values()), world_index, steps):
        assumed.append(
            "No path moves diagonally, though the world has eight moves. If there were four, its "
            "neighbourhood must be manhattan, or β will be wrong."
        )
    checked = rows.drop(columns=["row", "col", "goal_row", "goal_col", "bumps"], errors="ignore")
    checked = checked.assign(goal=steps.goal, state=steps.state)
    if "action" in rows:
        checked["action"] = steps.action
    details = (table.columns, table.headings, table.sources, tuple(assumed))
    paths = Paths(checked, named, bumps, *details, world_index, starts.cumsum() - 1, steps.fate)

    def misfit_of(top: int, end: int) -> Misfit:
        sample = slice(top, min(end, top + _SAMPLE))
        return lambda other, change: steps_of(other, change, sample).misfit

    def check() -> None:
        check_reading(table, steps, list(named.values()), numbering, misfit_of(0, len(rows)))
        sources, tops = np.unique(rows.index.get_level_values("source"), return_index=True)
        for source, top, end in zip(sources, tops, [*tops[1:], len(rows)], strict=True):
            if end - top < len(rows):
                name = table.sources[source] or f"table {source + 1}"
                own = Steps._make(each[top:end] for each in steps)
                check_file(name, own, numbering, misfit_of(top, end))
        if goal is not None and numbering != Numbering():
            check_given_goal(steps, starts)

    return paths, check


def _worlds(table: Table, worlds: World | Mapping[Any, World]) -> tuple[dict[str, World], Integers]:
    """The worlds by name, and each row's place among them."""
    rows = table.rows
    several = isinstance(worlds, Mapping)
    given = worlds if isinstance(worlds, Mapping) else {"": worlds}
    named = {text(name): check_world(world) for name, world in given.items()}
    if "world" not in rows and DIGEST in rows and len(named) > 1:
        index = recorded_in(table, list(named.values()))
        rows["world"] = pd.Index(list(named))[index]
        return named, index
    if "world" not in rows:
        if len(named) != 1:
            raise ValueError(f"there are {len(named)} worlds, so the table needs a column world")
        return named, np.zeros(len(rows), dtype=np.intp)
    codes, distinct = pd.factorize(rows["world"])
    if not several:
        table.refuse(codes > 0, "world", "unlike the rows above, but only one world was given")
        return named, np.zeros(len(rows), dtype=np.intp)
    index = np.append(by_name(distinct, tuple(named)), UNKNOWN)[codes]
    known = ", ".join(list(named)[:8]) + ", …" * (len(named) > 8)
    table.refuse(index < 0, "world", f"which is none of the worlds given ({known})")
    return named, index


def _stated_bumps(table: Table) -> str | None:
    if "bumps" not in table.rows:
        return None
    stated = {str(word).lower() for word in table.rows["bumps"].dropna().unique()}
    if stated == set(BUMPS):
        raise ValueError("some rows say that bumps are recorded and some hidden; fit them apart")
    return stated.pop() if stated and stated <= set(BUMPS) else None  # else it counts bumps
