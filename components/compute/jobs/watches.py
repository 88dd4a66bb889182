"""Which jobs each panel of each tab is waiting for."""

import time
from collections.abc import Collection

LAPSE_SECONDS = 4.0


class Watches:
    """A watch lapses unless it is renewed, which clears up after closed tabs. Not thread-safe."""

    def __init__(self) -> None:
        # By token: when its latest request began, when that was last heard of, and its jobs.
        self._latest: dict[str, tuple[float, float, frozenset[str]]] = {}

    def note(self, token: str, began: float, keys: Collection[str], *, finished: bool) -> None:
        """Note that a request wants `keys`, unless a later one has superseded it."""
        earlier, _, before = self._latest.get(token, (began, 0.0, frozenset()))
        if began >= earlier:
            # A request that repeats the last one so far may go on to ask for the rest of its jobs.
            repeating = not finished and before.issuperset(keys)
            self._latest[token] = began, time.monotonic(), before if repeating else frozenset(keys)

    def renew(self, token: str, pause: float) -> None:
        """Keep a watch for `pause` seconds longer than usual."""
        if token in self._latest:
            began, _, keys = self._latest[token]
            self._latest[token] = began, time.monotonic() + pause, keys

    def wanted(self) -> set[str]:
        since = time.monotonic() - LAPSE_SECONDS
        self._latest = {token: watch for token, watch in self._latest.items() if watch[1] > since}
        return {key for *_, keys in self._latest.values() for key in keys}
