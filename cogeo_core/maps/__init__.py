"""Worlds from files: text grids, Moving AI maps, tables, .npy, JSON and cogeo's own format.

The format is told from the content, so a file, an upload and pasted text all read alike:

    bytes → Grid (symbols and their places) → Preview (with a legend) → Map (with a GridWorld)
"""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Collection, Mapping
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from .. import checks, limits
from ..files import FilePath
from ..world import GridWorld
from .grid import Grid, MapError, listed
from .legend import ROLES
from .preview import Map, Preview, Symbol, preview_grid
from .saved import drawing, save_world, world_to_text
from .structured import read_json, read_npy
from .text import read_text

__all__ = [
    "ROLES",
    "Map",
    "MapError",
    "MapNotice",
    "Preview",
    "Symbol",
    "drawing",
    "load_map",
    "load_world",
    "preview_file",
    "preview_map",
    "save_world",
    "world_to_text",
]

JSON_OPENING = re.compile(r'\{|\[\s*["\'\[{]')


class MapNotice(UserWarning):
    """Something that `load_world` had to assume about a file."""


def preview_map(
    data: bytes | str,
    *,
    filename: str = "",
    name: str | None = None,
    walls: Collection[str] | None = None,
    roles: Mapping[str, str] | None = None,
    max_side: int = limits.MAX_SIDE,
) -> Preview:
    """Read an upload or pasted text as far as its legend; `.to_map()` finishes the job.

    `name` picks one of several mazes (by default the first), `walls` lists the wall symbols, and
    `roles` gives any symbol one of ROLES. `filename` only names the map.
    """
    if not isinstance(data, bytes | str):
        raise checks.refuse("data", data, "bytes or text")
    if len(data) > limits.MAX_MAP_BYTES:
        raise MapError(f"the map is larger than the limit of {limits.MAX_MAP_BYTES / 1e6:g} MB")
    grid = _read(data.encode() if isinstance(data, str) else data, name)
    if name is not None and name != grid.name:
        raise checks.refuse("name", name, "left out, as this file holds a single map")
    rows, cols = len(grid.rows), len(grid.rows[0].cells)
    if max(rows, cols) > max_side:
        raise MapError(
            f"the map is {rows}×{cols} cells, and the limit here is {max_side}×{max_side}; "
            f"`cogeo solve` and Python's load_world take up to {limits.MAX_SIDE}×{limits.MAX_SIDE}"
        )
    return preview_grid(grid, PurePath(filename).stem, walls, roles)


def preview_file(path: FilePath, **options: Any) -> Preview:
    """`preview_map` for a file, reading no more of it than the limit."""
    if not isinstance(path, str | os.PathLike):
        raise checks.refuse("path", path, "the path of a map file")
    with Path(path).open("rb") as file:
        data = file.read(limits.MAX_MAP_BYTES + 1)
    return preview_map(data, filename=os.fspath(path), **options)


def load_map(
    path: FilePath,
    *,
    walls: Collection[str] | None = None,
    name: str | None = None,
    roles: Mapping[str, str] | None = None,
    **settings: Any,
) -> Map:
    """A file's world, start, goal, notices and name.

    The keywords are those of `preview_map`, except that a file of several mazes needs `name`.
    `neighbourhood`, `wrap`, `slip` and `bump_cost` are passed to the world.
    """
    preview = preview_file(path, walls=walls, name=name, roles=roles)
    if name is None and len(preview.names) > 1:
        raise MapError(f"the file holds several mazes, so give a name: {listed(preview.names)}")
    return preview.to_map(**settings)


def load_world(
    path: FilePath,
    *,
    walls: Collection[str] | None = None,
    name: str | None = None,
    roles: Mapping[str, str] | None = None,
    **settings: Any,
) -> GridWorld:
    """The world of `load_map`. Its notices become MapNotice warnings."""
    loaded = load_map(path, walls=walls, name=name, roles=roles, **settings)
    for notice in loaded.notices:
        warnings.warn(notice, MapNotice, stacklevel=2)
    return loaded.world


def _read(data: bytes, name: str | None) -> Grid:
    if data.startswith(np.lib.format.MAGIC_PREFIX):
        return read_npy(data)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MapError("the file is neither UTF-8 text nor .npy; save it as one of those") from None
    # A code fence comes along with a paste. Blanking it keeps the line numbers.
    lines = ["" if line.startswith("```") else line for line in text.splitlines()]
    text = "\n".join(lines)
    if JSON_OPENING.match(text.lstrip()) or text.rstrip().endswith(("]", "}")):
        return read_json(text, name)
    return read_text(lines)
