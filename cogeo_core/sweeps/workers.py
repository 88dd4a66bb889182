"""Run a sweep's tasks on this machine's cores."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, closing
from itertools import islice

from ..processes import Worker
from .plan import Outcomes, Task, compute


def on_cores(tasks: Sequence[Task], count: int) -> Outcomes:
    """Yield each task as it ends. A worker that is killed fails its own task, and is replaced."""
    waiting, workers = iter(tasks), ExitStack()
    running: dict[Future[bytes], tuple[Task, Worker]] = {}

    def start(task: Task, worker: Worker | None = None) -> None:
        if worker is None or worker.progress() is None:
            worker = workers.enter_context(closing(Worker()))
        running[worker.submit(compute, task)] = task, worker

    with workers:
        for task in islice(waiting, count):
            start(task)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                (task, worker), error = running.pop(future), future.exception()
                if following := next(waiting, None):
                    start(following, None if isinstance(error, BrokenExecutor) else worker)
                yield task, error or future.result()
