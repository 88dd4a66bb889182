"""Which way up a shape goes. Stress is blind to rotation and mirroring, so these are chosen."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .. import checks
from ..world import Floats, GridWorld, Integers


def grid_axes(world: GridWorld, states: Integers) -> Floats:
    """[state, 2]: x along the columns and y up the rows, centred, with a mean square of 1."""
    row, col = np.divmod(states, world.cols)
    return _standardised(np.column_stack([col, -row]).astype(float))


def align_to_grid(world: GridWorld, states: Integers, points: Floats) -> Floats:
    """Centre, turn and mirror one piece so that it lies as the map does, with its rim high."""
    x, y = grid_axes(world, states).T
    height = x * x + y * y + 0.3 * x * y + 0.2 * (x * x - y * y)
    template = np.column_stack([x, y, 1e-3 * height])[:, : points.shape[1]]
    points = points - points.mean(axis=0)
    left, _, right = np.linalg.svd(points.T @ template)
    return np.asarray(points @ left @ right)


def align_frames(frames: Sequence[Floats] | Floats) -> Floats:
    """[frame, state, dimension]: the `points` of successive shapes, ready to be interpolated.

    Each is centred, scaled to a root-mean-square radius of 1, and turned (never mirrored) to lie
    as close as it can to the one before.
    """
    sizes = [np.shape(frame) for frame in frames]
    if len(set(sizes)) != 1 or len(sizes[0]) != 2:
        raise checks.refuse("frames", sizes, "one or more [state, dimension] arrays of one size")
    aligned = np.array(frames, dtype=float)
    free = np.isfinite(aligned).all(axis=(0, 2))
    if (np.isfinite(aligned).all(axis=2) != free).any() or not free.any():
        raise ValueError("frames must be shapes of one world, with NaN at the same walls")
    before = None
    for frame in aligned:
        points = _standardised(frame[free])
        if before is not None:
            # The small identity leaves a flat or collapsed shape as it lies.
            left, _, right = np.linalg.svd(points.T @ before + 1e-9 * np.eye(points.shape[1]))
            left[:, -1] *= np.sign(np.linalg.det(left @ right))
            points = points @ left @ right
        frame[free] = before = points
    return aligned


def side_by_side(world: GridWorld, pieces: list[Integers], shapes: list[Floats]) -> list[Floats]:
    """Move the pieces' shapes apart, into rows that read like the map."""
    if len(pieces) == 1:
        return shapes
    extents = np.array([np.ptp(shape[:, :2], axis=0) for shape in shapes])
    gap = extents.max() / 5 or 1.0
    rows, cols = np.array([np.mean(np.divmod(states, world.cols), axis=1) for states in pieces]).T
    moved, top = list(shapes), 0.0
    for shelf in np.array_split(np.argsort(rows, kind="stable"), int(np.sqrt(len(pieces)))):
        height, left = extents[shelf, 1].max(), -(extents[shelf, 0] + gap).sum() / 2
        for piece in shelf[np.argsort(cols[shelf], kind="stable")]:
            corner = left, top - (height - extents[piece, 1]) / 2 - extents[piece, 1]
            moved[piece] = shapes[piece].copy()
            moved[piece][:, :2] += corner - shapes[piece][:, :2].min(axis=0)
            left += extents[piece, 0] + gap
        top -= height + gap
    centre = np.concatenate(moved).mean(axis=0)
    return [shape - centre for shape in moved]


def _standardised(points: Floats) -> Floats:
    centred = points - points.mean(axis=0)
    return np.asarray(centred / (np.sqrt(np.square(centred).sum(axis=1).mean()) or 1))
