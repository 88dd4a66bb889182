"""Worker processes for sweeps and the dashboard, on loky.

Unlike multiprocessing, loky neither forks a threaded program nor imports its main script. Each
worker is an executor of its own, so one that is killed fails its own task and no other.
"""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any, TypeVar

from loky import ProcessPoolExecutor

R = TypeVar("R")

_ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")},
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONSAFEPATH": "1",  # import nothing from the working folder by accident
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # only its owner replaces a worker
}


class Cancelled(BaseException):
    """Unwinds a cancelled task, past any `except Exception` in it."""


class Worker:
    """One process on one core. It ends when its parent does, even if that is killed."""

    def __init__(self, **environment: str) -> None:
        self._pipe, theirs = Pipe()
        self._executor = ProcessPoolExecutor(
            1, initializer=_prepare, initargs=(theirs,), env=_ENVIRONMENT | environment
        )
        self._tasks, self._fraction = 0, 0.0
        with theirs:
            self.pid = self.submit(os.getpid)

    def submit(self, function: Callable[..., R], *args: object) -> Future[R]:
        """Start a task. If the process is dead or dies, the future fails with BrokenExecutor."""
        self._tasks, self._fraction = self._tasks + 1, 0.0
        future: Future[R] = Future()
        try:
            future = self._executor.submit(_run, self._tasks, function, *args)
        except RuntimeError as error:  # the executor is broken, or Python is exiting
            future.set_exception(error)
        return future

    def progress(self) -> float | None:
        """The latest fraction that the task has reported, or None if the process is dead."""
        with suppress(EOFError, OSError):
            while self._pipe.poll():
                task, fraction = self._pipe.recv()
                self._fraction = fraction if task == self._tasks else 0.0
            return self._fraction
        return None

    def cancel(self) -> None:
        """Make the task raise `Cancelled` at its next `checkpoint`."""
        with suppress(OSError):
            self._pipe.send(self._tasks)

    def close(self) -> None:
        """Kill the process."""
        self._executor.shutdown(kill_workers=True)
        self._pipe.close()


class _Inside:
    """What a worker process knows of itself."""

    pipe: Any = None
    task, cancelled, fraction = 0, 0, 0.0


def checkpoint(fraction: float | None = None) -> None:
    """In a worker, report the task's progress (0 to 1), or stop it if it was cancelled."""
    if _Inside.cancelled == _Inside.task:
        raise Cancelled
    if fraction is not None and fraction >= _Inside.fraction + 0.01:
        _Inside.fraction = min(1.0, float(fraction))
        _Inside.pipe.send((_Inside.task, _Inside.fraction))


def _run(task: int, function: Callable[..., R], *args: object) -> R:
    _Inside.task, _Inside.fraction = task, 0.0
    return function(*args)


def _prepare(pipe: Any) -> None:
    def listen() -> None:
        try:
            while True:
                _Inside.cancelled = pipe.recv()
        finally:  # the pipe closes when the parent ends, however it ends
            os._exit(1)

    # Ctrl+C reaches the whole terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _Inside.pipe = pipe
    threading.Thread(target=listen, daemon=True).start()
