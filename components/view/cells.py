"""A grid's walls, terrain and barriers as a link writes them.

The browser reads and writes the same forms (assets/editor/drawing.js).
"""

from __future__ import annotations

import base64
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, product

import numpy as np

from cogeo_core import limits
from cogeo_core.world import COMPASS, GridWorld

from .settings import as_text

_STEPS = tuple(COMPASS.values())


def to_base64(data: bytes) -> str:
    """URL-safe, without padding."""
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_base64(text: str) -> bytes:
    return base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)


def encode(numbers: Collection[int]) -> str:
    """A set of numbers as one bit each, high bit first, less any trailing zero bytes."""
    bits = np.zeros(max(numbers, default=-1) + 1, dtype=bool)
    bits[list(numbers)] = True
    return to_base64(np.packbits(bits).tobytes())


def decode(text: str) -> tuple[int, ...]:
    return tuple(np.flatnonzero(np.unpackbits(np.frombuffer(from_base64(text), np.uint8))).tolist())


def encode_terrain(costs: Iterable[float]) -> str:
    """Runs of equal costs in state order, such as `12x1,3x2.5`, less a last run of ones."""
    runs = [(len(list(run)), cost) for cost, run in groupby(costs)]
    runs = runs[:-1] if runs and runs[-1][1] == 1 else runs
    return ",".join(f"{count}x{as_text(cost)}" for count, cost in runs)


def decode_terrain(text: str) -> tuple[float, ...]:
    costs: list[float] = []
    for run in filter(None, text.split(",")):
        count, cost = run.split("x")
        if not 0 < int(count) <= limits.MAX_STATES - len(costs):
            raise ValueError
        costs += [float(cost)] * int(count)
    return tuple(costs)


def encode_barriers(world: GridWorld) -> str:
    """A bit for each barred way out: 8 × state + direction, counted clockwise from north."""
    barred = set(world.barriers)
    ways = product({start for start, _ in barred}, range(8))
    sides = _sides(world, (8 * state + direction for state, direction in ways))
    return encode([bit for bit, pair in sides if pair in barred])


def barrier_pairs(world: GridWorld, bits: Collection[int]) -> list[tuple[int, int]]:
    """The barriers that these bits give. One at a side that this grid lacks has no effect."""
    if max(bits, default=0) >= 8 * world.size:
        raise ValueError(f"there is no cell {max(bits) // 8}")
    return [pair for _, pair in _sides(world, bits)]


def _sides(world: GridWorld, bits: Iterable[int]) -> Iterator[tuple[int, tuple[int, int]]]:
    """Each bit that names a side between two cells, with those cells."""
    for bit in bits:
        (row, col), (down, right) = divmod(bit // 8, world.cols), _STEPS[bit % 8]
        # A hexagon also shares a side with two diagonal cells, those that its row leans towards.
        if down and right and (world.neighbourhood != "hex" or (right > 0) != (row % 2 == 1)):
            continue
        row, col = row + down, col + right
        if world.wrap or (0 <= row < world.rows and 0 <= col < world.cols):
            yield bit, (bit // 8, row % world.rows * world.cols + col % world.cols)
