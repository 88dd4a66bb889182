"""A worker process, and what runs inside it."""

import logging
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

import psutil

from cogeo_core.processes import Worker, checkpoint

from ...config import config
from .cache import CODE_VERSION, disk, fetch, uncached
from .codec import Blob, decode, is_ours
from .job import Failure, Job
from .signals import Busy, listener
from .store import MAPPED_BYTES
from .tuning import CORES, tune_process

_MEMORY_MB = 16


class JobWorker(Worker):
    """A worker with a low priority, which imports `modules` ahead of its first job."""

    def __init__(self, modules: Iterable[str]) -> None:
        super().__init__(COGEO_MEMORY_MB=str(min(_MEMORY_MB, config().memory_mb)))
        self.pid.add_done_callback(lambda _: self.lower_priority(long=False))
        self._imported = self.submit(_import, tuple(modules))

    def start(self, job: Job) -> None:
        self._imported.exception()  # waits, so that the job is not charged for it
        self._began, job.running = (time.monotonic(), self._cpu_seconds()), True
        if job.long:
            self.lower_priority(long=True)
        self.task = self.submit(_run, CODE_VERSION, job.key, job.call, job.private)

    def spent(self) -> float:
        """The job's seconds of processor time. Waiting counts a little, since it holds a worker."""
        return max((time.monotonic() - self._began[0]) / 8, self._cpu_seconds() - self._began[1])

    def lower_priority(self, long: bool) -> None:
        on_windows, niceness = ("IDLE", 19) if long else ("BELOW_NORMAL", 10)
        with suppress(psutil.Error, RuntimeError):
            level = getattr(psutil, f"{on_windows}_PRIORITY_CLASS", niceness)
            (process := psutil.Process(self.pid.result())).nice(level)
            if CORES:
                process.cpu_affinity(CORES)  # and not just the server's

    def _cpu_seconds(self) -> float:
        with suppress(psutil.Error, RuntimeError):
            return float(sum(psutil.Process(self.pid.result()).cpu_times()[:2]))
        return 0.0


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
        stored = len(blob) >= MAPPED_BYTES and disk().use(lambda cache: key in cache, False)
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
