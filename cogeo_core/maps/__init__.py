"""Worlds from files: text grids, Moving AI maps, tables, .npy, JSON, pictures, graphs.

The format is told from the content, so a file, an upload and pasted text all read alike:

    bytes → Grid (symbols and their places) → Preview (with a legend) → Map (with a GridWorld)
    bytes → Graph (nodes and edges) → GraphPreview (with rules for actions) → Map (with a World)
"""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from .. import checks, limits
from ..files import FilePath
from ..world import World
from .formats import read_content, read_data
from .graph_files import Graph
from .graph_preview import GRAPH_SETTINGS, GraphPreview, preview_graph
from .grid import Grid, MapError, listed
from .layout import KINDS, SEPARATORS, Layout
from .legend import ROLES
from .preview import Map, Preview, SavedPreview, Symbol, preview_grid
from .saved import SETTINGS, drawing, save_world, stated_settings, world_to_dict, world_to_text

__all__ = [
    "GRAPH_SETTINGS",
    "KINDS",
    "ROLES",
    "SEPARATORS",
    "SETTINGS",
    "GraphPreview",
    "Layout",
    "Map",
    "MapError",
    "MapNotice",
    "Preview",
    "SavedPreview",
    "Symbol",
    "drawing",
    "load_map",
    "load_world",
    "preview_file",
    "preview_map",
    "save_world",
    "stated_settings",
    "world_from_dict",
    "world_to_dict",
    "world_to_text",
]


AnyPreview = Preview | GraphPreview | SavedPreview

SAVED_OPENING = re.compile(rb'.{0,20}"format": *"cogeo-world"', re.DOTALL)


class MapNotice(UserWarning):
    """Something that `load_world` had to assume about a file."""


def preview_map(
    data: bytes | str,
    *,
    filename: str = "",
    name: str | None = None,
    walls: Collection[str] | None = None,
    roles: Mapping[str, str] | None = None,
    digit_costs: bool = False,
    max_side: int = limits.MAX_SIDE,
    **layout: Any,
) -> AnyPreview:
    """Read an upload or pasted text as far as its legend; `.to_map()` finishes the job.

    Parameters
    ----------
    data : bytes or str
        The content of a map file.
    filename : str, optional
        Only names the map.
    name, walls, roles, digit_costs, kind, separator, skip, index, cell_size
        As for `load_map`, except that the first of several mazes is read by default.
    max_side : int, optional
        The most rows or columns to accept.

    Returns
    -------
    Preview, GraphPreview or SavedPreview
        For a grid, the cells' symbols and the role of each, or None where it is unknown. For a
        graph, its nodes, edges and choices. A saved world that is no grid has only `to_map`.

    Raises
    ------
    MapError
        If the content is neither a rectangle of cells nor a graph, or is too large.

    Examples
    --------
    >>> preview_map("S.~\\n..G").roles
    {'S': 'start', '.': 'free', '~': None, 'G': 'goal'}
    >>> preview_map("S.~\\n..G", roles={"~": "wall"}).to_map().world.walls
    (2,)
    """
    if not isinstance(data, bytes | str):
        raise checks.refuse("data", data, "bytes or text")
    # No character is shorter than a byte, so this much is enough to tell that text is too long.
    data = data[: limits.MAX_SAVED_BYTES + 1].encode() if isinstance(data, str) else data
    if len(data) > (limit := _byte_limit(data)):
        raise MapError(f"the map is larger than the limit of {limit / 1e6:g} MB")
    if isinstance(walls, str | list | tuple | set) and {"-", "|"} <= set(walls):
        layout["separator"] = layout.get("separator") or ""  # Drawn lines are cells, then.
    found, stem = read_content(data, name, Layout(**layout)), PurePath(filename).stem
    if name is not None and not (isinstance(found, Grid) and name == found.name):
        raise checks.refuse("name", name, "left out, as this file holds a single map")
    if isinstance(found, Grid):
        rows, cols, side = len(found.rows), len(found.rows[0].cells), limits.MAX_SIDE
        if max(rows, cols) > max_side:
            raise MapError(
                f"the map is {rows}×{cols} cells, and the limit here is {max_side}×{max_side}; "
                f"`cogeo solve` and Python's load_world take up to {side}×{side}"
            )
    return _preview(found, stem, walls, roles, checks.flag("digit_costs", digit_costs))


