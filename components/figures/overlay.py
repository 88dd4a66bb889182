"""What lies over a heatmap, as one SVG: walls, the goal, policy arrows and labels.

A browser draws one image many times faster than Plotly draws hundreds of lines or annotations.
"""

from __future__ import annotations

import base64
import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cogeo_core.world import COMPASS, Floats, GridWorld, Mask

from .palette import GOAL, INK, MUTED, WALL

CELL = 100  # drawing units
SPAN, SPAN_ABOVE_LABEL = 72, 50  # the room that a cell's arrows fill
SHORTEST = 4
LIKELY = 0.7  # a move is drawn bold if it has this share of the likeliest one's chance

_HATCH = (
    '<pattern id="cut-off" width="25" height="25" patternUnits="userSpaceOnUse" '
    f'patternTransform="rotate(45)"><rect width="7" height="25" fill="{MUTED}"/></pattern>'
)


def overlay(
    world: GridWorld,
    *,
    dark: Mask,
    cut_off: Mask,
    goal: int | None,
    policy: Floats | None,
    labels: Sequence[str] | None,
) -> str:
    """A data URL. Arrows and labels are white on the `dark` cells, and ink on the others."""
    is_goal = np.arange(world.size) == goal
    parts = [
        _HATCH,
        _cells(world, cut_off, "url(#cut-off)"),
        _cells(world, ~world.free, WALL),
        _cells(world, is_goal, GOAL),
    ]
    shown = world.free & ~cut_off
    for colour, cells in ((INK, shown & (~dark | is_goal)), ("#fff", shown & dark & ~is_goal)):
        if policy is not None:
            parts.append(_arrows(world, cells, policy, colour, labelled=labels is not None))
        if labels is not None:
            parts.append(_labels(world, cells, labels, colour, low=policy is not None))
    size = f'viewBox="0 0 {world.cols * CELL} {world.rows * CELL}" preserveAspectRatio="none"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>'
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def _places(world: GridWorld, cells: Mask, across: float, down: float) -> Floats:
    """[cell, 2]: x and y of a point in each cell, given as shares of its width and height."""
    row, col = np.nonzero(cells.reshape(world.rows, world.cols))
    return np.column_stack([col + across, row + down]) * CELL


def _cells(world: GridWorld, cells: Mask, fill: str) -> str:
    corners = _places(world, cells, 0, 0).astype(int).tolist()
    path = "".join(f"M{x} {y}h{CELL}v{CELL}h-{CELL}z" for x, y in corners)
    return f'<path d="{path}" fill="{fill}"/>' if path else ""


@cache
def _strokes(actions: tuple[str, ...], bold: bool) -> NDArray[np.object_]:
    """[action, length]: path commands that draw one arrow and return to its tail."""
    strokes = np.full((len(actions), SPAN + 1), "", dtype=object)
    for index, action in enumerate(actions):
        angle = math.atan2(*COMPASS[action])
        for length in range(SHORTEST, SPAN + 1):
            head = min(0.34 * length, 18) if bold else min(0.28 * length, 10)
            polar = ((length, angle), (head, angle + 2.6), (head, angle - 2.6))
            (x, y), (a, b), (c, d) = (
                (round(r * math.cos(turn)), round(r * math.sin(turn))) for r, turn in polar
            )
            barbs = f"l{x} {y}m{a} {b}l{-a} {-b} {c} {d}m{-c - x} {-d - y}"
            strokes[index, length] = barbs.replace(" -", "-")
    return strokes


def _arrows(world: GridWorld, cells: Mask, policy: Floats, colour: str, labelled: bool) -> str:
    """A fan of arrows that fills each cell, with lengths in proportion to the moves' chances."""
    chances = policy[cells]
    directions = world.moves[:, ::-1] / np.hypot(*world.moves.T)[:, None]
    tips = chances[:, :, None] * directions
    low, high = tips.min(axis=1, initial=0), tips.max(axis=1, initial=0)
    likeliest = chances.max(axis=1, keepdims=True)
    # A diagonal arrow is kept as short as a straight one, so that no direction looks likelier.
    extent = np.maximum((high - low).max(axis=1, keepdims=True), likeliest)
    scale = (SPAN_ABOVE_LABEL if labelled else SPAN) / np.where(extent > 0, extent, 1)
    lengths = np.rint(chances * scale).astype(int)
    tails = _places(world, cells, 0.5, 0.37 if labelled else 0.5) - scale * (low + high) / 2
    starts = np.rint(tails).astype(int).tolist()
    width = min(2.4 + 0.34 * max(world.rows, world.cols), 5.5 if labelled else 10)

    def draw(bold: bool) -> str:
        shown = lengths * ((chances >= LIKELY * likeliest) == bold)
        fans = _strokes(world.actions, bold)[np.arange(len(world.actions)), shown].tolist()
        drawn = zip(starts, map("".join, fans), strict=True)
        path = "".join(f"M{x} {y}{fan}" for (x, y), fan in drawn if fan)
        look = f'stroke-width="{width if bold else 0.6 * width:.1f}" opacity="{1 if bold else 0.6}"'
        ends = 'stroke-linecap="round" stroke-linejoin="round"'
        return f'<path class="arrows" d="{path}" fill="none" stroke="{colour}" {look} {ends}/>'

    return draw(bold=True) + draw(bold=False)


def _labels(world: GridWorld, cells: Mask, labels: Sequence[str], colour: str, low: bool) -> str:
    places = _places(world, cells, 0.5, 0.92 if low else 0.6)
    texts = "".join(
        f'<text x="{x:.0f}" y="{y:.0f}">{labels[state]}</text>'
        for state, (x, y) in zip(np.flatnonzero(cells).tolist(), places.tolist(), strict=True)
    )
    size = min(12 + 1.7 * max(world.rows, world.cols), 30, 1.5 * CELL / max(1, *map(len, labels)))
    font = f'font-family="Inter, Helvetica, Arial, sans-serif" font-size="{size:.0f}"'
    return f'<g fill="{colour}" {font} text-anchor="middle">{texts}</g>'
