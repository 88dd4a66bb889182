"""The colours of every figure.

Scales are cmocean's (Thyng et al. 2016), which are perceptually uniform, and none ends in the
goal's yellow. Categories are from Okabe and Ito's set for colour-blind readers.
"""

from __future__ import annotations

import numpy as np
from plotly.colors import cmocean, unlabel_rgb

from cogeo_core.world import STATE_CLASSES, Floats, GridWorld, Mask

INK = "#1c2130"
GRID = "rgba(128,136,156,0.25)"
EMPTY = "rgba(128,136,156,0.1)"
MUTED = "#8b93a7"
ACCENT = "#5b6be0"
GOAL = "#ffd23f"
ROUTE = "#ff3d7f"
WALL = "#4a4f5c"

SERIES = ("#2f86c9", "#e2661a", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8b93a7", "#8f6bd6")
CLASS_COLOURS = dict(zip(STATE_CLASSES, (SERIES[1], SERIES[0], *SERIES[2:4], MUTED), strict=True))


def class_colours(world: GridWorld) -> list[str]:
    """[state]: the colour that identifies each state."""
    colours = list(CLASS_COLOURS.values())
    return [colours[index] for index in world.classes]


def colour_scale(name: str) -> list[tuple[float, str]]:
    colours = getattr(cmocean, name)
    return list(zip(np.linspace(0, 1, len(colours)).round(4).tolist(), colours, strict=True))


def is_dark(name: str, positions: Floats) -> Mask:
    """Where on a scale, from 0 to 1, white stands out better than ink."""
    stops, colours = zip(*colour_scale(name), strict=True)
    linear = (np.array([unlabel_rgb(colour) for colour in colours]) / 255) ** 2.2
    luminance: Floats = np.interp(positions, stops, linear @ [0.2126, 0.7152, 0.0722])
    return luminance < 0.28
