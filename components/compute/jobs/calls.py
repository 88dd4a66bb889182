"""`@background`, and the requests that watch its jobs."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import cast

from threadpoolctl import threadpool_limits

from ...config import config
from .cache import CODE_VERSION, P, R, cached, key_of, results
from .codec import decode, encode, our_class
from .jobs import Job, Queue
from .signals import Pending, listener

WAIT_SECONDS = 0.6
_POLL_SECONDS = 0.03


@dataclass
class _Request:
    token: str
    began: float = field(default_factory=time.time)
    wanted: set[str] = field(default_factory=set)
    pending: bool = False


_request: ContextVar[_Request | None] = ContextVar("request", default=None)
_inline = ContextVar("inline", default=False)
_task_modules: set[str] = set()
# By process, since a queue's threads do not survive a fork.
_queues: dict[int, Queue] = {}
_queues_lock = threading.RLock()


def background(
    *, label: str, heavy: Callable[..., bool] | None = None
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Like `cached`, but a miss is computed in a worker process.

    The call waits briefly, then returns the result or raises `Pending`, or `Busy` if the queue is
    full. `heavy` is given the call's arguments and says whether the job is a long one. Workers
    import the function's module, so keep Dash out of it.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        _task_modules.add(function.__module__)
        here = cached(function)

        @wraps(function)
        def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
            if _inline.get() or listener.get():
                return here(*args, **kwargs)
            key = key_of(function, args, kwargs)
            if not (blob := results().find(key)):
                call = (key, function.__module__, function.__name__, args, tuple(kwargs.items()))
                long = bool(heavy and heavy(*args, **kwargs))
                blob = _ask(Job(key, encode((CODE_VERSION, encode(call))), long), label)
            return cast(R, decode(blob))

        return wrapper

    return decorate


@contextmanager
def inline() -> Iterator[None]:
    """Run background functions in the calling thread, to the end."""
    before = _inline.set(True)
    try:
        yield
    finally:
        _inline.reset(before)


@contextmanager
def watching(token: str) -> Iterator[None]:
    """Wrap one request of the panel that `token` names. It gives up the jobs it no longer wants."""
    request = _Request(_short(token))
    before = _request.set(request)
    try:
        yield
    finally:
        _request.reset(before)
        if not _inline.get():
            # One that will be made again keeps its finished jobs too: a cache may not hold them.
            keys = tuple(request.wanted) if request.pending else ()
            _queue().finish(request.token, request.began, keys)


def release(token: str) -> None:
    """Stop the jobs that `token` alone is watching."""
    _queue().finish(_short(token), time.time(), ())


def warm_up() -> None:
    """Start the workers ahead of the first job. Returns at once."""
    # Requests are already in parallel; threads inside each would only fight over the cores.
    threadpool_limits(1)
    _queue()


def shut_down() -> None:
    """End this process's jobs and workers. The next job starts new ones."""
    with _queues_lock:
        if queue := _queues.pop(os.getpid(), None):
            queue.close()


def _short(token: str) -> str:
    """Tokens come from browsers and go on the board, so their size is not theirs to choose."""
    return str(token)[:200]


def _queue() -> Queue:
    with _queues_lock:
        queue = _queues.get(os.getpid())
        if queue is None or queue.settings != config():
            shut_down()
            queue = _queues[os.getpid()] = Queue(config(), _task_modules)
        return queue


def _ask(new: Job, label: str) -> bytes:
    queue, key = _queue(), new.key
    request = _request.get() or _Request(token=key)
    deadline = time.monotonic() + WAIT_SECONDS
    request.wanted.add(key)
    job = queue.submit(new, request.token, request.began, tuple(request.wanted))
    if job:
        job.ended.wait(WAIT_SECONDS)
        blob = job.result
    else:
        while (claim := queue.claim(key)) and claim.state != "ended":
            if results().find(key) or time.monotonic() > deadline:
                break
            time.sleep(_POLL_SECONDS)
        blob = results().find(key)
    if blob:
        return blob
    status = job or queue.claim(key)
    if status and status.failure:
        raise _rebuild(status.failure)
    request.pending = True
    raise Pending(label, status.fraction, status.state == "queued") if status else Pending(label)


def _rebuild(failure: Sequence[str]) -> Exception:
    module, name, message = failure
    if module == "builtins":
        return ValueError(message) if name == "ValueError" else RuntimeError(message)
    kind = our_class(module, name)
    # Bypass __init__, whose arguments need not be the message.
    return cast(Exception, kind.__new__(kind, message))
