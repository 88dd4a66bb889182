"""`@background`, and the requests that watch its jobs."""

import itertools
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import cast

from ...config import config
from .cache import P, R, cached, find, key_of, uncached
from .codec import Blob, decode, encode
from .job import Job
from .pool import Pool
from .signals import Pending, listener, setting
from .tuning import tune_process
from .turns import Turn, Turns

WAIT_SECONDS = 0.6

_numbers = itertools.count()


@dataclass
class _Request:
    token: str
    turn: Turn | None = None
    number: int = field(default_factory=_numbers.__next__)
    pending: bool = False


_request: ContextVar[_Request | None] = ContextVar("request", default=None)
_inline = ContextVar("inline", default=False)
_impatient = ContextVar("impatient", default=False)
_turns = Turns()
_task_modules: set[str] = set()
_pools: dict[int, Pool] = {}  # by process, since a pool's threads do not survive a fork
_pools_lock = threading.RLock()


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
            if private or not (blob := find(key)):
                call = encode((function.__module__, function.__name__, args, tuple(kwargs.items())))
                job = Job(key, call, bool(heavy and heavy(*args, **kwargs)), private)
                blob = _ask(job, request or _Request(key), label)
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
        raise Pending("Waiting for a turn", queued=True, pause=_pause(token))
    request = _Request(token, turn := Turn(urgent))
    try:
        _turns.take(turn)
        with setting(_request, request):
            yield
    finally:
        _turns.leave(turn)
        if not _inline.get():
            # One that will be made again keeps its finished jobs too: a cache may not hold them.
            _pool().release(token, before=request.number + (not request.pending))


def release(token: str) -> None:
    """Stop the jobs that `token` alone is watching."""
    _pool().release(token, before=next(_numbers))


def warm_up() -> None:
    """Start the workers ahead of the first job. Returns at once."""
    tune_process()
    _pool()


def shut_down() -> None:
    """End this process's jobs and workers. The next job starts new ones."""
    with _pools_lock:
        if pool := _pools.pop(os.getpid(), None):
            pool.close()


def _pool() -> Pool:
    with _pools_lock:
        pool = _pools.get(os.getpid())
        if pool is None or pool.settings != config():
            shut_down()
            pool = _pools[os.getpid()] = Pool(config(), _task_modules)
        return pool


def _pause(token: str) -> float:
    """The seconds for which `token` is to stay away. Its jobs go on meanwhile."""
    seconds = _turns.pause()
    for job in _pool().jobs.values():
        if token in job.watchers:
            job.renew(seconds)
    return seconds


def _ask(new: Job, request: _Request, label: str) -> Blob:
    job = _pool().submit(new, request.token, request.number)
    waited = job.outcome or _impatient.get() or _wait(job, request.turn)
    if job.outcome is None:
        request.pending = True
        raise Pending(label, job.fraction, not job.running, 0 if waited else _pause(request.token))
    if isinstance(job.outcome, tuple):
        kind, message = job.outcome
        raise kind.__new__(kind, message)  # not __init__, whose arguments need not be the message
    return job.outcome


def _wait(job: Job, turn: Turn | None) -> bool:
    """Wait briefly for the job while others compute, unless too many are waiting already."""
    if not _turns.waiting.acquire(blocking=False):
        return False
    try:
        if turn:
            _turns.leave(turn)
        if job.ended.wait(WAIT_SECONDS) and turn:
            _turns.take(turn)
    finally:
        _turns.waiting.release()
    return True
