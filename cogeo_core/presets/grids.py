"""Patterns of walls. Each leaves a connected floor, at any size and under any neighbourhood."""

from __future__ import annotations

import random

import numpy as np

from .. import checks, limits
from ..world import GridWorld, Integers, Mask

MIN_SIDE = 3
PRESETS = {
    "open": "Open room",
    "four_rooms": "Four rooms",
    "corridor": "Corridor",
    "ring": "Ring",
    "pillars": "Pillars",
    "torus": "Torus",
    "maze": "Random maze",
}


def preset(name: str, rows: int, cols: int, seed: int = 0) -> GridWorld:
    """A grid with a ready-made pattern of walls. Its top-left cell is always free.

    Parameters
    ----------
    name : {"open", "four_rooms", "corridor", "ring", "pillars", "torus", "maze"}
    rows, cols : int
        The size, from 3 to 256 each.
    seed : int
        Fixes the maze; the other patterns ignore it.

    Returns
    -------
    GridWorld

    Examples
    --------
    >>> preset("ring", 3, 3).walls
    (4,)
    """
    checks.one_of("preset", name, PRESETS)
    rows = checks.whole_number("rows", rows, MIN_SIDE, limits.MAX_SIDE)
    cols = checks.whole_number("cols", cols, MIN_SIDE, limits.MAX_SIDE)
    seed = checks.whole_number("seed", seed, 0, limits.MAX_SEED)
    if name in ("open", "torus"):
        return GridWorld(rows, cols, wrap=name == "torus")
    draw = {"four_rooms": _four_rooms, "corridor": _corridor, "ring": _ring, "pillars": _pillars}
    walls = _maze(rows, cols, seed) if name == "maze" else draw[name](rows, cols)
    return GridWorld(rows, cols, walls=np.flatnonzero(walls).tolist())


def _depth(length: int) -> Integers:
    """Each cell's distance from the nearer end. Patterns drawn from it are mirror-symmetric."""
    return np.minimum(np.arange(length), np.arange(length)[::-1])


def _four_rooms(rows: int, cols: int) -> Mask:
    """A cross of walls with a door in the middle of each arm."""

    def wall_and_door(length: int) -> tuple[Mask, Mask]:
        room, depth = (length - 1) // 2, _depth(length)
        door = 1 + room // 8
        jamb = (room - door + 1) // 2
        return depth == room, (jamb <= depth) & (depth < jamb + door)

    (across, row_door), (down, col_door) = wall_and_door(rows), wall_and_door(cols)
    return np.outer(across, ~col_door) | np.outer(~row_door, down)


def _corridor(rows: int, cols: int) -> Mask:
    """One passage that winds to and fro along the longer side."""
    if rows > cols:
        return _corridor(cols, rows).T
    lanes = min((rows + 1) // 2, 3 + rows // 24)
    band = _bands(rows, lanes, wall=1)
    door = int(np.count_nonzero(band == 0))
    walls = np.zeros((rows, cols), dtype=bool)
    walls[band % 4 == 1, :-door] = True
    walls[band % 4 == 3, door:] = True
    return walls


def _ring(rows: int, cols: int) -> Mask:
    """A passage of even width round a solid block."""
    width = max(1, (min(rows, cols) + 1) // 4)
    return np.outer(_depth(rows) >= width, _depth(cols) >= width)


def _pillars(rows: int, cols: int) -> Mask:
    """Evenly spaced square blocks, which grow with the room."""
    side = 1 + min(rows, cols) // 20

    def blocks(length: int) -> Mask:
        count = max(1, round((length - 2 * side) / (3 * side)), min(2, (length - 1) // 2))
        if count > 1 and count % 2 and (length - side) % 2:
            count -= 1  # A middle pillar would sit off centre.
        pillars: Mask = _bands(length, count + 1, wall=side)[::-1][_depth(length)] % 2 == 1
        return pillars

    return np.outer(blocks(rows), blocks(cols))


def _maze(rows: int, cols: int, seed: int) -> Mask:
    """A depth-first maze. On an even side, one line of it is drawn twice as wide."""
    height, width = (rows + 1) // 2, (cols + 1) // 2
    # random() is the one generator whose sequence Python promises to keep, and links store seeds.
    chance = random.Random(seed).random
    walls = np.ones((2 * height - 1, 2 * width - 1), dtype=bool)
    walls[0, 0] = False
    trail = [(0, 0)]
    while trail:
        row, col = trail[-1]
        steps = ((row - 2, col), (row, col + 2), (row + 2, col), (row, col - 2))
        unseen = [(r, c) for r, c in steps if 0 <= r < rows and 0 <= c < cols and walls[r, c]]
        if not unseen:
            trail.pop()
            continue
        r, c = unseen[int(chance() * len(unseen))]
        walls[r, c] = walls[(row + r) // 2, (col + c) // 2] = False
        trail.append((r, c))
    return walls[np.ix_(_bands(rows, height, wall=1), _bands(cols, width, wall=1))]


def _bands(length: int, lanes: int, wall: int) -> Integers:
    """Number each cell by its band: even for one of `lanes` near-equal lanes, odd for a wall."""
    edges = np.rint(np.linspace(0, length - wall * (lanes - 1), lanes + 1)).astype(np.intp)
    widths = np.full(2 * lanes - 1, wall)
    widths[::2] = np.diff(edges)
    return np.repeat(np.arange(len(widths)), widths)
