"""Small plans of a world, as SVG images: a preset's thumbnail, or a file before it is applied."""

from __future__ import annotations

import base64
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cogeo_core.drawing.colours import MUTED, class_colours
from cogeo_core.drawing.diagram import diagram
from cogeo_core.world import World

MOST_LINKS = 500  # more would only darken an icon


def plan(colours: Sequence[str | None], cols: int) -> str:
    """A data URL. `colours` [state] fills each cell, and None leaves it clear."""
    squares: defaultdict[str, list[str]] = defaultdict(list)
    for state, colour in enumerate(colours):
        if colour:
            squares[colour].append(f"M{state % cols} {state // cols}h1v1h-1z")
    paths = "".join(f'<path fill="{fill}" d="{"".join(d)}"/>' for fill, d in squares.items())
    frame = f'viewBox="0 0 {cols} {len(colours) // cols}" shape-rendering="crispEdges"'
    return _image(frame, paths)


def silhouette(world: World, coloured: bool = False) -> str:
    """A data URL of any world's states and links, bold enough for an icon.

    If `coloured`, each state has the colour that it has in a shape.
    """
    drawn = diagram(world)
    places, width = np.rint(np.nan_to_num(drawn.centres) * 10).astype(int), 0.3 * drawn.side
    pairs = np.unique(np.sort(np.column_stack(world.graph.nonzero())), axis=0)
    pairs = pairs if len(pairs) <= MOST_LINKS else pairs[:0]
    links = "".join("M{} {} {} {}".format(*places[pair].ravel()) for pair in pairs)
    paths = f'<path d="{links}" stroke-width="{min(width * 0.6, 3):.1f}"/>'
    colours = np.array(class_colours(world) if coloured else [MUTED] * world.size)[world.states]
    for colour in np.unique(colours):
        dots = "".join(f"M{x} {y}h0" for x, y in places[world.states[colours == colour]].tolist())
        paths += f'<path d="{dots}" stroke="{colour}" stroke-width="{min(3 * width, 7):.1f}"/>'
    box = f'viewBox="0 0 {drawn.width * 10:.0f} {drawn.height * 10:.0f}"'
    return _image(f'{box} stroke="{MUTED}" stroke-linecap="round"', paths)


def _image(frame: str, paths: str) -> str:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{paths}</svg>'
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
