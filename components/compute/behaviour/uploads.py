"""Uploaded files of paths, and the preview of how they are read."""

from __future__ import annotations

import zlib
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

import numpy as np

from cogeo_core.world import Integers, Mask, World

from ...config import config
from ..goals import is_heavy
from ..jobs import background
from .course import course

if TYPE_CHECKING:
    from cogeo_core.behaviour import Paths

EXPANSION = 10  # how many times the host's upload limit the files may be before compression
EXAMPLE_BETAS = (0.08, 0.12, 0.2, 0.3, 0.45, 0.7, 1.0, 1.6)
EXAMPLE_TRIALS, EXAMPLE_LAPSE = 24, 0.03
MOST_GROUPS = 400
_DRAWN_TRIALS, _DRAWN_ROWS, _LISTED = 40, 150, 50


@dataclass(frozen=True)
class Dataset:
    """Each file's name and gzipped bytes, and how to read them."""

    files: tuple[tuple[str, bytes], ...]
    columns: tuple[tuple[str, str], ...]
    goal: str
    first: int
    swap_axes: bool
    y_up: bool
    bumps: str


@dataclass(frozen=True, eq=False)
class Trail:
    """A trial to draw. `faulty` marks each state whose step from the one before is impossible."""

    goal: int
    states: Integers
    faulty: Mask


@dataclass(frozen=True, eq=False)
class Preview:
    """What was understood. `numbering` is a first, swap_axes and y_up that would fit better.

    `foreign` has the places of the files that were recorded in another world.
    """

    headings: tuple[str, ...]
    columns: tuple[tuple[str, str], ...]
    trails: tuple[Trail, ...] = ()
    trials: int = 0
    error: str = ""
    numbering: tuple[int, bool, bool] | None = None
    foreign: tuple[int, ...] = ()
    steps: int = 0
    subjects: int = 0
    notices: tuple[str, ...] = ()
    left_out: tuple[tuple[str, ...], ...] = ()  # the first few: file, line and reason
    groupings: tuple[str, ...] = ()  # the columns that are worth fitting by


def too_large() -> str:
    """The limit, as the page states it."""
    most = config().max_upload_bytes
    return f"{most * EXPANSION / 1e6:g} MB in all, and {most / 1e6:g} MB once compressed"


def read(world: World, dataset: Dataset) -> Paths:
    from cogeo_core.behaviour import Upload, read_paths

    goal = int(dataset.goal) if dataset.goal.isdecimal() and not world.names else dataset.goal
    return read_paths(
        [Upload(*each) for each in _unpacked(dataset.files)],
        world,
        goal=None if goal == "" else goal,
        columns=dict(dataset.columns),
        first=dataset.first,
        swap_axes=dataset.swap_axes,
        y_up=dataset.y_up,
        bumps=dataset.bumps or None,
    )


def _unpacked(files: tuple[tuple[str, bytes], ...]) -> list[tuple[str, bytes]]:
    unpacked, room = [], EXPANSION * config().max_upload_bytes
    for name, data in files:
        try:
            unpacked.append((name, zlib.decompressobj(wbits=31).decompress(data, room + 1)))
        except zlib.error:
            raise ValueError(f"{name} was damaged on its way here; choose it again") from None
        if (room := room - len(unpacked[-1][1])) < 0:
            raise ValueError(f"the files are over the limit of {too_large()}")
    return unpacked


@background(label="Simulating", heavy=is_heavy)
def example_file(world: World) -> bytes:
    """Simulated subjects, each named after its own β, who walk to Play's goals."""
    import pandas as pd

    from cogeo_core.behaviour import frame_csv, simulate

    walks = course(world)
    frames = [
        simulate(
            world,
            walks.goals,
            beta,
            trials=EXAMPLE_TRIALS,
            start=walks.starts.ravel(),
            lapse=EXAMPLE_LAPSE,
            max_steps=200,
            seed=seed,
        )
        .to_frame()
        .assign(subject=f"simulated at {beta:.2f}")
        for seed, beta in enumerate(EXAMPLE_BETAS)
    ]
    return frame_csv(pd.concat(frames), "simulated-paths")


@background(label="Reading the files", private=True)
def preview(world: World, dataset: Dataset) -> Preview:
    from cogeo_core.behaviour import ReadingError

    try:
        paths = read(world, dataset)
    except ReadingError as error:
        drawn = (_trails(error.paths), error.paths.trials) if error.paths else ((), 0)
        better = astuple(error.numbering) if error.numbering else None
        columns = (*error.columns.items(),)
        return Preview(error.headings, columns, *drawn, str(error), better, error.foreign)
    except ValueError as error:
        return Preview((), (), error=str(error))
    table, listed = paths.table, paths.left_out[["file", "line", "reason"]].head(_LISTED)
    counts = table.drop(columns=["state", "action"], errors="ignore").nunique(dropna=False)
    return Preview(
        paths.headings,
        (*paths.columns.items(),),
        _trails(paths),
        paths.trials,
        steps=paths.steps,
        subjects=int(counts.get("subject", 1)),
        notices=paths.notices,
        left_out=tuple(tuple(map(str, row)) for row in listed.itertuples(index=False)),
        groupings=tuple(map(str, counts.index[counts.between(2, MOST_GROUPS)])),
    )


def _trails(paths: Paths) -> tuple[Trail, ...]:
    """An even sample of the trials."""
    from cogeo_core.behaviour.steps import IMPOSSIBLE

    state, goal = (paths.table[key].to_numpy() for key in ("state", "goal"))
    sample = np.unique(np.linspace(0, paths.trials - 1, _DRAWN_TRIALS).round())
    firsts, ends = paths.trial_index.searchsorted([sample, sample + 1])
    spans = map(slice, firsts, np.minimum(ends, firsts + _DRAWN_ROWS))
    return tuple(
        Trail(int(goal[rows.start]), state[rows], np.isin(paths.fate[rows], IMPOSSIBLE))
        for rows in spans
    )


@background(label="Writing the file", heavy=is_heavy, private=True)
def left_out_file(world: World, dataset: Dataset) -> bytes:
    from cogeo_core.behaviour import frame_csv

    return frame_csv(read(world, dataset).left_out, "left-out")
