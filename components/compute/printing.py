"""A figure drawn for print. Matplotlib can take seconds, and draws one figure at a time."""

from __future__ import annotations

import json
from typing import Any

from cogeo_core.drawing.maps import Mark, StateMap
from cogeo_core.drawing.mesh import Sheet
from cogeo_core.drawing.pairs import Atlas, Matrix

from .jobs import background

Source = StateMap | Sheet | Matrix | Atlas
_ATLAS_INCHES = (7.2, 8)  # a page's width


# Private, since a map may show where people walked.
@background(label="Drawing", heavy=lambda source, *_: isinstance(source, Atlas), private=True)
def figure_file(
    source: Source, marks: tuple[Mark, ...], camera: str, format: str, title: str, link: str
) -> bytes:
    """`camera` is Plotly's, as JSON."""
    from cogeo_core.plot.files import INCHES, figure_bytes
    from cogeo_core.plot.map_layers import draw_map
    from cogeo_core.plot.pairs import draw_atlas, draw_matrix
    from cogeo_core.plot.shapes import draw_shape

    def draw(ax: Any) -> None:
        match source:
            case StateMap():
                draw_map(ax, source, marks)
            case Sheet():
                draw_shape(ax, source, marks, json.loads(camera), legend=True)
            case Matrix():
                draw_matrix(ax, source)
            case Atlas():
                draw_atlas(ax, source)

    inches = _ATLAS_INCHES if isinstance(source, Atlas) else INCHES
    return figure_bytes(draw, format, title, link, inches=inches)
