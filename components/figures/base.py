"""What all figures share.

Figures are plain dictionaries, because validating a `plotly.graph_objects.Figure` takes longer than
solving. They are drawn for white paper; on the page the stylesheet recolours their text and grid.
"""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cogeo_core.drawing.colours import GRID, INK
from cogeo_core.drawing.maps import StateMap
from cogeo_core.drawing.mesh import Sheet
from cogeo_core.drawing.pairs import Atlas, Matrix

Trace = dict[str, Any]

FONT = "Inter, system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"
CLEAR = "rgba(0,0,0,0)"


class Figure(dict[str, Any]):
    """Plotly's `data` and `layout`. `plotly.graph_objects.Figure(figure)` makes it editable."""

    # What the figure shows, so that `cogeo_core.plot` can draw the same for print.
    source: StateMap | Sheet | Matrix | Atlas | None = None

    def __init__(self, data: Iterable[Trace], **layout: Any) -> None:
        common = {
            "template": {},
            "font": {"family": FONT, "size": 11, "color": INK},
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            "showlegend": False,
            "hoverlabel": {"bgcolor": INK, "bordercolor": "#fff", "font": {"color": "#fff"}},
        }
        super().__init__(data=list(data), layout=common | layout)

    def show(self, **options: Any) -> None:
        import plotly.io

        plotly.io.show(dict(self), **options)

    _ipython_display_ = show


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    lines = {"gridcolor": GRID, "zerolinecolor": GRID, "linecolor": GRID}
    fixed = {"automargin": True, "fixedrange": True}
    return {"title": {"text": title, "standoff": 8}} | lines | fixed | options


def chart(data: Iterable[Trace], x: dict[str, Any], y: dict[str, Any], **layout: Any) -> Figure:
    """A plot on two axes made by `axis`."""
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    common = {"margin": {"l": 8, "r": 12, "t": 12, "b": 8}, "legend": legend, "dragmode": False}
    return Figure(data, xaxis=x, yaxis=y, **(common | layout))


def colour_bar(unit: str, **options: Any) -> dict[str, Any]:
    """A slim bar along the foot of a figure, which needs a bottom margin of 46 pixels."""
    place = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "ypad": 2}
    title = {"text": unit, "side": "bottom"}
    look = {"thickness": 8, "len": 0.8, "outlinewidth": 0, "nticks": 6}
    return place | look | {"title": title, "tickangle": 0} | options


def listed(values: ArrayLike, decimals: int = 6) -> Any:
    """Nested lists for a trace, with None for whatever is not finite."""
    array = np.asarray(values, dtype=float).round(decimals)
    return np.where(np.isfinite(array), array.astype(object), None).tolist()  # type: ignore[call-overload]


def literal(text: str) -> str:
    """Text that Plotly shows as typed, and does not read as HTML, TeX or a template."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")
