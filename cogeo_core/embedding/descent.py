"""SMACOF with momentum, for many starts at once.

The Guttman transform `x_i ← mean_j (δ_ij / d_ij)(x_i − x_j)` is a gradient step on the stress
`Σ (d_ij − δ_ij)²` that never raises it. Nesterov's momentum, restarted whenever it points uphill,
cuts the steps needed about tenfold. Single precision is ample for finding the right minimum.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress

Singles = NDArray[np.float32]

_BLOCK = 2**17  # pairs at once, so that they stay in the processor's cache
_MOST_ROWS = 128
_CLOSEST = np.float32(1e-6)  # a squared distance below this is lost in round-off


def descend(
    targets: Singles, points: Singles, steps: int, tolerance: float, progress: Progress
) -> Singles:
    """Improve `points` [start, state, dimension] until a step moves them less than `tolerance`.

    `targets` [state, state] are the wanted distances, scaled to be about 1.
    """
    ahead, run = points, np.zeros((len(points), 1, 1), np.float32)
    for step in range(steps):
        progress(step / steps)
        moved = _guttman(targets, ahead)
        correction, velocity = moved - ahead, moved - points
        points = moved
        if np.square(correction).mean(axis=(1, 2)).max() < tolerance**2:
            break
        run = (run + 1) * ((correction * velocity).sum(axis=(1, 2), keepdims=True) > 0)
        ahead = points + run / (run + 3) * velocity
    return points


def stresses(targets: Singles, points: Singles) -> NDArray[np.float64]:
    """[start]: stress-1, near enough to rank the starts."""
    error, spread = np.zeros((2, len(points)))
    for starts, rows, fitted in _distance_blocks(points):
        # A pair beyond the block's own rows stands for its mirror image too.
        times = np.where(np.arange(rows.start, len(targets)) < rows.stop, 1, 2)
        spread[starts] += np.square(fitted).sum(axis=1) @ times
        fitted -= targets[rows, rows.start :]
        error[starts] += np.square(fitted).sum(axis=1) @ times
    return np.sqrt(error / spread)


def _guttman(targets: Singles, points: Singles) -> Singles:
    padded = np.concatenate([points, np.ones_like(points[..., :1])], axis=2)
    sums = np.zeros_like(padded)
    for starts, rows, fitted in _distance_blocks(points):
        ratios = np.divide(targets[rows, rows.start :], fitted, out=fitted)
        sums[starts, rows] += ratios @ padded[starts, rows.start :]
        if rows.stop < len(targets):
            sums[starts, rows.stop :] += ratios[..., ratios.shape[1] :].mT @ padded[starts, rows]
    return (sums[..., -1:] * points - sums[..., :-1]) / np.float32(len(targets))


def _distance_blocks(points: Singles) -> Iterator[tuple[slice, slice, Singles]]:
    """The distances between points, as [some starts, some states, state] in a reused buffer.

    They are symmetric, so a block leaves out the states before its first row.
    """
    count, size, _ = points.shape
    squares = np.einsum("ksd,ksd->ks", points, points)[..., None]
    ones = np.ones_like(squares)
    left = np.concatenate([-2 * points, squares, ones], axis=2)
    right = np.concatenate([points, ones, squares], axis=2).transpose(0, 2, 1).copy()
    height = math.ceil(size / math.ceil(size / _MOST_ROWS))
    depth = max(1, min(count, _BLOCK // (size * height)))
    buffer = np.empty(depth * height * size, np.float32)
    for first in range(0, count, depth):
        for top in range(0, size, height):
            starts, rows = slice(first, first + depth), slice(top, top + height)
            factors = left[starts, rows], right[starts, :, top:]
            shape = *factors[0].shape[:2], size - top
            block = np.matmul(*factors, out=buffer[: math.prod(shape)].reshape(shape))
            yield starts, rows, np.sqrt(block.clip(_CLOSEST, np.inf, out=block), out=block)
