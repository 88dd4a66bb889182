"""A job, and the worker process that runs it."""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module

import psutil

from cogeo_core.processes import Cancelled, Worker, checkpoint

from ...config import config
from .cache import CODE_VERSION, fetch, results, uncached
from .codec import Blob, decode, is_ours
from .signals import Busy, listener
from .store import MAPPED_BYTES
from .tuning import tune_process

_MEMORY_MB = 16
_GRACE_SECONDS = 2.0

Failure = tuple[type[Exception], str]


@dataclass(eq=False)
class Job:
    key: str
    call: Blob  # the function's module and name, and its arguments
    heavy: bool  # expected to be long
    private: bool
    long: bool = False  # known to be long
    running: bool = False
    queued_at: float = field(default_factory=time.monotonic)
    spent: float = 0.0  # seconds, in the runs before this one
    crashes: int = 0
    fraction: float = 0.0
    outcome: Blob | Failure | None = None
    ended: threading.Event = field(default_factory=threading.Event)


class JobWorker(Worker):
    """A worker with a low priority. It takes jobs once it has imported `modules`."""

    def __init__(self, modules: Iterable[str], notify: Callable[[], None]) -> None:
        super().__init__(COGEO_MEMORY_MB=str(min(_MEMORY_MB, config().memory_mb)))
        self.job: Job | None = None
        self.long = False  # whether it has the lowest priority, which cannot be undone
        self.kill_at: float | None = None
        self._notify = notify
        self.pid.add_done_callback(lambda _: self._set_priority(10, "BELOW_NORMAL"))
        self._submit(_import, tuple(modules))

    def start(self, job: Job) -> None:
        self.job, self.kill_at, job.running = job, None, True
        self._began = time.monotonic(), self._cpu_seconds()
        if job.long:
            self.make_long()
        self._submit(_run, CODE_VERSION, job.key, job.call, job.private)

    def _submit(self, function: Callable[..., bytes | Failure | None], *args: object) -> None:
        self.ready = self.crashed = False
        self.submit(function, *args).add_done_callback(self._finished)

    def _finished(self, task: Future[bytes | Failure | None]) -> None:
        """Runs in loky's thread, so that checking a large result holds up no other job."""
        if (job := self.job) and not task.exception():
            job.outcome = task.result() or results.get(job.key)
            if isinstance(job.outcome, bytes) and not job.private:
                results.remember(job.key, job.outcome)
        self.crashed = bool(job and not job.outcome and type(task.exception()) is not Cancelled)
        self.ready = True
        self._notify()

    def stop(self) -> None:
        """Cancel the job, and set the time by which it must have stopped."""
        self.cancel()
        self.kill_at = time.monotonic() + _GRACE_SECONDS

    def overdue(self) -> bool:
        return self.kill_at is not None and time.monotonic() > self.kill_at

    def make_long(self) -> None:
        self.long = True
        self._set_priority(19, "IDLE")

    def spent(self) -> float:
        """The job's seconds of processor time. Waiting counts a little, since it holds a worker."""
        return max((time.monotonic() - self._began[0]) / 8, self._cpu_seconds() - self._began[1])

    def _cpu_seconds(self) -> float:
        with suppress(psutil.Error):
            return float(sum(psutil.Process(self.pid.result()).cpu_times()[:2]))
        return 0.0

    def _set_priority(self, niceness: int, on_windows: str) -> None:
        with suppress(psutil.Error):
            if not self.pid.exception():
                level = getattr(psutil, f"{on_windows}_PRIORITY_CLASS", niceness)
                psutil.Process(self.pid.result()).nice(level)


def _import(modules: Iterable[str]) -> None:
    for module in modules:
        import_module(module)
    tune_process()


def _run(version: str, key: str, call: Blob, private: bool) -> bytes | Failure | None:
    """In the worker: the encoded result, a failure, or None for a large result that is on disk."""
    if version != CODE_VERSION:
        return Busy, "cogeo was upgraded while it was running. Restart its server."
    listener.set(checkpoint)
    uncached.set(private)
    try:
        module, name, args, keywords = decode(call)
        function = getattr(import_module(module), name).__wrapped__
        blob = fetch(key, lambda: function(*args, **dict(keywords)))
        stored = len(blob) >= MAPPED_BYTES and results.disk.use(lambda disk: key in disk, False)
        return None if stored else blob[:]
    except Exception as error:
        kind = type(error)
        if is_ours(kind.__module__) or isinstance(error, ValueError):
            return kind if is_ours(kind.__module__) else ValueError, str(error)
        # An unexpected error is logged, and its message may quote the data.
        summary = kind.__name__ if private else f"{kind.__name__}: {error}"
        where = "".join(traceback.format_tb(error.__traceback__))
        logging.getLogger("cogeo").error("A background job failed:\n%s%s", where, summary)
        return RuntimeError, summary
