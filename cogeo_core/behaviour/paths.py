"""Recorded paths that have been checked against their worlds."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..world import Integers, World
from .steps import REASONS, SCORED, START

BUMPS = ("recorded", "hidden")


@dataclass(frozen=True, eq=False, repr=False)
class Paths:
    """Trials in one world or several, from `read_paths` or `simulate`.

    Attributes
    ----------
    table : DataFrame
        A row for each state visited. `state`, `goal` and `action` are the world's numbers, or
        negative where the cell was empty or unknown. The other columns are as they were read.
    worlds : dict
        Each world by its name in the `world` column. A single world has the name "".
    bumps : {"recorded", "hidden"}
        Whether a step that stays put would show in the table.
    columns : dict
        The heading that each standard column was read from, of all the table's `headings`.
    notices : tuple of str
        What was assumed, and what was left out.
    steps : int
        How many steps are scored.
    left_out : DataFrame
        The `file`, `line`, `subject`, `trial` and `reason` of each step that is not.
    """

    table: pd.DataFrame
    worlds: dict[str, World]
    bumps: str
    columns: dict[str, str]
    headings: tuple[str, ...]
    sources: tuple[str, ...]
    assumed: tuple[str, ...]
    world_index: Integers  # [row] the place of its world in `worlds`
    trial_index: Integers  # [row] its trial, counted from 0 over all files
    fate: Integers  # [row] what became of the step that ends there: an index into REASONS

    @cached_property
    def scored(self) -> Integers:
        """The rows in which a scored step ends. It starts in the row before."""
        return np.flatnonzero(self.fate == SCORED)

    @property
    def steps(self) -> int:
        return len(self.scored)

    @property
    def trials(self) -> int:
        return int(self.trial_index[-1]) + 1

    @cached_property
    def left_out(self) -> pd.DataFrame:
        rows = np.flatnonzero(self.fate > START)
        part = self.table.iloc[rows]
        found = {
            "file": np.array(self.sources)[part.index.get_level_values("source")],
            "line": part.index.get_level_values("line"),
            **{key: part[key].array for key in ("subject", "world", "trial") if key in part},
            "reason": np.array(REASONS)[self.fate[rows]],
        }
        return pd.DataFrame(found)

    @property
    def notices(self) -> tuple[str, ...]:
        counts = enumerate(np.bincount(self.fate))
        reasons = [
            f"{count:,} ({REASONS[fate]})" for fate, count in counts if fate > START and count
        ]
        return (*self.assumed, *[f"Steps left out: {'; '.join(reasons)}."] * bool(reasons))

    def to_frame(self) -> pd.DataFrame:
        """The table, with states and actions by name where they have one, for `read_paths`."""
        frame = self.table.reset_index(drop=True)
        for key in ("goal", "state", "action"):
            if key in frame:
                given, cells = frame[key].to_numpy(), np.full(len(frame), None)
                for index, world in enumerate(self.worlds.values()):
                    names = world.actions if key == "action" else world.names or range(world.size)
                    here = (self.world_index == index) & (given >= 0)
                    cells[here] = np.array(names, dtype=object)[given[here]]
                frame[key] = pd.Series(cells).convert_dtypes()
        return frame.assign(bumps=self.bumps)

    def __repr__(self) -> str:
        return (
            f"<Paths: {self.trials:,} trials, {self.steps:,} steps scored, "
            f"{np.count_nonzero(self.fate > START):,} left out, bumps {self.bumps}>"
        )
