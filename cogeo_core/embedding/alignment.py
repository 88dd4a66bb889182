"""How shapes lie relative to each other: frame after frame, and piece beside piece."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .. import checks
from ..world import Floats, GridWorld, Integers
from .orientation import standardised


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
        points = standardised(frame[free])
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
