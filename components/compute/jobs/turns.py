"""The order in which a server process answers its requests.

Python runs one thread at a time, so requests that compute together all finish late. Here they take
turns, and urgent ones go first. The others may hold only so many threads, and beyond that are told
to come back after a pause.
"""

import threading
import time
from dataclasses import dataclass, field

# A lone user's panels fit in the queue, and a crowd's leave threads for urgent requests.
MOST_QUEUED, MOST_WAITING = 8, 20  # for a turn; for a job
TURN_SECONDS = 0.1  # a request that computes for longer no longer holds up the next
PATIENCE_SECONDS = 2.0  # an urgent request passes the others that came within this time
# However many are told to come back, about 25 a second do so.
_LEAST_PAUSE, _MOST_PAUSE, _PAUSE_PER_REQUEST = 0.2, 10.0, 0.04


@dataclass(eq=False)
class Turn:
    urgent: bool
    granted: threading.Event = field(default_factory=threading.Event)


class Turns:
    """One urgent request computes at a time. Any other starts only when nothing is computing."""

    def __init__(self) -> None:
        self.waiting = threading.Semaphore(MOST_WAITING)
        self._lock = threading.Lock()
        self._queue: dict[Turn, float] = {}  # the lowest goes first
        self._running: dict[Turn, float] = {}  # until when it holds up the next
        self._last_return = 0.0

    def crowded(self) -> bool:
        return len(self._queue) >= MOST_QUEUED

    def pause(self) -> float:
        """The seconds for which a request should stay away: until after the last that was told."""
        now = time.monotonic()
        seconds = min(max(self._last_return + _PAUSE_PER_REQUEST - now, _LEAST_PAUSE), _MOST_PAUSE)
        self._last_return = now + seconds
        return round(seconds, 3)

    def take(self, turn: Turn) -> None:
        with self._lock:
            turn.granted.clear()
            self._queue[turn] = time.monotonic() + (0 if turn.urgent else PATIENCE_SECONDS)
            self._grant()
        while not turn.granted.wait(TURN_SECONDS):
            with self._lock:
                self._grant()

    def leave(self, turn: Turn) -> None:
        with self._lock:
            self._running.pop(turn, None)
            self._grant()

    def _grant(self) -> None:
        now, first = time.monotonic(), min(self._queue, key=self._queue.__getitem__, default=None)
        recent = [turn for turn, until in self._running.items() if now < until]
        if first and not any(turn.urgent >= first.urgent for turn in recent):
            del self._queue[first]
            self._running[first] = now + TURN_SECONDS
            first.granted.set()
