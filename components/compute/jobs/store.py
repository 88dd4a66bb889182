"""A diskcache folder of checksummed bytes, shared by threads and processes.

No fault of the disk reaches the caller. A read misses, a write is dropped, and a folder that has
been deleted or damaged is made anew.
"""

import gc
import io
import logging
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import diskcache

from ...config import MEGABYTE
from .codec import Blob, Mapped

R = TypeVar("R")

MAPPED_BYTES = 16 * MEGABYTE  # an entry this large is mapped into memory, not read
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
}


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Refuses the rows that diskcache would unpickle."""

    def get(self, key: Any, raw: bool) -> Any:
        if not raw:
            raise ValueError("a key is not text")
        return key

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> Any:
        if mode != diskcache.core.MODE_BINARY:
            raise ValueError("an entry is not a file of bytes")
        return super().fetch(mode, filename, value, read)


class Store:
    """The oldest entries go when the folder outgrows `size_limit` bytes."""

    def __init__(self, folder: Path, size_limit: int) -> None:
        self._folder, self._size_limit = folder, size_limit
        self._disk: diskcache.Cache | None = None
        self._complaint = ""

    def get(self, key: str) -> Blob | None:
        return self.use(lambda disk: _read(disk, key), None)

    def set(self, key: str, blob: Blob, expire: float | None = None) -> bool:
        fits = len(blob) < self._size_limit
        return fits and self.use(lambda disk: _write(disk, key, blob, expire), False)

    def use(self, operation: Callable[[diskcache.Cache], R], otherwise: R) -> R:
        """Apply `operation` to the database, or return `otherwise` if the disk is at fault."""
        try:
            if (disk := self._disk) is None or not (self._folder / diskcache.core.DBNAME).exists():
                make_private(self._folder)
                disk = self._disk = diskcache.Cache(
                    self._folder, disk=_BytesOnly, size_limit=self._size_limit, **_SETTINGS
                )
            # No connection stays open, so any process may replace the database, even on Windows.
            with closing(disk):
                return operation(disk)
        except Exception as error:  # a damaged database can make diskcache raise anything
            code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            sound = isinstance(error, OSError | diskcache.Timeout) or code.startswith(_NOT_DAMAGE)
            if repr(error) != self._complaint:
                self._complaint = repr(error)
                message = "Carrying on without the cache in %s: %s"
                logging.getLogger("cogeo").warning(message, self._folder, self._complaint)
        if not sound:
            gc.collect()  # closes a connection that failed while it was being opened
            shutil.rmtree(self._folder, ignore_errors=True)
        return otherwise


open_store = lru_cache(maxsize=2)(Store)


def _read(disk: diskcache.Cache, key: str) -> Blob | None:
    file, checksum = disk.get(key, read=True, tag=True)
    if file is None:
        return None
    with file:
        status = os.fstat(file.fileno())
        if checksum != _checksum(key, file.name, status.st_mtime_ns, status.st_size):
            return None
        # Mapped anew for each caller, so a file that was damaged since is noticed.
        return Mapped.of(file, file.name) if status.st_size >= MAPPED_BYTES else file.read()


def _write(disk: diskcache.Cache, key: str, blob: Blob, expire: float | None) -> bool:
    source = blob if isinstance(blob, Mapped) else io.BytesIO(blob)
    disk.set(key, source, expire, read=True, tag=zlib.crc32(blob, zlib.crc32(key.encode())))
    # diskcache evicts one entry for each write, and a large entry needs the room of several.
    for _ in range(len(disk)):
        if disk.volume() < disk.size_limit:
            break
        disk.set("evict", b"")
    return True


@lru_cache(maxsize=256)
def _checksum(key: str, path: str, *version: int) -> int:
    checksum = zlib.crc32(key.encode())
    with open(path, "rb") as file:
        while chunk := file.read(MEGABYTE):
            checksum = zlib.crc32(chunk, checksum)
    return checksum


def make_private(folder: Path) -> None:
    """Make `folder` if need be, for this user alone. Raise OSError if it is someone else's."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if hasattr(os, "geteuid"):
        status = folder.lstat()
        if status.st_uid != os.geteuid():
            raise PermissionError(f"{folder} belongs to another user")
        if status.st_mode & 0o077:
            folder.chmod(0o700)
