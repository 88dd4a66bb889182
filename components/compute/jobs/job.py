"""A call that is to run in a worker process, and who is waiting for it."""

import threading
import time
from dataclasses import dataclass, field

from .codec import Blob

LAPSE_SECONDS = 4.0  # a job that is not asked for stops, which clears up after closed tabs

Failure = tuple[type[Exception], str]


@dataclass(eq=False)
class Job:
    key: str
    call: Blob  # the function's module and name, and its arguments
    heavy: bool  # expected to be long
    private: bool
    long: bool = False  # known to be long
    running: bool = False
    spent: float = 0.0  # seconds, in the runs before this one
    crashes: int = 0
    fraction: float = 0.0
    outcome: Blob | Failure | None = None
    ended: threading.Event = field(default_factory=threading.Event)
    watchers: dict[str, int] = field(default_factory=dict)  # each token's latest request
    expected: float = 0.0  # when the last of them is due to ask again
    elsewhere: bool = False  # whether it is watched through another server process

    def watch(self, token: str, request: int) -> None:
        self.watchers[token] = max(request, self.watchers.get(token, request))
        self.renew()

    def renew(self, pause: float = 0.0) -> None:
        self.expected = max(self.expected, time.monotonic() + pause)

    @property
    def watched(self) -> bool:
        return bool(self.watchers) and time.monotonic() < self.expected + LAPSE_SECONDS

    def end(self, outcome: Blob | Failure) -> None:
        self.outcome = outcome
        self.ended.set()
