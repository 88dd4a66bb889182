"""A map as one SVG: all that lies over a square grid's heatmap, and the whole of any other world.

A browser draws one image many times faster than Plotly draws hundreds of lines or annotations.
"""

from __future__ import annotations

import base64
import math
from functools import cache
from html import escape

import numpy as np
from numpy.typing import NDArray

from cogeo_core.drawing import arrows, labels
from cogeo_core.drawing.colours import ACCENT, GOAL, INK, MUD, MUTED, SERIES, WALL, sample
from cogeo_core.drawing.diagram import Diagram
from cogeo_core.drawing.edges import NODE_RADIUS, Edges
from cogeo_core.drawing.maps import StateMap
from cogeo_core.world import Floats, GridWorld, Mask

CELL = 100  # drawing units
# In a larger map, a faint arrow's barbs would be a pixel long, and yet most of the image's size.
ROOM_FOR_FAINT_BARBS = 25
_SHADES = 63
_ROUND = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'


def _pattern(name: str, side: int, content: str) -> str:
    place = 'patternUnits="userSpaceOnUse" patternTransform="rotate(45)"'
    return f'<pattern id="{name}" width="{side}" height="{side}" {place}>{content}</pattern>'


_PATTERNS = (
    _pattern("cut-off", 25, f'<rect width="7" height="25" fill="{MUTED}"/>')
    + _pattern("terrain-1", 18, f'<rect width="18" height="3" fill="{SERIES[5]}"/>')
    + "".join(
        _pattern(f"terrain{level}", 18, f'<circle cx="9" cy="9" r="{1.5 + level}" fill="{MUD}"/>')
        for level in (1, 2, 3)
    )
)


def image(content: str, width: float, height: float) -> str:
    """A data URL of an SVG that is so many cells wide and high."""
    patterns = _PATTERNS * ("url(#" in content)
    size = f'viewBox="0 0 {width * CELL:.0f} {height * CELL:.0f}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{patterns}{content}</svg>'
    encoded = base64.b64encode(svg.encode())
    return "data:image/svg+xml;base64," + encoded.decode()


def shifted(content: str, x: float, y: float) -> str:
    return f'<g transform="translate({x * CELL:.0f} {y * CELL:.0f})">{content}</g>'


def overlay(shown: StateMap, side: int | None = None, filled: bool = False) -> str:
    """SVG elements, for a picture of `side` cells. Squares are coloured only if `filled`."""
    drawn = shown.diagram
    side = side or drawn.side
    policy = shown.policy
    # In an atlas's small maps, a star would only darken the goal.
    stars = shown.stars if side == drawn.side else np.empty(0)
    parts = [_edges(drawn.edges, side)] if drawn.edges else []
    if shown.names:  # under the nodes, so that their patches take nothing from them
        parts.append(node_names(drawn))
    if filled or drawn.kind != "squares":
        parts.append(_fills(shown))
    for level in (-1, 1, 2, 3) if drawn.terrain.any() else ():
        parts.append(cell_shapes(drawn, drawn.terrain == level, f"url(#terrain{level})"))
    parts += [
        _mud_rims(drawn),
        cell_shapes(drawn, shown.hatched, "url(#cut-off)"),
        cell_shapes(drawn, ~shown.world.free & np.isfinite(drawn.centres[:, 0]), WALL),
        cell_shapes(drawn, shown.is_goal, GOAL),
        _path("M{} {}L" + " {} {}" * 9 + "z", stars, f'class="goal" fill="{INK}"'),
        _barriers(drawn),
    ]
    if drawn.edges and policy is not None:
        parts.append(_edge_arrows(drawn.edges, policy, shown.choosing, side))
    inked = shown.has_fans(side) or shown.texts is not None
    for colour, cells in ((INK, ~shown.dark), ("#fff", shown.dark)) if inked else ():
        if policy is not None and shown.has_fans(side):
            labelled = shown.texts is not None
            parts.append(_fans(drawn, cells & shown.choosing, policy, colour, labelled, side))
        if shown.texts is not None:
            (places, size), states = shown.text_places(side), np.flatnonzero(cells & shown.reached)
            texts = [shown.texts[state] for state in states.tolist()]
            parts.append(text(places[states], texts, size, f'fill="{colour}"'))
    return "".join(parts)