def _byte_limit(data: bytes) -> int:
    return limits.MAX_SAVED_BYTES if SAVED_OPENING.match(data) else limits.MAX_MAP_BYTES


def _preview(
    found: Grid | Graph | Map,
    stem: str = "",
    walls: Collection[str] | None = None,
    roles: Mapping[str, str] | None = None,
    digit_costs: bool = False,
) -> AnyPreview:
    if isinstance(found, Grid):
        return preview_grid(found, stem, walls, roles, digit_costs)
    if isinstance(found, Graph):
        return preview_graph(found, stem)
    return SavedPreview(replace(found, name=found.name or stem))


def world_from_dict(content: Mapping[str, Any]) -> World:
    """The world in the content of a saved world.

    Parameters
    ----------
    content : dict
        What `world_to_dict` gives, or a saved world's JSON, parsed.

    Returns
    -------
    World

    Examples
    --------
    >>> ring = World([[[1]], [[0]]], chances=1, costs=2, names=["here", "there"])
    >>> world_from_dict(world_to_dict(ring)) == ring
    True
    """
    if not isinstance(content, Mapping) or "format" not in content:
        raise checks.refuse("content", content, "the content of a saved world")
    return _preview(read_data(dict(content), None)).to_map().world


def preview_file(path: FilePath, **options: Any) -> AnyPreview:
    """`preview_map` for a file, reading no more of it than the limit."""
    if not isinstance(path, str | os.PathLike):
        raise checks.refuse("path", path, "the path of a map file")
    with Path(path).open("rb") as file:
        data = file.read(limits.MAX_MAP_BYTES + 1)
        data += file.read(_byte_limit(data) - limits.MAX_MAP_BYTES)
    return preview_map(data, filename=os.fspath(path), **options)


def load_map(
    path: FilePath,
    *,
    walls: Collection[str] | None = None,
    name: str | None = None,
    roles: Mapping[str, str] | None = None,
    digit_costs: bool = False,
    kind: str | None = None,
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
        A text grid, table, Moving AI map, .npy, JSON, printed list, PNG, PGM or saved world;
        or a graph, as an edge list, adjacency matrix, GraphML or node-link JSON.
    walls : collection of str, optional
        The wall symbols, such as "#X" or "0". The usual ones that it leaves out become floor.
    name : str, optional
        Which maze to read, in a file of several.
    roles : mapping, optional
        "free", "wall", "start" or "goal" for any symbol.
    digit_costs : bool
        Whether a cell's number is the cost of entering it.
    kind : {"grid", "edges", "matrix"}, optional
        What a table holds. An adjacency matrix needs this, as does an edge list with no header.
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
        override the file's. A file that does not define its moves gets four. For a graph,
        `directed` and the keywords of `World.from_graph`, such as `actions`, `cost` and `blocked`.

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
    preview = preview_file(
        path, walls=walls, name=name, roles=roles, digit_costs=digit_costs, kind=kind, **layout
    )
    if name is None and len(preview.names) > 1:
        raise MapError(f"the file holds several mazes, so give a name: {listed(preview.names)}")
    return preview.to_map(**settings)


def load_world(path: FilePath, **options: Any) -> World:
    """Read the world in a map file.

    Parameters
    ----------
    path : str or path
        The file.
    **options
        The keywords of `load_map`: `walls`, `name`, `roles`, `digit_costs`, `kind`, `separator`,
        `skip`, `index`, `cell_size`, and settings of the world such as `slip` or `actions`.

    Returns
    -------
    World
        A GridWorld, if the file holds a grid.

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
    >>> world.walls, world.neighbourhood
    ((2,), 'moore')
    """
    loaded = load_map(path, **options)
    for notice in loaded.notices:
        warnings.warn(notice, MapNotice, stacklevel=2)
    return loaded.world
