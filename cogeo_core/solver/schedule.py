"""Cuts a job into batches that fit the processor's cache, and shares them between threads."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass
from threading import Event

import numpy as np

from ..progress import Progress
from ..world import Floats, Integers
from .agent import Agent
from .batch import Batch
from .component import Component
from .prior.fixed_point import Settled, settle

_BATCH_STATES = 12_000
_THREAD_STATES = 3000  # with less work each, threads only wait for the interpreter
_MOST_THREADS = 4
_REPORT_SECONDS = 0.05

# Freeing one large block makes glibc keep freed memory, where it would otherwise hand each band
# back to the system and fault it in again. That saves a tenth of a solve, and touches no page.
np.empty(3_000_000)


@dataclass(frozen=True)
class Job:
    component: Component
    agent: Agent
    goals: Integers
    betas: Floats
    starts: Floats | None = None


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(job: Job, collect: Callable[[Integers, Settled], None], progress: Progress) -> None:
    """Hand each lot of solutions to `collect`, on any thread, with its places in `job.goals`.

    `progress` is called from this thread only. If it or a batch raises, all the batches stop.
    """
    count, states = len(job.goals), len(job.goals) * job.component.size
    threads = max(1, min(available_cores(), _MOST_THREADS, count, states // _THREAD_STATES))
    batches = min(count, threads * -(-states // (threads * _BATCH_STATES)))
    # Neighbouring goals take alike, so dealing them out evens the work.
    lots = [np.arange(first, count, batches) for first in range(batches)]
    finished, stopped = np.zeros(count), Event()

    def work(places: Integers, check_cancelled: Callable[[], None]) -> None:
        check_cancelled()
        batch = Batch(job.component, job.agent, job.goals[places], job.betas[places])
        for found in settle(
            batch, None if job.starts is None else job.starts[places], check_cancelled
        ):
            solved = places[found.response.problems[found.rows]]
            collect(solved, found)
            finished[solved] = 1

    def report() -> None:
        progress(float(finished.sum()) / count)

    def check() -> None:
        if stopped.is_set():
            raise CancelledError

    if threads == 1:
        for places in lots:
            work(places, report)
    else:
        report()
        with ThreadPoolExecutor(threads) as pool:
            try:
                pending = {pool.submit(work, places, check) for places in lots}
                while pending:
                    done, pending = wait(pending, _REPORT_SECONDS, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
                    report()
            finally:
                stopped.set()
    report()
