"""Matplotlib artists that are sized in the units of their data.

An axes's size is not known until the figure is laid out, so an arrow or a name that has to fit its
cell finds its size in points as it is drawn.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.cm import ScalarMappable
from matplotlib.collections import Collection, LineCollection, PolyCollection
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_rgba
from matplotlib.text import Text
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from ..drawing.colours import colour_scale
from ..drawing.quantities import Quantity
from ..world import Floats

LITERAL: dict[str, Any] = {"parse_math": False, "usetex": False}


def axes(ax: Axes | None) -> Axes:
    """`ax`, or that of a new pyplot figure."""
    if ax is None:
        from matplotlib import pyplot

        return pyplot.subplots(layout="constrained")[1]
    if not isinstance(ax, Axes) or ax.name != "rectilinear":
        raise ValueError(f"ax must be one ordinary Matplotlib axes, not a {type(ax).__name__}")
    return ax


def paper(ax: Axes) -> Any:
    """The colour behind an axes."""
    return ax.get_facecolor() if to_rgba(ax.get_facecolor())[3] else "white"


def _points_per_unit(ax: Any) -> float:
    return float(abs(ax.transData.get_matrix()[0, 0]) * 72 / ax.figure.dpi)


class _Lines(LineCollection):
    widths: Floats

    def draw(self, renderer: RendererBase) -> None:
        self.set_linewidth(list(self.widths * _points_per_unit(self.axes)))
        super().draw(renderer)


class _Label(Text):
    height: float
    largest: float

    def draw(self, renderer: RendererBase) -> None:
        self.set_fontsize(min(self.largest, self.height * _points_per_unit(self.axes)))
        super().draw(renderer)


def _add(ax: Axes, collection: Collection) -> None:
    collection.set_zorder(1)  # so that all are painted in the order of their adding
    if collection.get_paths():
        ax.add_collection(collection, autolim=False)


def lines(ax: Axes, points: Floats, widths: ArrayLike, colour: Any, **look: Any) -> None:
    """Lines through `points` [line, point, 2], with widths in the data's units."""
    drawn = _Lines(list(points), colors=colour, capstyle="round", joinstyle="round", **look)
    drawn.widths = np.atleast_1d(np.asarray(widths, dtype=float))
    _add(ax, drawn)


def polygons(ax: Axes, corners: Floats, colour: Any, **look: Any) -> PolyCollection:
    """Filled polygons, of `corners` [polygon, corner, 2]."""
    drawn = PolyCollection(corners, facecolors=colour, **({"linewidths": 0} | look))  # type: ignore[arg-type]
    _add(ax, drawn)
    return drawn


def label(ax: Axes, place: Floats, text: str, height: float, colour: Any, **look: Any) -> None:
    """Text as typed, no larger than `height` in the data's units, nor than the user's type."""
    centred: dict[str, Any] = {"ha": "center", "va": "center_baseline", "clip_on": False}
    drawn = _Label(
        place[0], place[1], text, color=colour, in_layout=False, **centred | LITERAL | look
    )
    drawn.height, drawn.largest = height, rcParams["font.size"]
    ax.add_artist(drawn)


def backing(colour: Any) -> dict[str, Any]:
    """The `bbox` of a label that lies over lines."""
    return {"boxstyle": "round,pad=0.08", "facecolor": colour, "linewidth": 0, "alpha": 0.8}


def colour_map(quantity: Quantity) -> Colormap:
    return LinearSegmentedColormap.from_list(quantity.scale, colour_scale(quantity.scale))


def colour_bar(ax: Axes, colours: ScalarMappable, quantity: Quantity) -> None:
    """A bar below the axes, in room taken from it, so that it cannot cover a neighbour."""
    size = {"fraction": 0.06, "pad": 0.03, "shrink": 0.8, "aspect": 28}
    bar = ax.figure.colorbar(colours, ax=ax, location="bottom", **size)  # type: ignore[arg-type]
    name = quantity.name
    unit = "" if quantity.unit == name.lower() else quantity.unit
    title = f"{name} ({unit})" if unit and len(name + unit) < 36 else f"{name}\n{unit}".strip()
    bar.set_label(title, **LITERAL)
    bar.ax.spines["outline"].set_linewidth(0.4)
    if quantity.share:
        bar.formatter = PercentFormatter(1)
    if bar.solids:  # Matplotlib would make it a bitmap
        bar.solids.set(rasterized=False, edgecolor="face")
