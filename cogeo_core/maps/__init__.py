"""Worlds from files: text grids, Moving AI maps, tables, .npy, JSON, pictures, saved worlds.

The format is told from the content, so a file, an upload and pasted text all read alike:

    bytes → Grid (symbols and their places) → Preview (with a legend) → Map (with a GridWorld)
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Collection, Mapping
from pathlib import Path, PurePath
from typing import Any

from .. import checks, limits
from ..files import FilePath
from ..world import GridWorld
from .formats import read_grid
from .grid import MapError, listed
from .layout import SEPARATORS, Layout
from .legend import ROLES
from .preview import Map, Preview, Symbol, preview_grid
from .saved import SETTINGS, drawing, save_world, stated_settings, world_to_text

__all__ = [
    "ROLES",
    "SEPARATORS",
    "SETTINGS",
    "Layout",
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
    "stated_settings",
    "world_to_text",
]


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
    **layout: Any,
) -> Preview:
    """Read an upload or pasted text as far as its legend; `.to_map()` finishes the job.

    Parameters
    ----------
    data : bytes or str
        The content of a map file.
    filename : str, optional
        Only names the map.
    name, walls, roles, separator, skip, index, cell_size
        As for `load_map`, except that the first of several mazes is read by default.
    max_side : int, optional
        The most rows or columns to accept.

    Returns
    -------
    Preview
        The cells' symbols, with the role of each, or None where it is unknown.

    Raises
    ------
    MapError
        If the content is not a rectangle of cells, or is too large.

    Examples
    --------
    >>> preview_map("S.~\\n..G").roles
    {'S': 'start', '.': 'free', '~': None, 'G': 'goal'}
    >>> preview_map("S.~\\n..G", roles={"~": "wall"}).to_map().world.walls
    (2,)
    """
    if not isinstance(data, bytes | str):
        raise checks.refuse("data", data, "bytes or text")
    if len(data) > limits.MAX_MAP_BYTES:
        raise MapError(f"the map is larger than the limit of {limits.MAX_MAP_BYTES / 1e6:g} MB")
    grid = read_grid(data.encode() if isinstance(data, str) else data, name, Layout(**layout))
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
    separator: str | None = None,
    skip: int | None = None,
    index: bool | None = None,
    cell_size: float | None = None,
    **settings: Any,
) -> Map:
    """Read a map file: its world, its start and goal, and notices of what was assumed.

    Parameters
    ----------
    path : str or path
        A text grid, table, Moving AI map, .npy, JSON, printed list, PNG, PGM or saved world.
    walls : collection of str, optional
        The wall symbols, such as "#X" or "0". The usual ones that it leaves out become floor.
    name : str, optional
        Which maze to read, in a file of several.
    roles : mapping, optional
        "free", "wall", "start" or "goal" for any symbol.
    separator : str, optional
        What separates cells: a character, or "comma", "semicolon", "tab", "space" or "none".
    skip : int, optional
        The number of lines above the grid. If given, no other line is taken for a heading.
    index : bool, optional
        Whether the first column holds the rows' labels.
    cell_size : float, optional
        The side of a picture's cell, in pixels.
    **settings
        Keywords of `GridWorld`, such as `neighbourhood`, `cut_corners`, `wrap` and `slip`. They
        override the file's. A file that does not define its moves gets four.

    Returns
    -------
    Map
        With `world`, `start`, `goal`, `notices` and `name`.

    Raises
    ------
    MapError
        If the file cannot be read, or can be read in two ways. It is a ValueError.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "bend.csv").write_text("Start,,\\nX,X,\\nGoal,,\\n")
    ...     loaded = load_map(Path(folder, "bend.csv"))
    >>> loaded.start, loaded.goal, loaded.world.walls, loaded.world.neighbourhood
    (0, 6, (3, 4), 'manhattan')
    """
    layout = {"separator": separator, "skip": skip, "index": index, "cell_size": cell_size}
    preview = preview_file(path, walls=walls, name=name, roles=roles, **layout)
    if name is None and len(preview.names) > 1:
        raise MapError(f"the file holds several mazes, so give a name: {listed(preview.names)}")
    return preview.to_map(**settings)


def load_world(path: FilePath, **options: Any) -> GridWorld:
    """Read the world in a map file.

    Parameters
    ----------
    path : str or path
        The file.
    **options
        The keywords of `load_map`: `walls`, `name`, `roles`, `separator`, `skip`, `index`,
        `cell_size`, and settings of the world such as `neighbourhood` and `slip`.

    Returns
    -------
    GridWorld

    Raises
    ------
    MapError
        If the file cannot be read, or can be read in two ways. It is a ValueError.

    Warns
    -----
    MapNotice
        For each thing that had to be assumed.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "room.txt").write_text("..#\\n...\\n")
    ...     world = load_world(Path(folder, "room.txt"), neighbourhood="moore")
    >>> world == GridWorld(2, 3, "moore", walls=[2])
    True
    """
    loaded = load_map(path, **options)
    for notice in loaded.notices:
        warnings.warn(notice, MapNotice, stacklevel=2)
    return loaded.world
