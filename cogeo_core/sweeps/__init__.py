"""Solve worlds × β × goals into a folder, on this machine's cores or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from .. import checks
from ..files import FilePath
from ..solver.schedule import available_cores
from .cluster import on_cluster
from .folder import SUMMARY, Numbers, claimed, read_result, write_result, write_summary
from .plan import Plan, Task, plan_sweep
from .workers import on_cores

__all__ = ["Plan", "Report", "Task", "plan_sweep", "run_sweep"]

MAX_WORKERS = 1024


@dataclass(frozen=True)
class Report:
    """How many tasks were solved now and how many earlier, and why the others failed."""

    solved: int
    kept: int
    failures: dict[Task, str]
    summary: Path


def run_sweep(
    plan: Plan,
    folder: FilePath,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Solve whatever of `plan` is not yet in `folder`, and write its summary table.

    Workers only compute, and this process writes every file, so a cluster needs no shared disk.

    Parameters
    ----------
    plan : Plan
        From `plan_sweep`.
    folder : path
        A new or empty folder, or that of an earlier run of the same plan.
    workers : int, optional
        How many processes to use; by default one for each core.
    scheduler : str, optional
        The address of a Dask scheduler, in place of `workers`.
    progress : callable, optional
        Called with (finished, total) at the start and after each task. If it raises, the sweep
        stops and its summary is written.

    Returns
    -------
    Report

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from cogeo_core import GridWorld
    >>> from cogeo_core.maps import Map
    >>> plan = plan_sweep([Map(GridWorld(3, 3))], betas=[0.1, 1], goals=[0])
    >>> with TemporaryDirectory() as folder:
    ...     run_sweep(plan, folder, workers=1).solved
    2
    """
    if workers is not None and scheduler is not None:
        raise checks.refuse("workers", workers, "left out with a scheduler")
    count = available_cores() if workers is None else workers
    count = checks.whole_number("workers", count, 1, MAX_WORKERS)
    folder, tell = Path(folder), progress or (lambda finished, total: None)
    with claimed(folder, plan):
        done = _finished(folder, plan.tasks)
        waiting, kept = [task for task in plan.tasks if task not in done], len(done)
        failures: dict[Task, str] = {}
        outcomes = on_cores(waiting, count) if scheduler is None else on_cluster(waiting, scheduler)
        try:
            tell(kept, len(plan.tasks))
            with closing(outcomes):
                for task, outcome in outcomes:
                    if isinstance(outcome, bytes):
                        done[task] = write_result(folder, task, outcome)
                    else:
                        failures[task] = f"{type(outcome).__name__}: {outcome}"
                    tell(len(done) + len(failures), len(plan.tasks))
        finally:
            # An interruption can fall between writing a file and noting it.
            done |= _finished(folder, (task for task in waiting if task not in done))
            write_summary(folder, plan, done, failures)
    return Report(len(done) - kept, kept, failures, folder / SUMMARY)


def _finished(folder: Path, tasks: Iterable[Task]) -> dict[Task, Numbers]:
    return {task: found for task in tasks if (found := read_result(folder, task))}
