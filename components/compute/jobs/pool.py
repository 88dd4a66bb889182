"""One server process's jobs and worker processes.

A thread takes a job from its queue, gives it a worker, and supervises it. There are queues for
quick jobs, for heavy ones, and for those that have proved long. A job that outlasts its time goes
on at the lowest priority if the long jobs have room. Otherwise it stops and joins their queue, to
start again with the parts that it cached and a longer turn.
"""

import threading
from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress

from cogeo_core.processes import Cancelled

from ...config import Config
from .cache import find, memory
from .job import Job
from .sharing import exchange
from .signals import Busy
from .worker import JobWorker

SHORT_SECONDS, TURN_SECONDS = 2.0, 15.0
_TICK_SECONDS, _TIDY_SECONDS = 0.1, 0.3
_GRACE_SECONDS = 2.0  # for a cancelled job to stop, before its worker is killed
_ATTEMPTS = 3
_FULL = "The server's queue is full. Try again in a moment, or choose a smaller world."
_CRASHED = "The calculation was cut short, perhaps for lack of memory. Try a smaller world."


class Pool:
    def __init__(self, settings: Config, modules: Collection[str]) -> None:
        self.settings, self._modules = settings, modules
        self.jobs: dict[str, Job] = {}  # replaced, never changed, so any thread may read it
        self._lock, self._closed = threading.RLock(), threading.Event()
        self._idle = [JobWorker(modules)]
        self._quick = ThreadPoolExecutor(settings.quick_workers)
        self._heavy = ThreadPoolExecutor(max(1, settings.quick_workers // 2))
        self._long = ThreadPoolExecutor(settings.heavy_workers)
        self._tidier = threading.Thread(target=self._tidy, daemon=True)
        self._tidier.start()

    def submit(self, new: Job, token: str, request: int) -> Job:
        """Watch a job, and queue it unless an identical one is here."""
        with self._lock:
            (job := self.jobs.get(new.key, new)).watch(token, request)
            if job is new:
                self.release(token, before=request)  # the view has changed
                peers = sum(j.heavy == job.heavy and not j.outcome for j in self.jobs.values())
                if peers >= (self.settings.heavy_queue if job.heavy else self.settings.quick_queue):
                    raise Busy(_FULL)
                self.jobs = self.jobs | {job.key: job}
                self._queue(job)
            return job

    def release(self, token: str = "", before: int = 0) -> None:
        """Forget what `token` asked for `before` this request, and drop what nobody wants."""
        with self._lock:
            for job in self.jobs.values():
                if job.watchers.get(token, before) < before:
                    del job.watchers[token]
            self.jobs = {k: job for k, job in self.jobs.items() if job.watched or job.elsewhere}

    def close(self) -> None:
        self._closed.set()
        self._tidier.join()
        self.jobs = {}
        for queue in (self._quick, self._heavy, self._long):
            queue.shutdown()
        for worker in self._idle:
            worker.close()

    def _tidy(self) -> None:
        while not self._closed.wait(_TIDY_SECONDS):
            self.release()
            if self.jobs:
                exchange(self.jobs)
            if not self._idle:  # a worker takes a second to start, so keep a spare
                with suppress(OSError):
                    self._idle.insert(0, JobWorker(self._modules))

    def _queue(self, job: Job, worker: JobWorker | None = None) -> None:
        queue = self._long if job.long else self._heavy if job.heavy else self._quick

        def check(run: Future[None]) -> None:
            if run.exception():  # such as no memory for another process
                job.end((Busy, _CRASHED))
                run.result()  # raises it, for the executor to log

        queue.submit(self._run, job, worker).add_done_callback(check)

    def _run(self, job: Job, worker: JobWorker | None) -> None:
        """Start a job, or take over its `worker`, and see it through one turn."""
        if worker is None:
            if self.jobs.get(job.key) is not job:
                return
            (worker := self._worker()).start(job)
        while not wait([worker.task], _TICK_SECONDS).done and self.jobs.get(job.key) is job:
            job.fraction = max(job.fraction, worker.progress() or 0)
            allowed = max(TURN_SECONDS, 2 * job.spent) if job.long else SHORT_SECONDS
            if worker.spent() > allowed * (2 if job.fraction > 0.5 else 1):
                with self._lock:
                    was_long, job.long = job.long, True
                    long_jobs = sum(j.long and not j.outcome for j in self.jobs.values())
                if long_jobs > self.settings.heavy_workers:
                    job.spent += worker.spent()
                    break
                if not was_long:
                    worker.lower_priority(long=True)
                    return self._queue(job, worker)
        self._end_turn(job, worker)

    def _end_turn(self, job: Job, worker: JobWorker) -> None:
        if not (task := worker.task).done():
            worker.cancel()
            wait([task], 0 if self._closed.is_set() else _GRACE_SECONDS)
        error = task.exception() if task.done() else Cancelled()
        # After a long job, a new process has the normal priority and none of its memory.
        if task.done() and not (job.long or isinstance(error, Exception)):
            self._idle.append(worker)
        else:
            worker.close()
        job.running, job.crashes = False, job.crashes + (not isinstance(error, Cancelled))
        if outcome := not error and (task.result() or find(job.key)):
            if isinstance(outcome, bytes) and not job.private:
                memory().set(job.key, outcome)
            job.end(outcome)
        elif job.crashes >= _ATTEMPTS:
            job.end((Busy, _CRASHED))
        elif self.jobs.get(job.key) is job:
            self._queue(job)

    def _worker(self) -> JobWorker:
        with suppress(IndexError):
            while (worker := self._idle.pop()).progress() is None:  # it has been killed
                worker.close()
            return worker
        return JobWorker(self._modules)
