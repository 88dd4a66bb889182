"""A diskcache folder of checksummed bytes, shared by threads and processes.

No fault of the disk reaches the caller. A read misses, a write is dropped, and a folder that has
been deleted or damaged is made anew.
"""

import gc
import io
import logging
import mmap
import os
import shutil
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import diskcache

from ...config import MEGABYTE
from .codec import Blob, Mapped

R = TypeVar("R")

MAPPED_BYTES = 16 * MEGABYTE  # an entry this large is mapped into memory, not read
REST_SECONDS = 2.0
_FILE_BYTES = 2**15
# Faults of the surroundings, which a new database would not cure.
_NOT_DAMAGE = ("BUSY", "LOCKED", "FULL", "READONLY", "CANTOPEN", "IOERR")
_SETTINGS = {
    "timeout": 1.0,
    "eviction_policy": "least-recently-stored",
    "cull_limit": 1,  # the default of ten can include a large entry that was just stored
    # A write-ahead log is memory-mapped, and a mapped file that is cut short kills the process.
    "sqlite_journal_mode": "truncate",
    "sqlite_mmap_size": 0,
    "sqlite_synchronous": 0,
    "sqlite_cache_size": 64,  # pages, for each thread
    "disk_min_file_size": _FILE_BYTES,
}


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


class Store:
    """The oldest entries go when the folder outgrows `size_limit` bytes."""

    def __init__(self, folder: Path, size_limit: int) -> None:
        self._folder, self._size_limit = folder, size_limit
        self._disk: diskcache.Cache | None = None
        self._opened: int | None = None
        self._opening = threading.Lock()
        self._damaged, self._rest_until, self._complaint = False, 0.0, ""

    def get(self, key: str) -> Blob | None:
        return self.use(lambda disk: _read(disk, key), None)

    def set(self, key: str, blob: Blob, expire: float | None = None) -> bool:
        fits = len(blob) < self._size_limit
        return fits and self.use(lambda disk: _write(disk, key, blob, expire), False)

    def use(self, operation: Callable[[diskcache.Cache], R], otherwise: R) -> R:
        """Apply `operation` to the database, or return `otherwise` if the disk is at fault."""
        try:
            return operation(self._open()) if time.monotonic() >= self._rest_until else otherwise
        except Exception as error:  # a damaged database can make diskcache raise anything
            code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            if isinstance(error, OSError | diskcache.Timeout) or code.startswith(_NOT_DAMAGE):
                self._rest_until = time.monotonic() + REST_SECONDS
            else:
                self._damaged = True
            disk, self._disk = self._disk, None
            if disk is not None:
                disk.close()
            if repr(error) != self._complaint:
                self._complaint = repr(error)
                message = "Carrying on without the cache in %s: %s"
                logging.getLogger("cogeo").warning(message, self._folder, self._complaint)
            return otherwise

    def _identity(self) -> int | None:
        with suppress(OSError):
            return os.stat(self._folder / diskcache.core.DBNAME).st_ino
        return None

    def _open(self) -> diskcache.Cache:
        """The database that is in the folder now."""
        if not self._opening.acquire(timeout=REST_SECONDS):
            raise TimeoutError("another thread is still opening it")
        try:
            if (disk := self._disk) is None or self._identity() != self._opened:
                # Another process may have replaced the damaged database already.
                if self._damaged and self._identity() == self._opened:
                    gc.collect()  # closes other threads' connections, as Windows requires
                    shutil.rmtree(self._folder, ignore_errors=True)
                self._damaged, self._opened = False, self._identity()
                _make_private(self._folder)
                if self._opened is None:  # no database counts these files any more
                    for orphans in self._folder.glob("??"):
                        shutil.rmtree(orphans, ignore_errors=True)
                disk = self._disk = diskcache.Cache(
                    self._folder, disk=_BytesOnly, size_limit=self._size_limit, **_SETTINGS
                )
                self._opened = self._identity()
            return disk
        finally:
            self._opening.release()


open_store = lru_cache(maxsize=2)(Store)


def _read(disk: diskcache.Cache, key: str) -> Blob | None:
    found, checksum = disk.get(key, read=True, tag=True)
    if isinstance(found, io.BufferedReader):
        with found as file:
            status = os.fstat(file.fileno())
            if status.st_size >= MAPPED_BYTES:
                # Mapped anew for each caller, so a file that was damaged since is noticed.
                sound = checksum == _file_checksum(key, file.name, status.st_mtime_ns)
                return Mapped.of(file, file.name) if sound else None
            found = file.read()
    return found if isinstance(found, bytes) and checksum == _checksum(key, found) else None


def _write(disk: diskcache.Cache, key: str, blob: Blob, expire: float | None) -> bool:
    # Given bytes, diskcache would write a file line by line.
    large = len(blob) >= _FILE_BYTES
    source = blob if isinstance(blob, mmap.mmap) else io.BytesIO(blob)
    disk.set(key, source if large else blob[:], expire, read=large, tag=_checksum(key, blob))
    # diskcache evicts one entry for each write, and a large entry needs the room of several.
    for _ in range(len(disk)):
        if disk.volume() < disk.size_limit:
            break
        disk.set("evict", b"")
    return True


def _checksum(key: str, blob: Blob) -> int:
    return zlib.crc32(blob, zlib.crc32(key.encode()))


@lru_cache(maxsize=256)
def _file_checksum(key: str, path: str, modified: int) -> int:
    checksum = _checksum(key, b"")
    with open(path, "rb") as file:
        while chunk := file.read(MEGABYTE):
            checksum = zlib.crc32(chunk, checksum)
    return checksum


def _make_private(folder: Path) -> None:
    """Make `folder` if need be, for this user alone. Raise OSError if it is someone else's."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if hasattr(os, "geteuid"):
        status = folder.lstat()
        if status.st_uid != os.geteuid():
            raise PermissionError(f"{folder} belongs to another user")
        if status.st_mode & 0o077:
            folder.chmod(0o700)
