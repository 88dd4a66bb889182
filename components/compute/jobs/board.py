"""The noticeboard on which server processes say which jobs they hold and who is watching what.

Each process keeps a whole copy and merges it with the one in the cache folder, the newer entry
winning. So a board that is lost is written again, and without a folder a process works alone.
Entries lapse unless they are renewed, which clears up after closed tabs and dead servers.
"""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from ...config import MEGABYTE
from .store import open_store

LAPSE_SECONDS = 4.0


class Watch(NamedTuple):
    """The jobs that one panel of one tab wants. `time` is when its latest request began."""

    time: float
    renewed: float
    keys: Sequence[str]


class Claim(NamedTuple):
    """A job, as the process that holds it last described it."""

    renewed: float
    created: float
    heavy: bool
    state: str  # queued, running or ended
    fraction: float
    failure: Sequence[str]  # the error's module, class and message, if there was one


Entry = TypeVar("Entry", Watch, Claim)


class Board:
    """Not thread-safe: the queue's lock guards it."""

    def __init__(self, cache_dir: Path) -> None:
        self._store = open_store(cache_dir / "cogeo-jobs", 16 * MEGABYTE)
        self.watches: dict[str, Watch] = {}
        self.claims: dict[str, Claim] = {}

    @contextmanager
    def shared(self) -> Iterator[None]:
        """Take in the other processes' entries, and publish what the block changes."""
        with self._store.transaction():
            watches, claims = json.loads(self._store.get("board-1") or b"[{}, {}]")
            self.watches = _merge(self.watches, {k: Watch(*v) for k, v in watches.items()})
            self.claims = _merge(self.claims, {k: Claim(*v) for k, v in claims.items()})
            yield
            self._store.set("board-1", json.dumps([self.watches, self.claims]).encode())

    def watch(self, token: str, began: float, keys: Sequence[str], *, finished: bool) -> None:
        """Note that a request wants `keys`, unless a later one has superseded it."""
        before = self.watches.get(token, Watch(0.0, 0.0, ()))
        if began >= before.time:
            # A request that repeats the last one so far may go on to ask for the rest of its jobs.
            repeating = not finished and set(keys) <= set(before.keys)
            self.watches[token] = Watch(began, time.time(), before.keys if repeating else keys)

    def watched(self) -> set[str]:
        return {key for watch in self.watches.values() for key in watch.keys}

    def lane(self, heavy: bool) -> list[str]:
        """The keys of a lane's unfinished jobs, the running ones first and then the oldest."""
        jobs = [
            (claim.state == "queued", claim.created, key)
            for key, claim in self.claims.items()
            if claim.heavy == heavy and claim.state != "ended"
        ]
        return [key for *_, key in sorted(jobs)]


def _merge(ours: dict[str, Entry], theirs: dict[str, Entry]) -> dict[str, Entry]:
    """Both kinds of entry start with two times, which say which is the newer."""
    now = time.time()
    merged: dict[str, Entry] = {}
    for name, entry in chain(theirs.items(), ours.items()):
        # An entry from the future means that the clock was put back.
        fresh = abs(now - entry.renewed) < LAPSE_SECONDS
        if fresh and (name not in merged or entry[:2] >= merged[name][:2]):
            merged[name] = entry
    return merged
