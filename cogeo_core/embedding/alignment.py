"""Alignment of the successive frames of a sweep, and arrangement of the components of a world."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .. import checks
from ..world import Floats, Integers, World
from .layout import standardised


def align_frames(frames: Sequence[Floats] | Floats) -> Floats:
    """Centre, scale and rotate successive shapes, so that they can be interpolated.

    Each gets a root-mean-square radius of 1, and is rotated (never reflected) to lie as close as it
    can to the one before.

    Parameters
    ----------
    frames : sequence of arrays, each of shape (state, dimension)
        The `points` of shapes of one world.

    Returns
    -------
    array, shape (frame, state, dimension)

    Raises
    ------
    ValueError
        If the frames differ in size, or in their walls.

    Examples
    --------
    >>> across, up = np.array([[0.0, 0.0], [4.0, 0.0]]), np.array([[0.0, 0.0], [0.0, 2.0]])
    >>> first, second = align_frames([across, up])
    >>> np.allclose(first, [[-1, 0], [1, 0]]), np.allclose(second, first)
    (True, True)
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


def side_by_side(world: World, components: list[Integers], shapes: list[Floats]) -> list[Floats]:
    """Move the components' shapes apart, into rows ordered as on the map, or else by number."""
    if len(components) == 1:
        return shapes
    extents = np.array([np.ptp(shape[:, :2], axis=0) for shape in shapes])
    gap = extents.max() / 5 or 1.0
    places = np.zeros((world.size, 2)) if world.positions is None else world.positions
    x, y = np.array([places[states].mean(axis=0) for states in components]).T
    moved, top = list(shapes), 0.0
    for row in np.array_split(np.argsort(-y, kind="stable"), int(np.sqrt(len(components)))):
        height, left = extents[row, 1].max(), -(extents[row, 0] + gap).sum() / 2
        for each in row[np.argsort(x[row], kind="stable")]:
            corner = left, top - (height - extents[each, 1]) / 2 - extents[each, 1]
            moved[each] = shapes[each].copy()
            moved[each][:, :2] += corner - shapes[each][:, :2].min(axis=0)
            left += extents[each, 0] + gap
        top -= height + gap
    centre = np.concatenate(moved).mean(axis=0)
    return [shape - centre for shape in moved]
