"""What a job tells its caller: how far it has got, or why there is no result yet."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# Set in a worker process while it runs a job.
listener: ContextVar[Callable[[float | None], None] | None] = ContextVar("listener", default=None)


class Pending(Exception):
    """The job has not finished. Ask again after `pause` seconds; soon after that, it stops."""

    def __init__(
        self, label: str, fraction: float = 0.0, queued: bool = False, pause: float = 0.0
    ) -> None:
        super().__init__(label)
        self.label, self.fraction, self.queued, self.pause = label, fraction, queued, pause


class Busy(Exception):
    """The server cannot do the job now. The message is for the user."""


def report(fraction: float | None = None) -> None:
    """In a job, publish its progress (0 to 1) and stop it if cancelled. Elsewhere, do nothing."""
    if listen := listener.get():
        listen(fraction)


def reporting_to(progress: Callable[[float], None]) -> AbstractContextManager[None]:
    """Send the reports made inside to `progress`, as a fraction that never goes back."""
    furthest = 0.0

    def listen(fraction: float | None) -> None:
        nonlocal furthest
        furthest = max(furthest, fraction or 0)
        progress(furthest)

    return setting(listener, listen)


@contextmanager
def setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    before = variable.set(value)
    try:
        yield
    finally:
        variable.reset(before)
