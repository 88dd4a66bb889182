"""Encoded replies, kept in memory for whoever next asks a panel about the same view.

A reply is filed under the keys that its panel read, so two links that differ only in other keys
share it. It takes its room from the results in memory.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping

from ..compute.jobs import memory

_MOST_LISTS = 32  # of keys, for one panel; which keys it reads can depend on their values
_read: dict[str, list[tuple[str, ...]]] = {}  # by panel, the latest first


def find(panel: str, query: Mapping[str, str]) -> bytes | None:
    for keys in _read.get(panel, ()):
        if reply := memory().get(_key(panel, keys, query)):
            return reply
    return None


def keep(panel: str, query: Mapping[str, str], read: Iterable[str], reply: bytes) -> None:
    keys, known = tuple(read), _read.get(panel, [])
    if keys not in known:
        _read[panel] = [keys, *known][:_MOST_LISTS]
    memory().set(_key(panel, keys, query), reply)


def _key(panel: str, keys: tuple[str, ...], query: Mapping[str, str]) -> str:
    text = json.dumps([panel, keys, [query.get(key) for key in keys]])
    return f"reply/{hashlib.sha256(text.encode()).hexdigest()}"
