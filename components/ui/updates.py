"""What a panel returns: a list of changes to the page. The browser applies them in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any, Literal

from ..figures.base import Figure


@dataclass(frozen=True)
class Children:
    """Replace what is inside an element, with text or Dash components."""

    id: str
    children: Any


@dataclass(frozen=True)
class Prop:
    """Set any other property of an element."""

    id: str
    name: str
    value: Any


@dataclass(frozen=True)
class Plot:
    """Draw a figure in a graph."""

    id: str
    figure: Figure


@dataclass(frozen=True)
class Layer:
    """Draw part of a graph that two panels share: a figure `under`, or data and shapes `over`."""

    id: str
    level: Literal["under", "over"]
    content: Mapping[str, Any]


@dataclass(frozen=True)
class Marks:
    """Replace a named group of marks, such as the route, on every map and shape of the page."""

    group: str
    marks: Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class SetView:
    """Change keys of the link. An empty text restores a key's default."""

    changes: Mapping[str, str]


@dataclass(frozen=True)
class Event:
    """Fire the event `cogeo:NAME` in the browser, for a script to act on."""

    name: str
    detail: Any


@dataclass(frozen=True)
class File:
    """Bytes, or an open file to stream, for the browser to save. They are the whole reply."""

    content: bytes | IO[bytes]


Update = Children | Prop | Plot | Layer | Marks | SetView | Event | File
Updates = list[Update]
