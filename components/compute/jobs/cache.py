"""`@cached`: look in memory, then on disk, and otherwise compute, once for all who are asking."""

import hashlib
import inspect
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cachedmethod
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


class Memory:
    """The most recently used results and replies. A mapped file is never among them."""

    def __init__(self, settings: Config) -> None:
        self.lock, room = threading.Condition(), settings.memory_mb * MEGABYTE
        self.kept = LRUCache[str, Any](room, lambda b: len(b) if type(b) is bytes else room + 1)

    def get(self, key: str) -> bytes | None:
        with self.lock:
            return self.kept.get(key)

    def set(self, key: str, blob: Blob) -> None:
        with self.lock, suppress(ValueError):  # too large
            self.kept[key] = blob

    @cachedmethod(lambda self: self.kept, lambda _, key, __: key, condition=lambda self: self.lock)
    def once(self, key: str, compute: Callable[[], Blob]) -> Blob:
        """The first thread to ask computes it, and those that ask meanwhile wait."""
        return compute()


_memory = lru_cache(maxsize=1)(Memory)


def memory() -> Memory:
    return _memory(config())


def disk() -> Store:
    return open_store(config().cache_dir / "cogeo-results", config().cache_mb * MEGABYTE)


class Backend(BaseCache):
    """Gives flask-caching the disk."""

    def get(self, key: str) -> Blob | None:
        return disk().get(key)

    def set(self, key: str, value: Blob, timeout: object = None) -> bool:
        # A module that was first imported after an upgrade is not the code that the key names.
        return _source_digest(len(sys.modules)) == CODE_VERSION and disk().set(key, value)


# An app of its own lets workers and the command line use the cache with no request in hand.
_app = Flask(__name__)
_cache = Cache(_app, with_jinja2_ext=False, config={"CACHE_TYPE": f"{__name__}.Backend"})


# `Cache.memoize` would key on the arguments' repr, which leaves out most of a large array.
@_cache.cached(make_cache_key=lambda key, compute: key)
def _memoised(key: str, compute: Callable[[], object]) -> Blob:
    return encode(compute())


def cached(function: Callable[P, R], on_disk: bool = True) -> Callable[P, R]:
    """Keep the function's results. Their arrays are read-only. Errors are not kept."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        key = key_of(function, args, kwargs)
        return cast(R, decode(fetch(key, lambda: function(*args, **kwargs), on_disk)))

    return wrapper


def remembered(function: Callable[P, R]) -> Callable[P, R]:
    """Like `cached`, but in memory alone, for work that is quicker than a busy disk."""
    return cached(function, on_disk=False)


def key_of(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], owner: str = ""
) -> str:
    """The same for a call however its arguments are passed, and whether defaults are spelt out."""
    call = _signature(function).bind(*args, **kwargs)
    call.apply_defaults()
    name = (CODE_VERSION, function.__module__, function.__qualname__, owner)
    canonical = (name, call.args, tuple(sorted(call.kwargs.items())))
    return hashlib.sha256(encode(canonical, as_key=True)).hexdigest()


def find(key: str) -> Blob | None:
    """The encoded result, if it is in memory or on disk."""
    blob: Blob | None = memory().get(key)
    if not blob and (blob := disk().get(key)):
        memory().set(key, blob)
    return blob


def fetch(key: str, compute: Callable[[], object], on_disk: bool = True) -> Blob:
    """The encoded result, computed by one thread of one process if nobody has it."""

    def missed() -> Blob:
        if not on_disk:
            return encode(compute())
        with locked(key), _app.app_context():
            return _memoised(key, compute)

    return encode(compute()) if uncached.get() else memory().once(key, missed)
