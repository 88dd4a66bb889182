"""A flask-caching backend on diskcache: checksummed bytes, shared by threads and processes.

No fault of the disk reaches the caller. A read misses, a write is dropped, and a folder that has
been deleted or damaged is made anew.
"""

import io
import logging
import os
import shutil
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

import diskcache
from flask import Flask
from flask_caching import Cache
from flask_caching.backends.base import BaseCache

REST_SECONDS = 2.0
_LOCK_SECONDS = 1.0
_FILE_BYTES = 2**15
# Faults of the surroundings, which a new database would not cure.
_NOT_DAMAGE = ("BUSY", "LOCKED", "FULL", "READONLY", "CANTOPEN", "IOERR")
_SETTINGS = {
    # diskcache evicts ten entries at a time, which can include a large one that was just stored.
    "eviction_policy": "none",
    # A write-ahead log is memory-mapped, and a mapped file that is cut short kills the process.
    "sqlite_journal_mode": "truncate",
    "sqlite_mmap_size": 0,
    "sqlite_synchronous": 0,
    "sqlite_cache_size": 64,  # pages, for each thread
    "disk_min_file_size": _FILE_BYTES,
}

log = logging.getLogger("cogeo")


def open_store(folder: Path, size_limit: int) -> "Store":
    # An app of its own lets workers and the command line use the cache with no request in hand.
    app = Flask(__name__)
    settings = {"CACHE_TYPE": f"{__name__}.Store", "CACHE_ARGS": [folder, size_limit]}
    cache = Cache(app, with_jinja2_ext=False, config=settings)
    with app.app_context():
        return cast(Store, cache.cache)


def make_private(folder: Path) -> None:
    """Make `folder` if need be, for this user alone. Raise OSError if it is someone else's."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if hasattr(os, "geteuid"):
        status = folder.lstat()
        if status.st_uid != os.geteuid():
            raise PermissionError(f"{folder} belongs to another user")
        if status.st_mode & 0o077:
            folder.chmod(0o700)


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Refuses the rows that diskcache would unpickle."""

    def get(self, key: Any, raw: bool) -> Any:
        if not raw:
            raise ValueError("a key is not text")
        return key

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> Any:
        if mode not in (diskcache.core.MODE_RAW, diskcache.core.MODE_BINARY):
            raise ValueError("an entry is not plain bytes")
        return super().fetch(mode, filename, value, read)


class Store(BaseCache):
    """Entries never expire; the oldest go when the folder outgrows `size_limit` bytes."""

    def __init__(self, folder: Path, size_limit: int) -> None:
        super().__init__(default_timeout=0)
        self._folder, self._size_limit = folder, size_limit
        self._disk: diskcache.Cache | None = None
        self._opened: int | None = None
        self._opening = threading.Lock()
        self._rest_until = 0.0
        self._complaint = ""

    @classmethod
    def factory(
        cls, app: Flask, config: dict[str, Any], args: list[Any], kwargs: dict[str, Any]
    ) -> "Store":
        return cls(*args)

    def get(self, key: str) -> bytes | None:
        with self._forgiving():
            if (disk := self._open()) is not None:
                blob, checksum = disk.get(key, tag=True)
                if isinstance(blob, bytes) and checksum == _checksum(key, blob):
                    return blob
        return None

    def set(self, key: str, value: bytes, timeout: object = None) -> bool:
        with self._forgiving():
            if len(value) < self._size_limit and (disk := self._open()) is not None:
                # Given bytes, diskcache would write a file line by line.
                large = len(value) >= _FILE_BYTES
                source = io.BytesIO(value) if large else value
                disk.set(key, source, read=large, tag=_checksum(key, value))
                if disk.volume() > self._size_limit:
                    self._evict(disk)
                return True
        return False

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep other writers out for the length of the block, if the disk allows."""
        stack = ExitStack()
        with self._forgiving():
            if (disk := self._open()) is not None:
                # The public `transact` would wait for ever on a process that is suspended.
                stack.enter_context(disk._transact(retry=False))
        try:
            yield
        finally:
            with self._forgiving():
                stack.close()

    def _evict(self, disk: diskcache.Cache) -> None:
        for oldest in disk:
            disk.delete(oldest)
            if disk.volume() <= self._size_limit:
                break

    def _identity(self) -> int | None:
        with suppress(OSError):
            return os.stat(self._folder / diskcache.core.DBNAME).st_ino
        return None

    def _open(self) -> diskcache.Cache | None:
        """The database that is in the folder now, or None for a while after a fault."""
        if time.monotonic() < self._rest_until:
            return None
        if self._disk is not None and self._identity() == self._opened:
            return self._disk
        if not self._opening.acquire(timeout=_LOCK_SECONDS):
            return None
        try:
            if self._disk is None or self._identity() != self._opened:
                self._disk, self._opened = None, self._identity()
                make_private(self._folder)
                if self._opened is None:  # no database counts these files any more
                    for orphans in self._folder.glob("??"):
                        shutil.rmtree(orphans, ignore_errors=True)
                self._disk = diskcache.Cache(self._folder, _LOCK_SECONDS, _BytesOnly, **_SETTINGS)
                self._opened = self._identity()
            return self._disk
        finally:
            self._opening.release()

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a damaged database can make diskcache raise anything
            code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            if isinstance(error, OSError | diskcache.Timeout) or code.startswith(_NOT_DAMAGE):
                self._rest_until = time.monotonic() + REST_SECONDS
            elif self._identity() == self._opened:  # unless another process has just mended it
                shutil.rmtree(self._folder, ignore_errors=True)
            self._disk = None  # closing its connections undoes any write that was left half done
            if repr(error) != self._complaint:
                self._complaint = repr(error)
                log.warning("Carrying on without the cache in %s: %r", self._folder, error)


def _checksum(key: str, blob: bytes) -> int:
    return zlib.crc32(blob, zlib.crc32(key.encode()))
