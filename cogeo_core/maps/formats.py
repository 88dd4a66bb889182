"""Telling a file's format from its content, and handing it to that format's reader."""

from __future__ import annotations

import re

import numpy as np

from . import pictures
from .grid import Grid, MapError
from .layout import Layout
from .literals import find_literal, parse_literal
from .structured import read_lists, read_npy
from .text import read_text

UNREAD = {
    b"PK\x03\x04": "a zip archive, such as .xlsx or .npz; save the sheet as CSV, an array as .npy",
    b"\xd0\xcf\x11\xe0": "an Excel .xls workbook; save the sheet as CSV",
    b"MATLAB ": "a MATLAB .mat file; save the matrix as CSV, with writematrix",
    b"\xff\xd8\xff": "a JPEG picture; save it as PNG",
    b"GIF8": "a GIF picture; save it as PNG",
}
MATLAB_MATRIX = re.compile(r"(\s*)\[((?=[^;\n]*+[;\n])[-+.,;\s0-9]+)\]")


def read_grid(data: bytes, name: str | None, layout: Layout) -> Grid:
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
    literal = find_literal("\n".join(lines))
    if literal is None:
        return read_text(lines, layout)
    if matrix := MATLAB_MATRIX.fullmatch(literal):
        return read_text(re.split(r";[ \t]*\n?|\n", matrix[1] + matrix[2]), layout)
    return read_lists(parse_literal(literal), name)
