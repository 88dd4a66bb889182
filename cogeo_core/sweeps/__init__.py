"""Solve worlds × β × goals into a folder, on this machine's cores or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from .. import checks
from ..files import FilePath
from ..solver.schedule import available_cores
from .folder import SUMMARY, claimed, read_result, write_result, write_summary
from .plan import Plan, Task, plan_sweep
from .workers import on_cluster, on_cores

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

    `progress(finished, total)` is called once at the start and after each task; an exception from
    it stops the sweep. Workers only compute, and this process writes every file, so a cluster
    needs no shared disk.
    """
    if workers is not None and scheduler is not None:
        raise checks.refuse("workers", workers, "left out with a scheduler")
    count = available_cores() if workers is None else workers
    count = checks.whole_number("workers", count, 1, MAX_WORKERS)
    folder, tell = Path(folder), progress or (lambda finished, total: None)
    with claimed(folder, plan):
        done = {task: found for task in plan.tasks if (found := read_result(folder, task))}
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
            write_summary(folder, plan, done, failures)
    return Report(len(done) - kept, kept, failures, folder / SUMMARY)
