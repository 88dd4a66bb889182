"""`@cached`: look in memory, then on disk, and otherwise compute, once for all who are asking."""

import hashlib
import inspect
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache
from flask import Flask
from flask_caching import Cache
from flask_caching.backends.base import BaseCache

import cogeo_core

from ...config import MEGABYTE, Config, config
from .codec import Blob, decode, encode
from .sharing import locked
from .store import Store, open_store

P = ParamSpec("P")
R = TypeVar("R")

# Set during a private job, since whatever it computes may reveal its data.
uncached = ContextVar("uncached", default=False)
_signature = cache(inspect.signature)
_in_flight: dict[str, Future[Blob]] = {}


@lru_cache(maxsize=1)
def _source_digest(modules_loaded: int) -> str:
    """A digest of the source files, taken again whenever more code has been imported."""
    digest = hashlib.sha256()
    for package in (Path(cogeo_core.__file__).parent, Path(__file__).parents[2]):
        for source in sorted(package.rglob("[!.]*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()


# Taken at import, because the files may be upgraded while the old code is still running.
CODE_VERSION = _source_digest(len(sys.modules))


class Results(BaseCache):
    """flask-caching's backend: encoded results in memory, in front of those on disk."""

    _lock = threading.Lock()

    @property
    def disk(self) -> Store:
        return open_store(config().cache_dir / "cogeo-results", config().cache_mb * MEGABYTE)

    def get(self, key: str) -> Blob | None:
        blob: Blob | None = self.recall(key)
        if blob is None and (blob := self.disk.get(key)):
            self.remember(key, blob)
        return blob

    def set(self, key: str, value: Blob, timeout: object = None) -> bool:
        self.remember(key, value)
        # A module that was first imported after an upgrade is not the code that the key names.
        return _source_digest(len(sys.modules)) == CODE_VERSION and self.disk.set(key, value)

    def recall(self, key: str) -> bytes | None:
        with self._lock:
            return _memory(config()).get(key)

    def remember(self, key: str, blob: Blob) -> None:
        with self._lock:
            if isinstance(blob, bytes) and len(blob) <= (memory := _memory(config())).maxsize:
                memory[key] = blob


@lru_cache(maxsize=1)
def _memory(settings: Config) -> LRUCache[str, bytes]:
    return LRUCache(settings.memory_mb * MEGABYTE, getsizeof=len)


# An app of its own lets workers and the command line use the cache with no request in hand.
_app = Flask(__name__)
_cache = Cache(_app, with_jinja2_ext=False, config={"CACHE_TYPE": f"{__name__}.Results"})
with _app.app_context():
    results = cast(Results, _cache.cache)


# `Cache.memoize` would key on the arguments' repr, which leaves out most of a large array.
@_cache.cached(make_cache_key=lambda key, compute: key)
def _memoised(key: str, compute: Callable[[], object]) -> Blob:
    return encode(compute())


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Keep the function's results. Their arrays are read-only. Errors are not kept."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        key = key_of(function, args, kwargs)
        return cast(R, decode(fetch(key, lambda: function(*args, **kwargs))))

    return wrapper


def remembered(function: Callable[P, R]) -> Callable[P, R]:
    """Like `cached`, but in this process's memory alone, for work of a few milliseconds.

    Such a result is not worth the wait for the disk, which a worker with a low priority may hold.
    """

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        key = key_of(function, args, kwargs)

        def compute() -> Blob:
            results.remember(key, blob := encode(function(*args, **kwargs)))
            return blob

        if uncached.get():
            return function(*args, **kwargs)
        return cast(R, decode(results.recall(key) or _once(key, compute)))

    return wrapper


def key_of(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], owner: str = ""
) -> str:
    """The same for a call however its arguments are passed, and whether defaults are spelt out."""
    call = _signature(function).bind(*args, **kwargs)
    call.apply_defaults()
    name = (CODE_VERSION, function.__module__, function.__qualname__, owner)
    canonical = (name, call.args, tuple(sorted(call.kwargs.items())))
    return hashlib.sha256(encode(canonical, as_key=True)).hexdigest()


def fetch(key: str, compute: Callable[[], object]) -> Blob:
    """The encoded result, computed by one thread of one process if nobody has it."""

    def memoised() -> Blob:
        with locked(key), _app.app_context():
            return _memoised(key, compute)

    return encode(compute()) if uncached.get() else results.get(key) or _once(key, memoised)


def _once(key: str, compute: Callable[[], Blob]) -> Blob:
    """The first thread to ask for `key` computes it, and those that ask meanwhile wait for it."""
    mine: Future[Blob] = Future()
    if (first := _in_flight.setdefault(key, mine)) is mine:
        try:
            mine.set_result(compute())
        except BaseException as error:
            mine.set_exception(error)
        finally:
            del _in_flight[key]
    return first.result()
