"""Telling a file's format from its content, and handing it to that format's reader."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from . import pictures, saved
from .graph_files import XML, Graph, is_node_link, read_graphml, read_node_link
from .graph_tables import is_edge_table, read_edge_list, read_matrix
from .grid import Grid, MapError
from .layout import Layout
from .literals import find_literal, parse_literal
from .preview import Map
from .structured import read_lists, read_npy
from .text import read_text
from .thin_walls import is_thin_wall_drawing, read_thin_walls

UNREAD = {
    b"PK\x03\x04": "a zip archive, such as .xlsx or .npz; save the sheet as CSV, an array as .npy",
    b"\xd0\xcf\x11\xe0": "an Excel .xls workbook; save the sheet as CSV",
    b"MATLAB ": "a MATLAB .mat file; save the matrix as CSV, with writematrix",
    b"\xff\xd8\xff": "a JPEG picture; save it as PNG",
    b"GIF8": "a GIF picture; save it as PNG",
    b"graph [": "a graph in GML; save it as GraphML",
}
GRAPH_TABLES = {"edges": read_edge_list, "matrix": read_matrix}
MARKDOWN_TABLE = re.compile(r"^[ \t]*+\| .*+\n[ \t]*+\|(?: ?:?-{2,}+:? ?\|){2,}+[ \t]*+$", re.M)
MATLAB_MATRIX = re.compile(r"(\s*)\[((?=[^;\n]*+[;\n])[-+.,;\s0-9]+)\]")


def read_content(data: bytes, name: str | None, layout: Layout) -> Grid | Graph | Map:
    """A grid of symbols, a graph, or a saved world that is no grid."""
    found = _read(data, name, layout)
    if layout.kind in GRAPH_TABLES and isinstance(found, Grid):
        return GRAPH_TABLES[layout.kind](found, layout)
    return found


def _read(data: bytes, name: str | None, layout: Layout) -> Grid | Graph | Map:
    if data.startswith(np.lib.format.MAGIC_PREFIX):
        return read_npy(data)
    if pictures.SIGNATURE.match(data):
        return pictures.read_picture(data, layout.cell_size)
    for signature, what in UNREAD.items():
        if data.startswith(signature):
            raise MapError(f"this file is {what}")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MapError("the file is not UTF-8 text, .npy, PNG or PGM; save it as one") from None
    # A code fence comes along with a paste. Blanking lines keeps the numbers of the others.
    lines = [
        "" if number < (layout.skip or 0) or line.startswith("```") else line
        for number, line in enumerate(text.splitlines())
    ]
    text = "\n".join(lines)
    if XML.match(text):
        return read_graphml(text)
    literal = find_literal(text)
    if literal is None:
        return _read_lines(lines, layout)
    if matrix := MATLAB_MATRIX.fullmatch(literal):
        return _read_lines(re.split(r";[ \t]*\n?|\n", matrix[1] + matrix[2]), layout)
    return read_data(parse_literal(literal), name)


def read_data(content: Any, name: str | None) -> Grid | Graph | Map:
    """What a JSON file holds."""
    if is_node_link(content):
        return read_node_link(content)
    if isinstance(content, dict) and "successors" in content and "format" in content:
        world, fields = saved.read_arrays(content)
        return Map(world, fields["start"], fields["goal"], name=fields["name"] or "")
    rows = isinstance(content, list) and all(isinstance(row, str) for row in content)
    if rows and is_thin_wall_drawing(content):
        return read_thin_walls(content)
    return read_lists(content, name)


def _read_lines(lines: list[str], layout: Layout) -> Grid | Graph:
    if layout.kind in GRAPH_TABLES:
        return GRAPH_TABLES[layout.kind](lines, layout)
    if not layout.kind and is_edge_table(lines, layout):
        return read_edge_list(lines, layout)
    if layout.separator is None and is_thin_wall_drawing(lines):
        return read_thin_walls(lines)
    try:
        return read_text(lines, layout)
    except MapError:
        if MARKDOWN_TABLE.search("\n".join(lines)):
            raise MapError("this is a Markdown table; save it as CSV") from None
        raise
