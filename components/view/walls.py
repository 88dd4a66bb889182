"""Walls in a link: one bit a cell in state order, high bit first, as unpadded URL-safe base64.

Trailing zero bytes are left out. The browser writes the same form (assets/editor/grid.js).
"""

from __future__ import annotations

import base64
from collections.abc import Collection

import numpy as np


def encode(walls: Collection[int]) -> str:
    bits = np.zeros(max(walls, default=-1) + 1, dtype=bool)
    bits[list(walls)] = True
    return base64.urlsafe_b64encode(np.packbits(bits).tobytes()).decode().rstrip("=")


def decode(text: str) -> tuple[int, ...]:
    packed = base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
    return tuple(np.flatnonzero(np.unpackbits(np.frombuffer(packed, np.uint8))).tolist())
