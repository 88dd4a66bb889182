"""`@cached`: look in memory, then on disk, and otherwise compute, once for all who are asking."""

import hashlib
import inspect
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache
from filelock import FileLock, Timeout

import cogeo_core

from ...config import MEGABYTE, Config, config
from .codec import decode, encode
from .signals import listener, report
from .store import make_private, open_store

P = ParamSpec("P")
R = TypeVar("R")

# How long a request waits for another process, which may have a low priority, to do its work.
_COURTESY_SECONDS = 2.0


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Keep the function's results. Their arrays are read-only. Errors are not kept."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        key = key_of(function, args, kwargs)
        return cast(R, decode(results().fetch(key, lambda: function(*args, **kwargs))))

    return wrapper


def key_of(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    """The same for a call however its arguments are passed, and whether defaults are spelt out."""
    call = _signature(function).bind(*args, **kwargs)
    call.apply_defaults()
    name = (CODE_VERSION, function.__module__, function.__qualname__)
    return hashlib.sha256(encode((name, call.args, tuple(sorted(call.kwargs.items()))))).hexdigest()


_signature = cache(inspect.signature)


def source_digest() -> str:
    """A digest of the source: it changes with SOLVER_VERSION, __version__ or any other edit."""
    digest = hashlib.sha256()
    for package in (Path(cogeo_core.__file__).parent, Path(__file__).parents[2]):
        for source in sorted(package.rglob("[!.]*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()


# Taken at import, because the files may be upgraded while the old code is still running.
CODE_VERSION = source_digest()


class Results:
    """Encoded results by key."""

    def __init__(self, settings: Config) -> None:
        self._disk = open_store(settings.cache_dir / "cogeo-results", settings.cache_mb * MEGABYTE)
        self._lock_folder = settings.cache_dir / "cogeo-locks"
        self._memory: LRUCache[str, bytes] = LRUCache(settings.memory_mb * MEGABYTE, getsizeof=len)
        self._in_flight: dict[tuple[str, str], Future[Any]] = {}
        self._lock = threading.Lock()

    def find(self, key: str) -> bytes | None:
        with self._lock:
            blob = self._memory.get(key)
        return blob or self._once(self._read, key)

    def fetch(self, key: str, compute: Callable[[], object]) -> bytes:
        return self.find(key) or self._once(self._compute, key, compute)

    def remember(self, key: str, blob: bytes) -> None:
        if len(blob) <= self._memory.maxsize:
            with self._lock:
                self._memory[key] = blob

    def _read(self, key: str) -> bytes | None:
        if blob := self._disk.get(key):
            self.remember(key, blob)
        return blob

    def _compute(self, key: str, compute: Callable[[], object]) -> bytes:
        with self._turn_among_processes(key):
            if not (blob := self.find(key)):
                blob = encode(compute())
                self.remember(key, blob)
                self._disk.set(key, blob)
            return blob

    def _once(self, step: Callable[..., R], key: str, *args: object) -> R:
        """Run `step(key, *args)`, or share the outcome of the thread that is already running it."""
        mine: Future[R] = Future()
        with self._lock:
            first: Future[R] = self._in_flight.setdefault((step.__name__, key), mine)
        if first is not mine:
            return first.result()
        try:
            mine.set_result(step(key, *args))
        except BaseException as error:
            mine.set_exception(error)
            raise
        finally:
            with self._lock:
                del self._in_flight[step.__name__, key]
        return mine.result()

    @contextmanager
    def _turn_among_processes(self, key: str) -> Iterator[None]:
        """Wait while another process computes `key`. The system frees the lock of one that dies."""
        path = self._lock_folder / key
        give_up = time.monotonic() + _COURTESY_SECONDS
        lock = None
        with suppress(OSError, NotImplementedError):
            make_private(self._lock_folder)
            while lock is None and (listener.get() or time.monotonic() < give_up):
                report()
                with suppress(Timeout):
                    lock = FileLock(path).acquire(timeout=0.1, poll_interval=0.005).lock
        try:
            yield
        finally:
            if lock is not None:
                with suppress(OSError):
                    lock.release()
                    path.unlink()


_results = lru_cache(maxsize=1)(Results)
_creating = threading.Lock()


def results() -> Results:
    with _creating:
        return _results(config())
