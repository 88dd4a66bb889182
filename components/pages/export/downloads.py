"""Files that the server makes for the browser to save (assets/export/downloads.js)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any

from pydantic import BaseModel

from cogeo_core import checks

from ...ui.panels import action
from ...ui.updates import File, Updates
from ...view import View


class Order(BaseModel):
    """Which file is wanted, and whatever else its maker needs from the browser."""

    file: str
    format: str
    page: str = ""
    content: Any = None


Maker = Callable[[View, Order], bytes | IO[bytes]]


@dataclass(frozen=True)
class Download:
    label: str
    formats: tuple[str, ...]
    make: Maker


DOWNLOADS: dict[str, Download] = {}


def offer(name: str, label: str, *formats: str) -> Callable[[Maker], Maker]:
    """Offer what a function makes as `cogeo-NAME.FORMAT`. With a label, the Export menu lists it.

    Like a panel, the function may wait on background work or raise ValueError.
    """

    def register(make: Maker) -> Maker:
        DOWNLOADS[name] = Download(label, formats, make)
        return make

    return register


@action
def download(view: View, payload: Any) -> Updates:
    order = Order.model_validate(payload)
    found = DOWNLOADS[checks.one_of("file", order.file, DOWNLOADS)]
    checks.one_of("format", order.format, found.formats)
    return [File(found.make(view, order))]
