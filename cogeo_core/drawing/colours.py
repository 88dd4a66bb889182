"""The colours of every figure.

Scales are cmocean's (Thyng et al. 2016), which are perceptually uniform, so they can be read in
grey too. Categories are from Okabe and Ito's set for colour-blind readers.
"""

from __future__ import annotations

import numpy as np

from ..world import STATE_CLASSES, Floats, GridWorld, Mask, World
from .positions import positions

INK = "#1c2130"
GRID = "rgba(128,136,156,0.25)"
EMPTY = "rgba(128,136,156,0.1)"
MUTED = "#8b93a7"
ACCENT = "#5b6be0"
GOAL = "#ffd23f"
ROUTE = "#ff3d7f"
WALL = "#4a4f5c"
MUD = "#b9772e"
MESH = "#6470c4"

SERIES = ("#2f86c9", "#e2661a", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8b93a7", "#8f6bd6")
CLASS_COLOURS = dict(zip(STATE_CLASSES, (SERIES[1], SERIES[0], *SERIES[2:4], MUTED), strict=True))
# From the middle of the grid to its corners, which keeps the two apart once the sheet has curled.
SHEET = [(0, "#9470ff"), (0.42, "#6f98ff"), (0.74, "#6ccbff"), (1, "#a6f0ff")]

_SCALES = {  # twelve colours each, as hexadecimal RGB
    "amp": "f1ecec e6d1cb ddb6aa d59c89 cd8167 c46649 ba4a2f ac2c24 951327 780e28 590d1f 3c0911",
    "balance": "171c42 293a8f 0b66bd 4590b9 8eb5c2 d2d8db "
    "e6d2cc d59d89 c46548 ac2b24 780e28 3c0911",
    "dense": "e6f0f0 bfdde5 9cc9e2 81b4e3 739ae4 757fdd 7864ca 774aaf 71328d 641f68 501442 360e24",
    "matter": "fdedb0 facd91 f6ad77 f08e62 e76d54 d85053 c3385a a82860 8a1d63 6b185d 4c1550 2f0f3d",
    "tempo": "fef5f4 dee0d2 bdceb5 99bd9c 6ead8a 419d81 19897d 127475 195e6a 1c485d 193350 141d43",
}


def class_colours(world: World) -> list[str]:
    """[state]: the colour that identifies each state.

    On a grid it is that of the cell's class. Elsewhere it is that of the state's third of the map.
    """
    if isinstance(world, GridWorld):
        colours = list(CLASS_COLOURS.values())
        return [colours[index] for index in world.classes]
    places = positions(world)
    x, y = np.nan_to_num(places - places[world.states].mean(axis=0)).round(6).T
    return [SERIES[third] for third in np.rint(np.arctan2(x, y) * 1.5 / np.pi).astype(int) % 3]


def colour_scale(name: str) -> list[tuple[float, str]]:
    """A scale's stops, from 0 to 1."""
    colours = [f"#{digits}" for digits in _SCALES[name].split()]
    return list(zip(np.linspace(0, 1, len(colours)).round(4).tolist(), colours, strict=True))


def _channels(name: str, levels: Floats) -> Floats:
    """[level, 3]: red, green and blue, from 0 to 255."""
    stops = np.frombuffer(bytes.fromhex(_SCALES[name]), np.uint8).reshape(-1, 3)
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(np.nan_to_num(levels), places, each) for each in stops.T], axis=-1)


def sample(name: str, levels: Floats) -> list[str]:
    """The scale's colour at each level from 0 to 1."""
    return [
        f"#{code:06x}" for code in _channels(name, levels).round().astype(int) @ [65536, 256, 1]
    ]


def is_dark(name: str, levels: Floats) -> Mask:
    """Where on a scale, from 0 to 1, white stands out better than ink."""
    return is_dark_colour(_channels(name, levels) / 255)


def is_dark_colour(channels: Floats) -> Mask:
    """The same for colours [..., 3] of red, green and blue from 0 to 1."""
    return np.asarray(channels**2.2 @ [0.2126, 0.7152, 0.0722] < 0.28)
