"""Small plans of a grid, as SVG images: a preset's thumbnail, or a file before it is applied."""

from __future__ import annotations

import base64
from collections import defaultdict
from collections.abc import Sequence


def plan(colours: Sequence[str | None], cols: int) -> str:
    """A data URL. `colours` [state] fills each cell, and None leaves it clear."""
    squares: defaultdict[str, list[str]] = defaultdict(list)
    for state, colour in enumerate(colours):
        if colour:
            squares[colour].append(f"M{state % cols} {state // cols}h1v1h-1z")
    paths = "".join(f'<path fill="{fill}" d="{"".join(d)}"/>' for fill, d in squares.items())
    frame = f'viewBox="0 0 {cols} {len(colours) // cols}" shape-rendering="crispEdges"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{paths}</svg>'
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
