"""Cuts a job into batches that fit the processor's cache, and shares them between threads."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass
from threading import Event

import numpy as np

from ..progress import Progress
from ..world import Floats, Integers
from .agent import Agent
from .batch import Batch, is_linear
from .component import Component, Goal
from .prior.fixed_point import Settled, settle

_BATCH_STATES, _SWEPT_BATCH_STATES = 12_000, 36_000
_THREADS_PER_BATCH = 5  # with less work each, threads only wait for the interpreter
_GRID_ENTRIES = 8 + 8**2 + 68  # for each state of 21×21: its moves, pairs of actions and band
_MOST_FACTOR_ENTRIES = 250  # for each state; a wider band gives way to sparse factors
_MOST_THREADS = 4
_SWEPT_BITS = 25  # where every step costs this much, a few sweeps solve a linear problem
_REPORT_SECONDS = 0.05


@dataclass(frozen=True)
class Job:
    """Problems on one component: a goal, a β and perhaps an initial prior for each."""

    component: Component
    agent: Agent
    goals: list[Goal]
    betas: Floats
    starts: Floats | None = None


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _effective_size(component: Component) -> int:
    """The number of states, weighted by the size of each one's arrays relative to a grid's."""
    entries = len(component.successors) + len(component.world.actions) ** 2
    entries += min(component.band_height, _MOST_FACTOR_ENTRIES)
    return -(-component.size * entries // _GRID_ENTRIES)


def _batch_states(job: Job) -> int:
    """Sweeps keep no factors, and make NumPy calls for each level, so they take more states."""
    dear = job.betas.min() * job.component.costs.min() >= _SWEPT_BITS
    return _SWEPT_BATCH_STATES if dear and is_linear(job.component, job.agent) else _BATCH_STATES


def run(job: Job, collect: Callable[[Integers, Settled], None], progress: Progress) -> None:
    """Hand each group of solutions to `collect`, on any thread, with its places in `job.goals`.

    `progress` is called from this thread only. If it or a batch raises, all the batches stop.
    """
    count, states = len(job.goals), len(job.goals) * _effective_size(job.component)
    full_batches = states / _batch_states(job)
    busy = int(full_batches * _THREADS_PER_BATCH)
    threads = max(1, min(available_cores(), _MOST_THREADS, count, busy))
    batches = min(count, threads * math.ceil(full_batches / threads))
    # Neighbouring goals take about as long, so interleaving them evens the work.
    groups = [np.arange(first, count, batches) for first in range(batches)]
    finished, stopped = np.zeros(count), Event()

    def work(places: Integers, check_cancelled: Callable[[], None]) -> None:
        check_cancelled()
        batch = Batch(
            job.component, job.agent, [job.goals[place] for place in places], job.betas[places]
        )
        starts = None if job.starts is None else job.starts[places]
        for found in settle(batch, starts, check_cancelled):
            solved = places[found.response.problems[found.rows]]
            collect(solved, found)
            finished[solved] = 1

    def report() -> None:
        progress(float(finished.sum()) / count)

    def check() -> None:
        if stopped.is_set():
            raise CancelledError

    if threads == 1:
        for places in groups:
            work(places, report)
    else:
        report()
        with ThreadPoolExecutor(threads) as pool:
            try:
                pending = {pool.submit(work, places, check) for places in groups}
                while pending:
                    done, pending = wait(pending, _REPORT_SECONDS, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
                    report()
            finally:
                stopped.set()
    report()
