"""What processes that share a cache folder tell each other. Without one, each works alone."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from ...config import MEGABYTE, config
from .signals import listener, report
from .store import Store, open_store

# How long a request waits for another process, which may have a low priority, to do its work.
_COURTESY_SECONDS = 2.0
_LOCK_SECONDS, _NOTICE_SECONDS = 3600.0, 2.0

# For each job's key: whether one of the server's own requests wants it, and its progress.
Notice = dict[str, tuple[bool, float]]


@contextmanager
def locked(key: str) -> Iterator[None]:
    """Wait while another process computes `key`.

    Like `diskcache.Lock`, this rests on the atomic `add`. Unlike it, the wait can be cancelled,
    and the lock of a process that has died is free at once.
    """
    store, name, me = _store(), f"lock/{key}", _identity(os.getpid())
    give_up = time.monotonic() + _COURTESY_SECONDS

    def release(holder: bytes) -> None:
        store.use(lambda disk: disk.get(name) == holder and disk.delete(name), False)

    while not store.use(lambda disk: disk.add(name, me, _LOCK_SECONDS), True):
        holder = store.use(lambda disk: disk.get(name, me), me)
        if holder != _identity(int.from_bytes(holder[:4])):
            release(holder)
        if not listener.get() and time.monotonic() > give_up:
            break
        report()
        time.sleep(0.02)
    try:
        yield
    finally:
        release(me)


def exchange(ours: Notice) -> list[Notice]:
    """Publish this server's jobs for a moment, and return what the others have published."""
    store, me = _store(), f"server/{os.getpid()}"
    store.set(me, json.dumps(ours).encode(), _NOTICE_SECONDS)
    names: list[str] = store.use(list, [])
    others = [name for name in names if name.startswith("server/") and name != me]
    return [json.loads(blob[:]) for name in others if (blob := store.get(name))]


def _store() -> Store:
    return open_store(config().cache_dir / "cogeo-jobs", 16 * MEGABYTE)


def _identity(pid: int) -> bytes:
    """Names a live process, even after its number has been reused. Empty if there is none."""
    with suppress(psutil.Error, OverflowError):
        if (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
            return pid.to_bytes(4) + b"%f" % process.create_time()
    return b""
