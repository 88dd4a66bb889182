"""What processes that share a cache folder tell each other. Without one, each works alone."""

import json
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ...config import MEGABYTE, config
from .signals import listener, report
from .store import Store, open_store

# How long a request waits for another process, which may have a low priority, to do its work.
_COURTESY_SECONDS = 2.0
LOCK_SECONDS, _NOTICE_SECONDS = 3.0, 2.0

# For each job's key: whether one of the server's own requests wants it, and its progress.
Notice = dict[str, tuple[bool, float]]


@contextmanager
def locked(key: str) -> Iterator[None]:
    """Wait while another process computes `key`.

    Like `diskcache.Lock`, this rests on the atomic `add`, but the wait can be cancelled. The lock
    expires unless a job renews it, so neither a dead process nor a failed release leaves it held.
    """
    store, name, in_job = _store(), f"lock/{key}", listener.get()
    give_up, done = time.monotonic() + _COURTESY_SECONDS, threading.Event()

    def renew() -> None:
        while not done.wait(LOCK_SECONDS / 4):
            store.use(lambda disk: disk.touch(name, LOCK_SECONDS), False)

    while not (held := store.use(lambda disk: disk.add(name, b"", LOCK_SECONDS), True)):
        if not in_job and time.monotonic() > give_up:
            break
        report()
        time.sleep(0.02)
    if in_job:
        threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        done.set()
        if held:
            store.use(lambda disk: disk.delete(name), False)


def exchange(ours: Notice) -> list[Notice]:
    """Publish this server's jobs for a moment, and return what the others have published."""
    store, me = _store(), f"server/{os.getpid()}"
    store.set(me, json.dumps(ours).encode(), _NOTICE_SECONDS)
    names: list[str] = store.use(list, [])
    others = [name for name in names if name.startswith("server/") and name != me]
    return [json.loads(blob[:]) for name in others if (blob := store.get(name))]


def _store() -> Store:
    return open_store(config().cache_dir / "cogeo-jobs", 16 * MEGABYTE)
