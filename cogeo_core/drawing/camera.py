"""The perspective of a Plotly scene, so that a printed shape is the one on screen."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from .. import checks
from ..world import Floats
from .mesh import unit_points

# From this far away, the unit ball fits any picture that is at least 0.9 times as wide as high.
CAMERA = {"eye": (0.26, -0.76, 1.12), "center": (0, 0, 0), "up": (0, 0, 1)}
AXIS_END = 1.08  # each axis runs this far both ways, and is then scaled to a length of 1
HALF_VIEW = np.tan(np.pi / 8)  # a scene is 45° high
_NEAREST = 0.01


def project(points: Floats, camera: Mapping[str, Any] | None = None) -> tuple[Floats, Floats]:
    """Each point's place [state, 2] in the picture and its depth; NaN behind the camera."""
    given = {**CAMERA, **(camera or {})}
    eye, centre, up = (_vector(key, given[key]) for key in CAMERA)
    ahead = centre - eye
    right = np.cross(ahead, up)
    if not np.linalg.norm(right) > 1e-9:
        raise ValueError("the camera's eye must differ from its center, and not lie along its up")
    frame = np.array([right, np.cross(right, ahead), ahead])
    seen = (unit_points(points) / (2 * AXIS_END) - eye) @ frame.T / np.linalg.norm(frame, axis=1)
    depths = np.where(seen[:, 2] > _NEAREST, seen[:, 2], np.nan)
    return seen[:, :2] / depths[:, None], depths


def _vector(key: str, given: Any) -> Floats:
    parts: Any = [given.get(axis) for axis in "xyz"] if isinstance(given, Mapping) else given
    if np.shape(parts) != (3,):
        raise checks.refuse(f"the camera's {key}", given, "three numbers, (x, y, z)")
    return np.array([checks.number(f"the camera's {key}", part, -1e6, 1e6) for part in parts])
