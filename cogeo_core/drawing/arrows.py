"""A policy as arrows: a fan of them in each cell, or one along each edge between nodes.

Arrows show the moves that are made, whatever the actions are called.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..world import Floats, GridWorld, Integers, Mask
from .diagram import Diagram
from .edges import Edges

SPAN, SPAN_ABOVE_LABEL = 0.72, 0.5  # the share of a cell that its arrows fill
SHORTEST = 0.04
LIKELY = 0.7  # a move is drawn bold if it has this share of the likeliest one's chance
FAINT = 0.6  # the width and opacity of the others
UNLIKELY = 0.1  # an edge with less than this share of the likeliest one's chance has no arrow
CROWD = 2000  # with more edges than this, only likely moves have arrows, and short ones
_BARB_ANGLE = 2.6  # radians from the shaft
_JUMP = 1.1  # the length of an arrow that starts across the picture


@dataclass(frozen=True, eq=False)
class Fans:
    """Arrows that fill each cell, with lengths in proportion to the moves' chances."""

    tails: Floats  # [cell, 2]
    lengths: Floats  # [cell, move]
    bold: Mask  # [cell, move]
    width: float  # of a bold arrow


@dataclass(frozen=True, eq=False)
class EdgeArrows:
    """Arrows along edges, with widths that grow with the moves' chances."""

    edges: Integers
    shares: Floats  # of the chance of the likeliest move from the same state
    shafts: Floats  # [arrow, 3, 2]: quadratic Bézier curves
    heads: Floats  # [arrow, 3, 2]: triangles
    widths: Floats


def directions(world: GridWorld) -> Floats:
    """[move, 2]: unit vectors, with y downwards."""
    steps = world.moves[:, ::-1].astype(float)
    if world.neighbourhood == "hex":
        steps[:, 1] *= 3**0.5
    return np.asarray(steps / np.hypot(*steps.T)[:, None])


def fans(diagram: Diagram, policy: Floats, cells: Mask, labelled: bool, side: int) -> Fans:
    """The arrows in some cells of a grid, in a picture of `side` cells."""
    world = diagram.world
    assert isinstance(world, GridWorld)
    chances = policy[cells]
    if world.labels:
        chances = np.take_along_axis(chances, world.action_moves[cells].argsort(axis=1), axis=1)
    tips = chances[:, :, None] * directions(world)
    low, high = tips.min(axis=1, initial=0), tips.max(axis=1, initial=0)
    likeliest = chances.max(axis=1, keepdims=True)
    # A diagonal arrow is kept as short as a straight one, so that no direction looks likelier.
    extent = np.maximum((high - low).max(axis=1, keepdims=True), likeliest)
    room = (SPAN_ABOVE_LABEL if labelled else SPAN) * (0.9 if diagram.kind == "hexagons" else 1)
    scale = room / np.where(extent > 0, extent, 1)
    tails = diagram.centres[cells] - [0, 0.13 * labelled] - scale * (low + high) / 2
    width = min(0.024 + 0.0034 * side, 0.055 if labelled else 0.1)
    return Fans(tails, chances * scale, chances >= LIKELY * likeliest, width)


def barbs(shafts: Floats, bold: bool) -> Floats:
    """[..., 2, 2]: the two strokes of a fan's arrowhead, from the tip of each shaft [..., 2]."""
    shaft = shafts @ [1, 1j]
    length = np.abs(shaft)
    head = np.minimum(0.34 * length, 0.18) if bold else np.minimum(0.28 * length, 0.1)
    turns = np.angle(shaft)[..., None] + [_BARB_ANGLE, -_BARB_ANGLE]
    return np.asarray(head[..., None, None] * np.stack([np.cos(turns), np.sin(turns)], axis=-1))


def along_edges(edges: Edges, policy: Floats, states: Mask, side: int) -> EdgeArrows:
    """The arrows that leave some nodes, in a picture of `side` units."""
    flows = edges.chances @ np.nan_to_num(policy).ravel() * states[edges.starts]
    likeliest = np.full(len(states), 1e-9)
    np.maximum.at(likeliest, edges.starts, flows)
    shares = flows / likeliest[edges.starts]
    crowded = len(flows) > CROWD
    shown = np.flatnonzero(shares >= (LIKELY if crowded else UNLIKELY))
    shown = shown[shares[shown].argsort(kind="stable")]
    curves = edges.trimmed(0.03, np.where(edges.jumps | crowded, _JUMP, np.inf))[shown]
    widths = min(0.035 + 0.004 * side, 0.12) * (0.2 + 0.8 * shares[shown])
    # Where traffic goes both ways, each arrow keeps to its right.
    starts, ends, size = edges.starts[shown], edges.ends[shown], len(states)
    opposed = np.isin(ends * size + starts, starts * size + ends)
    right = _unit(curves[:, 2] - curves[:, 0]) @ [[0, 1], [-1, 0]]
    curves += ((0.03 + widths / 2) * opposed * right.T).T[:, None]
    sizes = np.minimum(0.06 + 2 * widths, 0.7 * np.hypot(*(curves[:, 2] - curves[:, 0]).T))
    heads = arrowheads(curves, sizes)
    curves[:, 2] = heads[:, 1:].mean(axis=1)
    curves[:, 1] += (curves[:, 2] - heads[:, 0]) / 2
    return EdgeArrows(shown, shares[shown], curves, heads, widths)


def edge_look(edges: Edges, side: int) -> tuple[float, float]:
    """The width and opacity of a plain edge."""
    return min(0.015 + 0.001 * side, 0.05), 0.6 if len(edges.starts) <= CROWD else 0.25


def one_way_heads(edges: Edges) -> Floats:
    return arrowheads(edges.trimmed()[edges.one_way & ~edges.jumps], 0.13)


def arrowheads(curves: Floats, sizes: Floats | float) -> Floats:
    """[curve, 3, 2]: a triangle with its tip at the end of each curve."""
    tips, back = curves[:, 2], _unit(curves[:, 1] - curves[:, 2]) * np.reshape(sizes, (-1, 1))
    across = 0.42 * back @ [[0, 1], [-1, 0]]
    return np.stack([tips, tips + back + across, tips + back - across], axis=1)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12))