def _units(points: Floats) -> list[list[int]]:
    """Each shape's coordinates in a row, in drawing units."""
    rows = np.rint(points * CELL).astype(int).reshape(len(points), math.prod(points.shape[1:]))
    return list(rows.tolist())


def _path(template: str, shapes: Floats, look: str) -> str:
    path = "".join(template.format(*row) for row in _units(shapes))
    return f'<path d="{path}" {look}/>' if path else ""


def _triangles(corners: Floats, look: str) -> str:
    return _path("M{} {}L{} {} {} {}z", corners, look)


def _curves(curves: Floats, colour: str, width: float, look: str = "") -> str:
    stroke = f'stroke="{colour}" stroke-width="{width * CELL:.1f}" {_ROUND} {look}'
    return _path("M{} {}Q{} {} {} {}", curves, stroke)


def cell_shapes(drawn: Diagram, cells: Mask, fill: str) -> str:
    if not cells.any():
        return ""
    look = f'fill="{fill}"'
    if drawn.edges:
        radius = round(NODE_RADIUS * CELL)
        rest = f"a{radius} {radius} 0 0 0 0 {2 * radius}a{radius} {radius} 0 0 0 0-{2 * radius}"
        look += f' stroke="{MUTED}" stroke-width="2"'
    else:
        rest = "l" + " ".join(map(str, np.diff(_units(drawn.outline), axis=0).ravel())) + "z"
        look += f' stroke="{MUTED}" stroke-width="1.5"' * (drawn.kind == "hexagons")
    return _path("M{} {}" + rest, drawn.centres[cells] + drawn.outline[0], look)


def _fills(shown: StateMap) -> str:
    shades = np.rint(shown.levels * _SHADES)
    used = np.unique(shades[np.isfinite(shades)])
    colours = zip(used, sample(shown.quantity.scale, used / _SHADES), strict=True)
    blank = cell_shapes(shown.diagram, shown.world.free & np.isnan(shades), f"{MUTED}30")
    return blank + "".join(cell_shapes(shown.diagram, shades == n, colour) for n, colour in colours)


def _mud_rims(drawn: Diagram) -> str:
    """The dots of mud are lost on a dark cell or a projector, but its rim is not."""
    corners = drawn.centres[drawn.terrain > 0][:, None] + 0.86 * drawn.outline
    template = "M{} {}L" + " {} {}" * (len(drawn.outline) - 1) + "z"
    return _path(template, corners, f'class="mud" stroke="{MUD}" stroke-width="8" {_ROUND}')


def _barriers(drawn: Diagram) -> str:
    """Thin walls and doors, in ink with a white edge, which shows on any colour."""
    (doors, pointers), line = drawn.doors, "M{} {}L{} {}"
    if not len(doors) + len(drawn.thin_walls):
        return ""
    return "".join(
        _path(line, drawn.thin_walls, f'stroke="{colour}" stroke-width="{9 + edge}" {_ROUND}')
        + _path(line, doors, f'stroke="{colour}" stroke-width="{3 + edge}"')
        + _triangles(pointers, f'fill="{colour}" stroke="{colour}" stroke-width="{edge}"')
        for colour, edge in (("#fff", 5), (INK, 0))
    )


def _edges(edges: Edges, side: int) -> str:
    curves, (width, opacity) = edges.trimmed(), arrows.edge_look(edges, side)
    return (
        _curves(curves[edges.jumps], MUTED, width, 'opacity=".3" stroke-dasharray="6 9"')
        + _curves(curves[edges.distinct & ~edges.jumps], MUTED, width, f'opacity="{opacity}"')
        + _triangles(arrows.one_way_heads(edges), f'fill="{MUTED}" opacity="{opacity}"')
    )


