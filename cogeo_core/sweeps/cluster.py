"""Run a sweep's tasks on a Dask cluster."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from .plan import Outcomes, Task, compute

CONNECT_SECONDS = 10
_LEAST_SUBMITTED = 1000  # enough to keep a cluster busy, and to make an adaptive one grow


def on_cluster(tasks: Sequence[Task], address: str) -> Outcomes:
    if not tasks:
        return
    try:
        import distributed
    except ImportError:
        raise ValueError("a scheduler needs Dask: install cogeo with its dask extra") from None
    dask: Any = distributed
    with _client(dask, address) as client:
        waiting, running = iter(tasks), {}
        finished = dask.as_completed(loop=client.loop)

        def start(count: int) -> None:
            for task in islice(waiting, count):
                running[future := client.submit(compute, task, pure=False)] = task
                finished.add(future)

        start(max(_LEAST_SUBMITTED, 2 * sum(client.nthreads().values())))
        for future in finished:
            outcome = future.exception() if future.status == "error" else future.result()
            yield running.pop(future), outcome
            start(1)


@contextmanager
def _client(dask: Any, address: str) -> Iterator[Any]:
    """A connection whose loss raises ConnectionError, whichever call notices it."""
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise ConnectionError(f"no Dask scheduler answers at {address}") from None
    try:
        yield client
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | OSError):
            raise
        raise ConnectionError(f"the Dask scheduler at {address} stopped the work") from None
    finally:
        with suppress(OSError):  # closing a lost connection can time out
            client.close()
