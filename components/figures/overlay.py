"""What lies over a heatmap, as one SVG: walls, the goal, policy arrows and labels.

A browser draws one image many times faster than Plotly draws hundreds of lines or annotations.
"""

from __future__ import annotations

import base64
import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from cogeo_core.world import COMPASS, Floats, GridWorld, Mask

from .palette import GOAL, INK, MUTED, WALL

CELL = 100  # drawing units
CERTAIN = 90  # the length of an arrow of probability 1
CERTAIN_ABOVE_LABEL = 60
SHORTEST = 3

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
def _strokes(actions: tuple[str, ...]) -> np.ndarray[tuple[int, int], np.dtype[np.object_]]:
    """[action, length]: path commands that draw one arrow and return to its tail."""
    strokes = np.full((len(actions), CERTAIN + 1), "", dtype=object)
    for index, action in enumerate(actions):
        angle = math.atan2(*COMPASS[action])
        for length in range(SHORTEST, CERTAIN + 1):
            head = min(0.3 * length, 15)
            polar = ((length, angle), (head, angle + 2.62), (head, angle - 2.62))
            (x, y), (a, b), (c, d) = (
                (round(r * math.cos(turn)), round(r * math.sin(turn))) for r, turn in polar
            )
            barbs = f"l{x} {y}m{a} {b}l{-a} {-b} {c} {d}m{-c - x} {-d - y}"
            strokes[index, length] = barbs.replace(" -", "-")
    return strokes


def _arrows(world: GridWorld, cells: Mask, policy: Floats, colour: str, labelled: bool) -> str:
    lengths = np.rint(policy[cells] * (CERTAIN_ABOVE_LABEL if labelled else CERTAIN)).astype(int)
    directions = world.moves[:, ::-1] / np.hypot(*world.moves.T)[:, None]
    tips = lengths[:, :, None] * directions
    # Centring each fan, and not its tail, lets arrows be twice as long and still fit their cell.
    middle = (tips.max(axis=1, initial=0) + tips.min(axis=1, initial=0)) / 2
    tails = _places(world, cells, 0.5, 0.37 if labelled else 0.5) - middle
    fans = _strokes(world.actions)[np.arange(len(world.actions)), lengths].tolist()
    starts = np.rint(tails).astype(int).tolist()
    path = "".join(f"M{x} {y}{''.join(fan)}" for (x, y), fan in zip(starts, fans, strict=True))
    width = min(1.4 + 0.21 * max(world.rows, world.cols), 4.5 if labelled else 9)
    look = f'stroke-width="{width:.1f}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<path class="arrows" d="{path}" fill="none" stroke="{colour}" {look}/>'


def _labels(world: GridWorld, cells: Mask, labels: Sequence[str], colour: str, low: bool) -> str:
    places = _places(world, cells, 0.5, 0.92 if low else 0.6)
    texts = "".join(
        f'<text x="{x:.0f}" y="{y:.0f}">{labels[state]}</text>'
        for state, (x, y) in zip(np.flatnonzero(cells).tolist(), places.tolist(), strict=True)
    )
    size = min(12 + 1.7 * max(world.rows, world.cols), 30, 1.65 * CELL / max(1, *map(len, labels)))
    font = f'font-family="Inter, Helvetica, Arial, sans-serif" font-size="{size:.0f}"'
    return f'<g fill="{colour}" {font} text-anchor="middle">{texts}</g>'
