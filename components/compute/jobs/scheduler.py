"""One server process's jobs: admit them, give them workers, and stop those that nobody wants.

Every job starts as a short one. If it outlasts `SHORT_SECONDS`, it goes on at the lowest priority
in one of a few places for long jobs, or is stopped to wait for one. A job that has had its turn
there gives way too. It later starts again, with the parts that it cached and a longer turn.
"""

import logging
import threading
import time
from collections.abc import Collection

from ...config import Config
from .sharing import Notice, exchange
from .signals import Busy
from .watches import Watches
from .worker import Job, JobWorker

SHORT_SECONDS, TURN_SECONDS = 2.0, 15.0
_SPARE_SECONDS = 0.3  # a job that has run this long gets a spare worker started beside it
_TICK_SECONDS, _NOTICE_SECONDS = 0.1, 0.3
_ATTEMPTS = 3
_FULL = "The server's queue is full. Try again in a moment, or choose a smaller world."
_CRASHED = "The calculation was cut short, perhaps for lack of memory. Try a smaller world."


class Scheduler:
    """Requests share the jobs and watches, under the lock. Only its own thread uses the workers."""

    def __init__(self, settings: Config, modules: Collection[str]) -> None:
        self.settings, self._modules = settings, modules
        self._jobs: dict[str, Job] = {}
        self._watches, self._lock = Watches(), threading.Lock()
        self._workers: list[JobWorker] = []
        self._notices: list[Notice] = []
        self._noticed, self._awake, self._closed = 0.0, threading.Event(), False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def submit(self, new: Job, token: str, began: float, keys: Collection[str]) -> Job:
        """Watch a job, and queue it unless an identical one is here."""
        with self._lock:
            self._watches.note(token, began, keys, finished=False)
            if new.key not in self._jobs:
                wanted = [self._jobs[key] for key in self._watches.wanted() & self._jobs.keys()]
                room = self.settings.heavy_queue if new.heavy else self.settings.quick_queue
                if sum(job.heavy == new.heavy and not job.outcome for job in wanted) >= room:
                    raise Busy(_FULL)
                self._awake.set()
            return self._jobs.setdefault(new.key, new)

    def finish(self, token: str, began: float, keys: Collection[str]) -> None:
        """A request is over, and `keys` are all that its token still wants."""
        with self._lock:
            self._watches.note(token, began, keys, finished=True)

    def renew(self, token: str, pause: float) -> None:
        """`token` still wants what it did, and will ask again after `pause` seconds."""
        with self._lock:
            self._watches.renew(token, pause)

    def close(self) -> None:
        self._closed = True
        self._awake.set()
        self._thread.join()

    def _serve(self) -> None:
        first = True
        # At exit, loky waits for running jobs before any public hook is called.
        while not (self._closed or getattr(threading, "_SHUTTING_DOWN", False)):
            self._awake.clear()
            try:
                self._step(first)
            except Exception:  # such as no memory for another process
                logging.getLogger("cogeo").exception("The scheduler failed, and will try again")
                time.sleep(1)
            first, busy = False, self._jobs or any(worker.job for worker in self._workers)
            self._awake.wait(_TICK_SECONDS if busy else 1.0)
        for worker in self._workers:
            worker.close()

    def _step(self, first: bool) -> None:
        jobs = self._wanted_jobs()
        for worker in list(self._workers):
            self._supervise(worker, jobs)
        waiting = [job for job in jobs if not (job.running or job.outcome)]
        idle = [worker for worker in self._workers if not worker.job]
        full = len(self._workers) >= self.settings.quick_workers + self.settings.heavy_workers
        for job in sorted(waiting, key=lambda job: (job.heavy and not job.long, job.queued_at)):
            # A worker takes a second to start, and it is the longer job that should wait for it.
            kept = (job.heavy or job.long) and not full
            if len(ready := [each for each in idle if each.ready]) > kept and self._has_room(job):
                ready[0].start(job)
                idle.remove(ready[0])
                waiting.remove(job)
        slow = any(worker.job and worker.spent() > _SPARE_SECONDS for worker in self._workers)
        starting = not all(worker.ready for worker in idle)
        if (first or waiting or slow) and len(idle) < 2 and not (full or starting):
            self._workers.append(JobWorker(self._modules, self._awake.set))

    def _wanted_jobs(self) -> list[Job]:
        """Drop the jobs that nobody wants. A finished one stays, since no cache may hold it."""
        with self._lock:
            here = self._watches.wanted()
            # A tab's requests may move to another server, which then waits for the job here.
            there = {key for notice in self._notices for key in notice if notice[key][0]}
            self._jobs = {
                key: job for key, job in self._jobs.items() if key in here or key in there
            }
            jobs = list(self._jobs.values())
        if jobs and time.monotonic() > self._noticed + _NOTICE_SECONDS:
            self._notices = exchange({job.key: (job.key in here, job.fraction) for job in jobs})
            self._noticed = time.monotonic()
            for notice in self._notices:
                for job in (job for job in jobs if job.key in notice):
                    job.fraction = max(job.fraction, notice[job.key][1])
        return jobs

    def _has_room(self, job: Job) -> bool:
        peers = [w.job for w in self._workers if w.job and w.long == job.long and not w.kill_at]
        if job.long:
            return len(peers) < self.settings.heavy_workers
        # Jobs that are expected to be long leave a place for those that are not.
        places = self.settings.quick_workers
        crowded = job.heavy and sum(peer.heavy for peer in peers) >= max(1, places - 1)
        return len(peers) < places and not crowded

    def _supervise(self, worker: JobWorker, jobs: list[Job]) -> None:
        job, fraction = worker.job, worker.progress()
        if fraction is None and not job:
            self._retire(worker)
            for each in [] if self._workers else jobs:  # perhaps no worker can start
                _end_run(each, crashed=True)
        elif job and (fraction is None or worker.ready or worker.overdue()):
            crashed = worker.crashed or fraction is None
            # After a long job, a new process has the normal priority and none of its memory.
            if crashed or job.long or not worker.ready:
                self._retire(worker)
            worker.job = None
            _end_run(job, crashed)
        elif job and fraction is not None and not worker.kill_at:
            job.fraction = max(job.fraction, fraction)
            allowed = max(TURN_SECONDS, 2 * job.spent) if job.long else SHORT_SECONDS
            if job not in jobs:
                worker.stop()
            elif worker.spent() > allowed * (2 if fraction > 0.5 else 1):
                self._give_way(worker, job, jobs)

    def _give_way(self, worker: JobWorker, job: Job, jobs: list[Job]) -> None:
        """The job has had its time. It stops unless the long jobs have room for it and the rest."""
        job.long = True
        waiting = sum(each.long and not (each.running or each.outcome) for each in jobs)
        others = sum(w.long and not w.kill_at for w in self._workers if w is not worker)
        if others + waiting < self.settings.heavy_workers:
            worker.make_long()
        else:
            job.spent += worker.spent()
            worker.stop()

    def _retire(self, worker: JobWorker) -> None:
        self._workers.remove(worker)
        worker.close()


def _end_run(job: Job, crashed: bool) -> None:
    job.crashes += crashed
    if job.crashes >= _ATTEMPTS:
        job.outcome = job.outcome or (Busy, _CRASHED)
    job.running, job.queued_at = False, time.monotonic()
    if job.outcome:
        job.ended.set()
