"""The files that the dashboard's Play writes. Each names its world, and may hold earlier rounds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..export import table_csv
from ..world import GridWorld, Integers, World
from .errors import ReadingError
from .tables import Table, text

DIGEST, DESCRIPTION = "world_digest", "world_description"


class Walk(NamedTuple):
    """One trial. It has an action for each state but the last."""

    condition: str
    goal: int
    states: Sequence[int]
    actions: Sequence[int]


def played_csv(world: World, subject: str, walks: Iterable[Walk]) -> bytes:
    """One person's walks as a table for `read_paths`."""
    rows = [
        (subject, walk.condition, trial, world.name(walk.goal), world.name(state), action)
        for trial, walk in enumerate(walks, 1)
        for state, action in zip(
            walk.states, [*(world.actions[each] for each in walk.actions), None], strict=True
        )
    ]
    names = ("subject", "condition", "trial", "goal", "state", "action")
    columns = dict(zip(names, zip(*rows, strict=True), strict=True))
    columns["first_condition"] = columns["condition"][:1] * len(rows)
    settings = {"bumps": "recorded", DIGEST: stamp(world), DESCRIPTION: described(world)}
    return table_csv(columns, settings, "paths")


def stamp(world: World) -> str:
    """The start of the world's digest, after a letter so that no spreadsheet reads a number."""
    return f"w{world.digest[:12]}"


def described(world: World) -> str:
    """A world in a few words, with each setting of a grid that is not at its default."""
    if not isinstance(world, GridWorld):
        return f"a graph of {len(world.states):,} states and {len(world.actions)} actions"
    parts = [f"a {world.neighbourhood} grid of {world.rows} by {world.cols}"]
    parts += [
        f"{key} {getattr(world, key)}"
        for key in ("wrap", "slip", "bump_cost", "cut_corners", "blocked")
        if getattr(world, key) != getattr(GridWorld, key)
    ]
    parts += [
        f"{len(each):,} {key}" for key in ("walls", "barriers") if (each := getattr(world, key))
    ]
    parts += ["terrain"] * bool(world.terrain) + ["relabelled actions"] * bool(world.labels)
    return ", ".join(parts)


def recorded_in(table: Table, worlds: Sequence[World]) -> Integers:
    """[row]: the place of the world that it names. `check_worlds` refuses one that names none."""
    table.refuse(table.rows[DIGEST].isna().to_numpy(), DIGEST, "so the row's world is not known")
    places = {stamp(world): place for place, world in enumerate(worlds)}
    return np.asarray(table.rows[DIGEST].astype(str).str.lower().map(places).fillna(0), np.intp)


def check_worlds(table: Table, worlds: Sequence[World], world_index: Integers) -> None:
    """Raise if a row was recorded in another world than the one that it would be scored in."""
    if DIGEST not in table.rows:
        return
    stamps = table.rows[DIGEST]
    expected = np.array([stamp(world) for world in worlds])[world_index]
    foreign = np.flatnonzero(stamps.notna() & (stamps.astype(str).str.lower() != expected))
    if not len(foreign):
        return
    sources = np.unique(table.rows.index.get_level_values("source")[foreign])
    names = ", ".join(table.sources[each] or "the table" for each in sources[:8])
    names += f" and {len(sources) - 8:,} more" * (len(sources) > 8)
    there = table.rows[DESCRIPTION].iloc[foreign[0]] if DESCRIPTION in table.rows else None
    here = f"this one ({described(worlds[world_index[foreign[0]]])})"
    if len(worlds) > 1 and stamps.iloc[foreign[0]] not in map(stamp, worlds):
        here = f"any of the {len(worlds)} given"
    detail = "" if pd.isna(there) else f" ({text(there)[:200]})"
    raise ReadingError(
        f"{names}: recorded in another world{detail}, and not in {here}. "
        "Give the world of the recording, or leave out what was recorded there",
        foreign=tuple(sources.tolist()),
    )


def without_repeats(table: Table) -> tuple[Table, int]:
    """The table with each played trial once, and how many copies were dropped.

    A later download repeats the rounds of an earlier one, and a student may hand in both.
    """
    rows = table.rows
    if not {DIGEST, "subject"} <= set(rows) or len(table.sources) < 2:
        return table, 0
    source = pd.Series(rows.index.get_level_values("source"), index=rows.index)
    trials = source.groupby([rows[DIGEST], rows["subject"], rows["trial"]])
    repeated = source > trials.transform("min")
    copies = rows[repeated].groupby(["source", "subject", "trial"]).ngroups
    return replace(table, rows=rows[~repeated]), copies
