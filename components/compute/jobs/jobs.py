"""One server process's jobs: admit them, run them in workers, and stop those nobody watches.

Quick jobs run side by side. Heavy ones run one at a time over all the processes that share the
board, which bounds their memory.
"""

import threading
import time
from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ...config import Config
from .board import Board, Claim
from .cache import results
from .codec import decode
from .signals import Busy
from .worker import DONE, FAILED, RUN, STOP, Worker

_TICK_SECONDS = 0.1
_GRACE_SECONDS = 2.0
_STAGGER_SECONDS = 3.0
_ATTEMPTS = 3
_FULL = "The server's queue is full. Try again in a moment, or choose a smaller world."
_CRASHED = "The calculation was cut short, perhaps for lack of memory. Try a smaller world."


@dataclass(eq=False)
class Job:
    key: str
    call: bytes
    heavy: bool
    created: float = field(default_factory=time.time)
    state: str = "queued"
    fraction: float = 0.0
    result: bytes | None = None
    failure: Sequence[str] = ()
    ended: threading.Event = field(default_factory=threading.Event)
    worker: Worker | None = None

    def progress(self, fraction: float) -> None:
        self.fraction = fraction

    def end(self) -> None:
        self.state = "ended"
        self.ended.set()


class Queue:
    def __init__(self, settings: Config, modules: Collection[str]) -> None:
        self.settings, self._modules = settings, modules
        self._board = Board(settings.cache_dir)
        self._jobs: dict[str, Job] = {}
        self._stopping: dict[Job, float] = {}
        self._finished_requests: deque[tuple[str, float, Sequence[str]]] = deque()
        self._changed = threading.Condition()
        self._awake, self._closed = threading.Event(), threading.Event()
        # One worker starts at once. The rest wait, since their imports would delay the first page.
        lanes = [(False, 0), *[(False, _STAGGER_SECONDS)] * (settings.quick_workers - 1), (True, 0)]
        self._threads = [threading.Thread(target=self._tend, daemon=True)]
        self._threads += [threading.Thread(target=self._work, args=x, daemon=True) for x in lanes]
        for thread in self._threads:
            thread.start()

    def submit(self, job: Job, token: str, began: float, keys: Sequence[str]) -> Job | None:
        """Watch a job, and queue it if it is new. Return None if another process holds it."""
        self._awake.set()
        with self._changed:
            self._board.watch(token, began, keys, finished=False)
            # Most requests ask again for a job that is already here, and need not touch the disk.
            return self._jobs.get(job.key) or self._admit(job)

    def _admit(self, job: Job) -> Job | None:
        with self._board.shared():
            self._review()
            claim = self._board.claims.get(job.key)
            if claim and (claim.state != "ended" or claim.failure):
                return None
            room = self.settings.heavy_queue if job.heavy else self.settings.quick_queue
            if len(self._board.lane(job.heavy)) >= room:
                raise Busy(_FULL)
            self._jobs[job.key] = job
            self._review()
            return job

    def claim(self, key: str) -> Claim | None:
        return self._board.claims.get(key)

    def finish(self, token: str, began: float, keys: Sequence[str]) -> None:
        """A request is over, and `keys` are all that its token still wants. This never waits."""
        self._finished_requests.append((token, began, keys))
        self._awake.set()

    def close(self) -> None:
        with self._changed, self._board.shared():
            self._closed.set()
            for job in (*self._jobs.values(), *self._stopping):
                job.end()
                if job.worker:
                    job.worker.process.kill()
            self._review()
        self._awake.set()
        for thread in self._threads:
            thread.join()

    def _review(self) -> None:
        """Drop the jobs that nobody watches, and describe the rest on the board."""
        while self._finished_requests:
            self._board.watch(*self._finished_requests.popleft(), finished=True)
        watched, now = self._board.watched(), time.time()
        for key, job in list(self._jobs.items()):
            if key not in watched:
                del self._jobs[key]
                self._stop(job)
            # A finished job stays until it is collected, since no cache may have room for it.
            self._board.claims[key] = Claim(
                now, job.created, job.heavy, job.state, job.fraction, job.failure
            )
        for job, deadline in self._stopping.items():
            if job.worker and now > deadline:
                job.worker.process.kill()
        self._changed.notify_all()

    def _stop(self, job: Job) -> None:
        """Ask the worker to stop. One that has not done so after a grace period is killed."""
        job.end()
        if job.worker:
            job.worker.send(STOP)
            self._stopping[job] = time.time() + _GRACE_SECONDS
            self._awake.set()

    def _tend(self) -> None:
        while self._awake.wait() and not self._closed.is_set():
            self._awake.clear()
            with self._changed, self._board.shared():
                self._review()
                if self._jobs or self._stopping or self._board.watched():
                    self._awake.set()
            self._closed.wait(_TICK_SECONDS)

    def _next(self, heavy: bool) -> Job | None:
        for key in self._board.lane(heavy)[: 1 if heavy else None]:
            if (job := self._jobs.get(key)) and job.state == "queued":
                return job
        return None

    def _work(self, heavy: bool, delay: float) -> None:
        """Keep one worker process, and feed it jobs. The heavy one starts with its first job."""
        worker = None
        self._closed.wait(delay)
        while not self._closed.is_set():
            if not heavy:
                worker = self._alive(worker, heavy)
            with self._changed:
                self._changed.wait_for(lambda: self._closed.is_set() or self._next(heavy))
                if not (job := self._next(heavy)):
                    break
                job.state = "running"
            for _ in range(_ATTEMPTS):
                if not job.ended.is_set() and (worker := self._alive(worker, heavy)):
                    self._run(job, worker)
            if not job.ended.is_set():
                job.failure = (Busy.__module__, Busy.__name__, _CRASHED)
                job.end()
            del job  # and its result with it
        if worker:
            worker.close()

    def _alive(self, worker: Worker | None, heavy: bool) -> Worker | None:
        if worker and worker.process.poll() is None:
            return worker
        if worker:
            worker.close()
        with suppress(OSError):
            return Worker(heavy, tuple(self._modules))
        return None

    def _run(self, job: Job, worker: Worker) -> None:
        """End the job, unless the worker dies first."""
        worker.send(RUN, job.call)
        with self._changed:
            job.worker = worker
            if job.ended.is_set():
                self._stop(job)
        try:
            kind, payload = worker.outcome(job.progress)
        except OSError:
            worker.close()
        else:
            if kind == DONE:
                results().remember(job.key, payload)
                job.result = payload
            elif kind == FAILED:
                job.failure = decode(payload)
            job.end()
        with self._changed:
            job.worker = None
            self._stopping.pop(job, None)
