"""A sweep's folder: its manifest, a file for each finished task, and the summary table.

A task is finished exactly when its file is there and sound, so there is no log to fall out of step.
"""

from __future__ import annotations

import json
import reprlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock, Timeout

from ..export import table_csv
from ..files import UNFINISHED, write_atomically
from .plan import Plan, Task

MANIFEST, SUMMARY, LOCK = "sweep.json", "summary.csv", ".lock"
Numbers = Mapping[str, float]

_QUANTITIES = ("free_energy", "information", "value")
_WORLD_COLUMNS = ("rows", "cols", "neighbourhood", "wrap", "slip", "bump_cost", "cut_corners")
_NUMBERS = (*(f"mean_{key}" for key in _QUANTITIES), "residual", "iterations", "solver_version")


@contextmanager
def claimed(folder: Path, plan: Plan) -> Iterator[None]:
    """Hold `folder` for this sweep, unless it has other settings' files or another run."""
    folder.mkdir(parents=True, exist_ok=True)
    _check(folder, plan)  # first, so that no lock file is left in a folder that is not ours
    try:
        lock = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise ValueError(f"another sweep is writing to {folder}; wait for it to end") from None
    with lock:
        _check(folder, plan)
        if not (folder / MANIFEST).exists():
            write_atomically(folder / MANIFEST, (json.dumps(plan.manifest) + "\n").encode())
        for draft in folder.rglob(UNFINISHED):
            draft.unlink()
        yield


def read_result(folder: Path, task: Task) -> Numbers | None:
    """The summary of a finished task; None if its file is missing or damaged."""
    try:
        return _summarise(folder / task.file)
    except (FileNotFoundError, BadZipFile, EOFError, KeyError, ValueError):
        return None


def write_result(folder: Path, task: Task, data: bytes) -> Numbers:
    path = folder / task.file
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, data)
    return _summarise(path)


def write_summary(
    folder: Path, plan: Plan, done: Mapping[Task, Numbers], failures: Mapping[Task, str]
) -> None:
    tasks = plan.tasks
    names = [None if task.goal is None else task.world.name(task.goal) for task in tasks]
    columns: dict[str, list[Any]] = {
        "world": [task.name for task in tasks],
        "beta": [task.agent.beta for task in tasks],
        "goal": [task.goal for task in tasks],
        **({"goal_name": names} if any(task.world.names for task in tasks) else {}),
        "status": [
            "done" if t in done else "failed" if t in failures else "waiting" for t in tasks
        ],
        **{key: [done[t][key] if t in done else None for t in tasks] for key in _NUMBERS},
        "file": [task.file if task in done else None for task in tasks],
        "error": [failures.get(task) for task in tasks],
        **{key: [getattr(task.world, key, None) for task in tasks] for key in _WORLD_COLUMNS},
    }
    write_atomically(folder / SUMMARY, table_csv(columns, plan.manifest["agent"], "sweep-summary"))


def _summarise(path: Path) -> Numbers:
    """Means are over the starts that can reach the goal, the goal itself left out."""
    with path.open("rb") as file, np.load(file) as archive:
        result = dict(archive)  # Reading every array checks every checksum.
    counted = np.isfinite(result["free_energy"])
    if counted.ndim == 2:
        np.fill_diagonal(counted, False)
    else:
        counted[json.loads(result["settings"].item())["goal"]] = False
    means = [float(result[key][counted].mean()) if counted.any() else np.nan for key in _QUANTITIES]
    values = [*means, *(result[key].item() for key in _NUMBERS[len(means) :])]
    return dict(zip(_NUMBERS, values, strict=True))


def _check(folder: Path, plan: Plan) -> None:
    if not (folder / MANIFEST).exists():
        if any(path.name != LOCK and not path.match(UNFINISHED) for path in folder.iterdir()):
            raise ValueError(f"{folder} holds other files and no {MANIFEST}; give a new folder")
        return
    try:
        earlier = dict(json.loads((folder / MANIFEST).read_bytes()))
    except (ValueError, TypeError):
        raise ValueError(f"{folder / MANIFEST} is damaged; give a new folder") from None
    # A later release may finish the sweep: each result records the solver that made it.
    wanted = json.loads(json.dumps(plan.manifest))
    wanted |= {key: earlier.get(key) for key in ("cogeo_version", "solver_version")}
    if earlier != wanted:
        raise ValueError(
            f"{folder} was made with other settings ({_difference('the keys', earlier, wanted)}); "
            "repeat those, or give a new folder"
        )


def _difference(name: str, there: Any, here: Any) -> str:
    if isinstance(there, dict) and isinstance(here, dict):
        if there.keys() == here.keys():
            key = next(key for key in here if there[key] != here[key])
            return _difference(key, there[key], here[key])
        there, here = list(there), list(here)
    return f"{name}: {reprlib.repr(there)} there, {reprlib.repr(here)} now"
