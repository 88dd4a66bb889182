"""`@background`, and the requests that watch its jobs."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import cast

from ...config import config
from .cache import P, R, cached, key_of, results, uncached
from .codec import Blob, decode, encode
from .scheduler import Scheduler
from .signals import Pending, listener, setting
from .tuning import tune_process
from .turns import Turn, Turns
from .worker import Job

WAIT_SECONDS = 0.6


@dataclass
class _Request:
    token: str
    turn: Turn | None = None
    began: float = field(default_factory=time.monotonic)
    wanted: set[str] = field(default_factory=set)
    pending: bool = False
    pause: float = 0.0


_request: ContextVar[_Request | None] = ContextVar("request", default=None)
_inline = ContextVar("inline", default=False)
_impatient = ContextVar("impatient", default=False)
_turns = Turns()
_task_modules: set[str] = set()
# By process, since a scheduler's thread does not survive a fork.
_schedulers: dict[int, Scheduler] = {}
_schedulers_lock = threading.RLock()


def background(
    *, label: str, heavy: Callable[..., bool] | None = None, private: bool = False
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Like `cached`, but a miss is computed in a worker process.

    The call waits briefly, then returns the result or raises `Pending`, or `Busy` if the queue is
    full. `heavy` is given the call's arguments and says whether to expect a long job. Workers
    import the function's module, so keep Dash out of it.

    A `private` job is for data about people. Neither it nor anything that it calls is cached or
    logged. It belongs to one tab, and its result is dropped once that tab has collected it.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        _task_modules.add(function.__module__)
        here = cached(function)

        @wraps(function)
        def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
            if _inline.get() or listener.get() or uncached.get():
                with setting(uncached, private or uncached.get()):
                    return here(*args, **kwargs)
            request = _request.get()
            tab = request.token.rpartition("/")[0] if request and private else ""
            key = key_of(function, args, kwargs, owner=tab)
            if private or not (blob := results.get(key)):
                call = encode((function.__module__, function.__name__, args, tuple(kwargs.items())))
                job = Job(key, call, bool(heavy and heavy(*args, **kwargs)), private)
                blob = _ask(job, request or _Request(token=key), label)
            return cast(R, decode(blob))

        return wrapper

    return decorate


def inline() -> AbstractContextManager[None]:
    """Run background functions in the calling thread, to the end."""
    return setting(_inline, True)


def impatient() -> AbstractContextManager[None]:
    """Start the jobs of background functions, but raise `Pending` without waiting for them."""
    return setting(_impatient, True)


@contextmanager
def watching(token: str, urgent: bool = True, repeat: bool = False) -> Iterator[None]:
    """Wrap one request of a panel, named TAB/PANEL. It gives up the jobs it no longer wants.

    It waits for its turn. If it is not `urgent` and many are waiting, it raises `Pending`, and
    keeps its jobs only if it is a `repeat` of the last request.
    """
    if not urgent and _turns.crowded():
        if not repeat:
            release(token)
        _scheduler().renew(token, pause := _turns.pause())
        raise Pending("Waiting for a turn", queued=True, pause=pause)
    request = _Request(token, turn := Turn(urgent))
    try:
        with _turns.taken(turn), setting(_request, request):
            yield
    finally:
        if not _inline.get():
            # One that will be made again keeps its finished jobs too: a cache may not hold them.
            _scheduler().finish(token, request.began, request.wanted if request.pending else ())
            _scheduler().renew(token, request.pause)


def release(token: str) -> None:
    """Stop the jobs that `token` alone is watching."""
    _scheduler().finish(token, time.monotonic(), ())


def warm_up() -> None:
    """Start the workers ahead of the first job. Returns at once."""
    tune_process()
    _scheduler()


def shut_down() -> None:
    """End this process's jobs and workers. The next job starts new ones."""
    with _schedulers_lock:
        if scheduler := _schedulers.pop(os.getpid(), None):
            scheduler.close()


def _scheduler() -> Scheduler:
    with _schedulers_lock:
        scheduler = _schedulers.get(os.getpid())
        if scheduler is None or scheduler.settings != config():
            shut_down()
            scheduler = _schedulers[os.getpid()] = Scheduler(config(), _task_modules)
        return scheduler


def _ask(new: Job, request: _Request, label: str) -> Blob:
    request.wanted.add(new.key)
    job = _scheduler().submit(new, request.token, request.began, request.wanted)
    pause = 0.0 if job.outcome or _impatient.get() else _wait(job, request.turn)
    if job.outcome is None:
        request.pending, request.pause = True, pause
        raise Pending(label, job.fraction, queued=not job.running, pause=pause)
    if isinstance(job.outcome, tuple):
        kind, message = job.outcome
        raise kind.__new__(kind, message)  # not __init__, whose arguments need not be the message
    return job.outcome


def _wait(job: Job, turn: Turn | None) -> float:
    """Wait briefly for the job, or else return the seconds for which the asker should do so."""
    if turn is None:
        job.ended.wait(WAIT_SECONDS)
    elif not _turns.wait(turn, job.ended, WAIT_SECONDS):
        return _turns.pause()
    return 0.0
