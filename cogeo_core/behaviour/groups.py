"""Scored steps grouped by the values of some columns."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .. import checks
from ..world import Integers
from .paths import Paths

Columns = str | Sequence[str] | None


def group_steps(paths: Paths, by: Columns) -> tuple[Integers, pd.DataFrame]:
    """The group of each scored step, and a row of column values for each group."""
    headings = {heading.casefold(): key for key, heading in paths.columns.items()}
    headings |= {str(key).casefold(): key for key in paths.table.columns}
    wanted = [by] if isinstance(by, str) else list(by or ())
    keys = [key if key in paths.table else headings.get(str(key).casefold()) for key in wanted]
    if not all(key in paths.table for key in keys):
        raise checks.refuse("by", by, f"among the columns {', '.join(map(str, paths.table))}")
    if not keys:
        return np.zeros(paths.steps, dtype=np.intp), pd.DataFrame(index=[0])
    # A step belongs to the row in which its choice was made.
    columns = paths.table[list(dict.fromkeys(keys))].iloc[paths.scored - 1].reset_index(drop=True)
    group = columns.groupby(list(columns), dropna=False, observed=True).ngroup().to_numpy(np.intp)
    firsts = np.unique(group, return_index=True)[1]
    return np.asarray(group), columns.iloc[firsts].reset_index(drop=True)
