"""Where names go beside dots, so that none covers another."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..presets.tasks import HANOI_ACTIONS
from ..world import Floats, World
from .diagram import Diagram
from .edges import NODE_RADIUS

MAX_NAMES = 64  # a picture with more nodes than this has no room for their names
_LETTER = 0.6  # a character's width, in ems
_AROUND = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])


def shortened(name: str, longest: int = 24) -> str:
    """A name on one line, and short enough for a picture."""
    name = " ".join("".join(each if each.isprintable() else " " for each in name).split())
    return name if len(name) <= longest else name[: longest - 1] + "…"


def described(world: World, state: int) -> str:
    """A state's name in full. A Tower of Hanoi's spells out the discs on each peg."""
    name = world.name(state)
    if world.actions != HANOI_ACTIONS or name.count("/") != 2:
        return name
    piles = (" ".join(pile).replace("_", "empty") for pile in name.split("/"))
    return "{} (peg A: {}; B: {}; C: {})".format(name, *piles)


def place(
    points: Floats,
    texts: Sequence[str],
    size: float,
    radius: float,
    dots: Floats,
    lines: Floats,
    insist: int = 0,
) -> Floats:
    """[text, 2]: the centre of each text beside its point, or NaN if there is no room.

    Earlier texts choose first. None covers another, or one of `dots`, which have this radius. Each
    covers as few points of `lines` as it can. `size` is the font's, in the units of the points.
    The first `insist` texts move further out, if they must.
    """
    boxes = [np.column_stack([dots, np.full(dots.shape, 0.85 * radius)])]  # centres and half-sizes
    centres = np.full((len(texts), 2), np.nan)
    for index, (point, text) in enumerate(zip(points, texts, strict=True)):
        half, taken = size * np.array([_LETTER * len(text), 1.1]) / 2, np.concatenate(boxes)
        rings = radius * np.array([1.1, 3, 5.5] if index < insist else [1.1])[:, None, None]
        options = (point + _AROUND * (half + rings / np.hypot(*_AROUND.T)[:, None])).reshape(-1, 2)
        gaps = np.abs(options[:, None] - taken[:, :2]) - taken[:, 2:]
        clear = ~(gaps < half).all(axis=2).any(axis=1)
        crossed = (np.abs(options[:, None] - lines) < half + size / 6).all(axis=2).sum(axis=1)
        if clear.any():
            costs = crossed + len(lines) * (np.arange(len(options)) // len(_AROUND))
            centres[index] = options[np.where(clear, costs, np.inf).argmin()]
            boxes.append(np.append(centres[index], half)[None])
    return centres


def name_size(diagram: Diagram) -> float:
    """The size of the font for a diagram's names."""
    return max(0.2, diagram.side / 34)


@lru_cache(maxsize=16)
def name_places(diagram: Diagram, size: float) -> Floats:
    """[state, 2]: the centre of each node's name, or NaN if there is no room for it."""
    world, places = diagram.world, np.full(diagram.centres.shape, np.nan)
    if diagram.edges is None or len(world.states) > MAX_NAMES:
        return places
    nodes, names = diagram.centres[world.states], [shortened(world.name(s)) for s in world.states]
    lines = np.concatenate([diagram.edges.at(share) for share in np.linspace(0, 1, 15)])
    # The frame counts as many lines, so that a name leaves the picture only as a last resort.
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * [diagram.width, diagram.height]
    frame = np.linspace(corners[:-1], corners[1:], 1500).reshape(-1, 2)
    lines = np.concatenate([lines[:: len(lines) // 8000 + 1], frame])
    places[world.states] = place(nodes, names, size, NODE_RADIUS, nodes, lines)
    return places
