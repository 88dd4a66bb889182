"""What processes that share a cache folder tell each other. Without one, each works alone."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from filelock import FileLock

from ...config import MEGABYTE, config
from .job import Job
from .signals import listener, report
from .store import make_private, open_store

_COURTESY_SECONDS = 2.0  # how long a request waits for a process that may have a low priority
_NOTICE_SECONDS = 2.0


@contextmanager
def locked(key: str) -> Iterator[None]:
    """Wait while another process computes `key`. The system frees a dead process's lock."""
    path = config().cache_dir / "cogeo-locks" / key
    lock = FileLock(path, timeout=-1 if listener.get() else _COURTESY_SECONDS)
    with suppress(OSError):  # which includes the timeout
        make_private(path.parent)
        lock.acquire(poll_interval=0.02, cancel_check=report)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if lock.is_locked:
            with suppress(OSError):
                path.unlink()
            lock.release()


def exchange(jobs: Mapping[str, Job]) -> None:
    """Publish this server's jobs, and learn of their progress and watchers in the others.

    A tab's requests may move to another server, whose worker then waits for the job here.
    """
    store, me = open_store(config().cache_dir / "cogeo-jobs", 16 * MEGABYTE), str(os.getpid())
    ours = {key: (job.watched, job.fraction) for key, job in jobs.items()}
    store.set(me, json.dumps(ours).encode(), _NOTICE_SECONDS)
    servers: list[str] = store.use(list, [])
    notices = [json.loads(blob[:]) for name in servers if name != me and (blob := store.get(name))]
    for key, job in jobs.items():
        others = [notice[key] for notice in notices if key in notice]
        job.elsewhere = any(watched for watched, _ in others)
        job.fraction = max([job.fraction, *(fraction for _, fraction in others)])
