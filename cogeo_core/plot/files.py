"""A figure as the bytes of a file, made without pyplot, from any thread."""

from __future__ import annotations

import io
import threading
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import __version__, checks
from .artists import LITERAL

FORMATS = ("pdf", "svg", "png")
INCHES = (4.4, 4.8)  # at most: the margins are cut away
# Text stays text, which publishers ask for and editors can change. Equal figures give equal files.
_SETTINGS: Any = {"svg.fonttype": "none", "pdf.fonttype": 42, "svg.hashsalt": "cogeo"}
_LOCK = threading.Lock()  # Matplotlib's settings and its parser belong to the whole process


def figure_bytes(
    draw: Callable[[Axes], object],
    format: str,
    title: str = "",
    source: str = "",
    dpi: int = 500,
    inches: tuple[float, float] = INCHES,
) -> bytes:
    """What `draw` puts on an axes, under `title`. The file records its `source`, such as a link."""
    software = f"cogeo {__version__}"
    records: dict[str, dict[str, Any]] = {
        "pdf": {"Creator": software, "Subject": source, "CreationDate": None},
        "svg": {"Creator": software, "Source": source or None, "Date": None},
        "png": {"Software": software, "Source": source},
    }
    metadata = records[checks.one_of("format", format, FORMATS)] | {"Title": title}
    file = io.BytesIO()
    with _LOCK, matplotlib.rc_context(_SETTINGS):
        figure = Figure(inches, layout="compressed")
        ax = figure.add_subplot()
        draw(ax)
        ax.set_title(title, fontsize="medium", **LITERAL)
        figure.draw_without_rendering()  # labels find their sizes, and only then can be measured
        extras = [*ax.texts, *figure.get_default_bbox_extra_artists()]
        crop: dict[str, Any] = {"bbox_inches": "tight", "bbox_extra_artists": extras}
        figure.savefig(file, format=format, dpi=dpi, metadata=metadata, **crop)
    return file.getvalue()
