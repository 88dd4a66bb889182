"""Which rows of a table make up each trial, and in what order."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from ..world import Mask
from .tables import Table, numbers

TRIAL_COLUMNS = ("subject", "world", "session", "block", "trial")
GOAL_COLUMNS = ("goal", "goal_row", "goal_col")
_MAY_BE_EMPTY = ("session", "block")


def in_trials(table: Table, has_goals: bool) -> tuple[Table, Mask]:
    """The table in order, and the first row of each trial.

    A trial is a run of rows that agree on their file, the trial's columns and the goal. If `step`
    numbers each row of a subject once, or else of a trial, the rows are first sorted by it.
    """
    rows = table.rows
    keys = {"source": np.asarray(rows.index.get_level_values("source"))}
    for key in TRIAL_COLUMNS + GOAL_COLUMNS * has_goals:
        if key in rows:
            keys[key] = pd.factorize(rows[key], use_na_sentinel=key not in _MAY_BE_EMPTY)[0]
            table.refuse(keys[key] < 0, key, "but each row needs one")
    codes = pd.DataFrame(keys)
    subject, trial = (
        codes.groupby(by, sort=False).ngroup().to_numpy()
        for by in ([key for key in keys if key in ("source", "subject")], list(keys))
    )
    for group in (subject, trial) if "step" in rows else ():
        order = np.lexsort((step := numbers(rows["step"]), group))
        if ((np.diff(step[order]) > 0) | (np.diff(group[order]) > 0)).all():
            table, trial = replace(table, rows=rows.iloc[order]), trial[order]
            break
    return table, np.asarray(np.diff(trial, prepend=-1) != 0)
