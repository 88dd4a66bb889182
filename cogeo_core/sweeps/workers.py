"""Run a sweep's tasks on this machine's cores."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Any

from threadpoolctl import threadpool_limits

from .plan import Outcomes, Task, compute


def on_cores(tasks: Sequence[Task], count: int) -> Outcomes:
    """Each worker is a pool of its own, so one that is killed fails its own task and no other."""
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    waiting, pools = iter(tasks), []
    running: dict[Future[bytes], tuple[Task, ProcessPoolExecutor]] = {}

    def start(task: Task, pool: ProcessPoolExecutor | None = None) -> None:
        if pool is None:
            pools.append(pool := ProcessPoolExecutor(1, context, _prepare, (lifeline,)))
            running[pool.submit(compute, task)] = task, pool
            return
        try:
            running[pool.submit(compute, task)] = task, pool
        except BrokenProcessPool:
            start(task)

    try:
        for task in islice(waiting, count):
            start(task)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                task, pool = running.pop(future)
                if following := next(waiting, None):
                    start(following, pool)
                yield task, future.exception() or future.result()
    finally:
        if running:
            held.close()
        for pool in pools:
            pool.shutdown(cancel_futures=True)
        held.close()
        lifeline.close()


def _prepare(lifeline: Any) -> None:
    """Keep a worker to one core, and end it when the sweep stops, even by being killed."""

    def watch() -> None:
        try:
            lifeline.recv()
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1)
    threading.Thread(target=watch, daemon=True).start()
