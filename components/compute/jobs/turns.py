"""The order in which a server process answers its requests.

Python runs one thread at a time, so requests that compute together all finish late. Here they take
turns, and urgent ones go first. The others may hold only so many threads, and beyond that are told
to come back after a pause.
"""

import heapq
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

# Together these leave threads for urgent requests, in a server that has 48.
MOST_QUEUED, MOST_WAITING = 20, 20  # for a turn; for a job
TURN_SECONDS = 0.1  # a request that computes for longer no longer holds up the next
PATIENCE_SECONDS = 2.0  # a request that has queued for longer is not passed by urgent ones
# However many are told to come back, about 60 a second do so.
_LEAST_PAUSE, _MOST_PAUSE, _PAUSE_PER_REQUEST = 0.2, 10.0, 0.015


@dataclass(eq=False)
class Turn:
    urgent: bool
    queued_at: float = 0.0
    granted: threading.Event = field(default_factory=threading.Event)


class Turns:
    """One urgent request computes at a time. Any other starts only when nothing is computing."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queues: dict[bool, deque[Turn]] = {True: deque(), False: deque()}  # by urgency
        self._running: dict[Turn, float] = {}  # since when
        self._waiting = threading.Semaphore(MOST_WAITING)
        self._returns: list[float] = []  # a heap of the times at which paused requests are due

    def crowded(self) -> bool:
        """Whether a request that is not urgent should be told to come back."""
        return len(self._queues[False]) >= MOST_QUEUED

    @contextmanager
    def taken(self, turn: Turn) -> Iterator[None]:
        try:
            self._take(turn)
            yield
        finally:
            self._leave(turn)

    def wait(self, turn: Turn, event: threading.Event, seconds: float) -> bool:
        """Let others compute until `event`. Returns False at once if too many are doing so."""
        if not self._waiting.acquire(blocking=False):
            return False
        try:
            self._leave(turn)
            if event.wait(seconds):
                self._take(turn)
        finally:
            self._waiting.release()
        return True

    def pause(self) -> float:
        """The seconds for which a request should stay away. They grow with the number that do."""
        with self._lock:
            now = time.monotonic()
            while self._returns and self._returns[0] < now:
                heapq.heappop(self._returns)
            seconds = min(_LEAST_PAUSE + _PAUSE_PER_REQUEST * len(self._returns), _MOST_PAUSE)
            heapq.heappush(self._returns, now + seconds)
        return round(seconds, 3)

    def _take(self, turn: Turn) -> None:
        turn.granted.clear()
        turn.queued_at = time.monotonic()
        self._queues[turn.urgent].append(turn)
        self._grant()
        while not turn.granted.wait(TURN_SECONDS):
            self._grant()

    def _leave(self, turn: Turn) -> None:
        with self._lock:
            self._running.pop(turn, None)
        self._grant()

    def _grant(self) -> None:
        with self._lock:
            now, urgent, others = time.monotonic(), self._queues[True], self._queues[False]
            overdue = others and now - others[0].queued_at > PATIENCE_SECONDS
            queue = others if overdue or not urgent else urgent
            recent = [turn for turn, since in self._running.items() if now - since < TURN_SECONDS]
            if queue and not any(turn.urgent >= queue[0].urgent for turn in recent):
                turn = queue.popleft()
                self._running[turn] = now
                turn.granted.set()
