"""Progress reports. A callback gets the fraction done; an exception from it cancels the work."""

from collections.abc import Callable

Progress = Callable[[float], None]


def part(progress: Progress | None, before: float = 0, size: float = 1, of: float = 1) -> Progress:
    """The callback for `size` units of a job `of` so many, when `before` are already done."""
    if progress is None:
        return lambda _: None
    return lambda done: progress((before + size * done) / of)