def _edge_arrows(edges: Edges, policy: Floats, states: Mask, side: int) -> str:
    found, parts = arrows.along_edges(edges, policy, states, side), []
    grades = np.rint(found.shares * 10)
    for grade in np.unique(grades):
        alike = grades == grade
        shafts = _curves(found.shafts[alike], ACCENT, found.widths[alike].mean())
        heads = _triangles(found.heads[alike], f'fill="{ACCENT}"')
        opacity = 1 if grade >= 10 * arrows.LIKELY else arrows.FAINT
        parts.append(f'<g class="edge-arrows" opacity="{opacity}">{shafts}{heads}</g>')
    return "".join(parts)


@cache
def _strokes(neighbourhood: str, bold: bool, barbed: bool) -> NDArray[np.object_]:
    """[move, length]: path commands that draw one arrow and return to its tail."""
    lengths = np.arange(round(arrows.SPAN * CELL) + 1) / CELL
    shafts = arrows.directions(GridWorld(1, 1, neighbourhood))[:, None] * lengths[:, None]
    points = np.concatenate([shafts[:, :, None], arrows.barbs(shafts, bold)], axis=2)
    strokes = [
        f"l{x} {y}m{a} {b}l{-a} {-b} {c} {d}m{-c - x} {-d - y}" if barbed else f"l{x} {y}z"
        for x, y, a, b, c, d in _units(points.reshape(-1, 6))
    ]
    short = [stroke.replace(" -", "-") for stroke in strokes]
    return np.array(short, dtype=object).reshape(-1, len(lengths))


def _fans(drawn: Diagram, cells: Mask, policy: Floats, colour: str, low: bool, side: int) -> str:
    world = drawn.world
    assert isinstance(world, GridWorld)
    found = arrows.fans(drawn, policy, cells, low, side)
    starts = np.array([f"M{x} {y}" for x, y in _units(found.tails)], dtype=object)
    lengths = np.rint(found.lengths * CELL).astype(int)

    def draw(bold: bool) -> str:
        strokes = _strokes(world.neighbourhood, bold, bold or side <= ROOM_FOR_FAINT_BARBS)
        fans = np.column_stack([starts, strokes[np.arange(len(world.actions)), lengths]])
        shown = (found.bold == bold) & (lengths >= arrows.SHORTEST * CELL)
        path = "".join(fans[np.column_stack([shown.any(axis=1), shown])].tolist())
        weight = 1 if bold else arrows.FAINT
        look = f'stroke-width="{weight * found.width * CELL:.1f}" opacity="{weight}"'
        return f'<path class="arrows" d="{path}" stroke="{colour}" {look} {_ROUND}/>'

    return draw(bold=True) + draw(bold=False)


def text(places: Floats, texts: list[str], size: float, look: str) -> str:
    """Texts centred on their places, in a font whose size is in cells."""
    written = zip(_units(places + np.array([0, 0.35 * size])), map(escape, texts), strict=True)
    body = "".join(f'<text x="{x}" y="{y}">{words}</text>' for (x, y), words in written)
    font = f'font-family="Inter, Helvetica, Arial, sans-serif" font-size="{size * CELL:.0f}"'
    return f'<g {look} {font} text-anchor="middle">{body}</g>'


def node_names(drawn: Diagram) -> str:
    size = labels.name_size(drawn)
    places = labels.name_places(drawn, size)
    states = np.flatnonzero(np.isfinite(places[:, 0])).tolist()
    names = [labels.shortened(drawn.world.name(state)) for state in states]
    # The image cannot see the page's theme, so each name lies on a patch of white.
    halves = np.array([[(0.28 * len(name) - 0.2) * size, 0] for name in names]).reshape(-1, 2)
    lines = np.stack([places[states] - halves, places[states] + halves], axis=1)
    patch = f'stroke="#fff" opacity=".85" stroke-width="{1.15 * size * CELL:.0f}" {_ROUND}'
    patches = _path("M{} {}L{} {}", lines, patch)
    return patches + text(places[states], names, size, f'fill="{INK}"')
