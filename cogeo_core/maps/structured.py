"""Maps held as data: lists of rows, and NumPy arrays."""

from __future__ import annotations

import io
import math
import reprlib
import warnings
from dataclasses import replace
from tokenize import TokenError
from typing import Any

import numpy as np

from .. import checks, limits
from . import saved
from .grid import Grid, MapError, Row, as_symbol, check_size, listed

MARKS = {"start": "start", "goal": "goal", "end": "goal", "exit": "goal", "target": "goal"}
SIDES = {"rows": 0, "height": 0, "cols": 1, "columns": 1, "width": 1}


def read_lists(content: object, name: str | None) -> Grid:
    """One maze, one of several by name (the first, if `name` is None), or a saved world."""
    if not isinstance(content, dict):
        return _grid("json", content)
    if str(content.get("format")).startswith("cogeo"):
        fields = saved.read_fields(content)
        return replace(_grid("cogeo", content.get("grid")), **fields)
    names = tuple(key for key, value in content.items() if _is_rows(value))
    if not names:
        raise MapError('the JSON holds no maze: expected rows, as in {"name": ["S.#", "..G"]}')
    if name is not None and name not in names:
        raise checks.refuse("name", name, f"one of {listed(names)}")
    name = names[0] if name is None else name
    grid = replace(_grid("json", content[name]), name=name, names=names)
    shape = len(grid.rows), len(grid.rows[0].cells)
    marks: dict[str, Any] = {}
    notices, ignored = [], []
    for key, value in content.items():
        word = key.lower()
        if word in MARKS and key not in names and value is not None:
            marks[MARKS[word]] = _state(key, value, shape)
            if isinstance(value, list) and value[0] != value[1]:
                notices.append(f"{key!r} is read as [row, column], counted from 0.")
        elif word in SIDES and isinstance(value, int) and value != shape[SIDES[word]]:
            raise MapError(
                f"{key!r} is {reprlib.repr(value)}, but {reprlib.repr(name)} is "
                f"{shape[0]}×{shape[1]}; it must hold every cell, not a list of coordinates"
            )
        elif word not in SIDES and key not in names:
            ignored.append(key)
    if ignored:
        notices.append(f"Entries that are not mazes are ignored: {listed(ignored)}.")
    return replace(grid, notices=tuple(notices), **marks)


def _state(key: str, place: object, shape: tuple[int, int]) -> int:
    """The state at a place given as a number, [row, column], {row, col} or {x, y}."""

    def index(name: str, value: object, count: int) -> int:
        symbol = as_symbol(value)
        return checks.whole_number(name, int(symbol) if symbol.isdecimal() else value, 0, count - 1)

    if isinstance(place, dict):
        place = [place.get("row", place.get("y")), place.get("col", place.get("x"))]
    if not isinstance(place, list):
        return index(key, place, math.prod(shape))
    if len(place) != 2:
        raise checks.refuse(key, place, "a state number or [row, column]")
    row = index(f"the row of {key}", place[0], shape[0])
    return row * shape[1] + index(f"the column of {key}", place[1], shape[1])


def read_npy(data: bytes) -> Grid:
    """The header is checked first, since NumPy allocates whatever size it claims."""
    file = io.BytesIO(data)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Python's parser warns about some damaged headers.
            first = np.lib.format.read_magic(file) == (1, 0)
            read = np.lib.format.read_array_header_1_0
            shape, fortran, dtype = (read if first else np.lib.format.read_array_header_2_0)(file)
    except (ValueError, TypeError, LookupError, SyntaxError, TokenError, RecursionError):
        raise MapError("the .npy file's header is damaged") from None
    if dtype.kind not in "biufUS":
        raise MapError(f"a .npy map must hold numbers or text, not {dtype.name} values")
    if len(shape) not in ((1, 2) if dtype.kind in "US" else (2,)) or min(shape) < 1:
        raise MapError(f"a .npy map must have rows and columns, not shape {reprlib.repr(shape)}")
    check_size(shape[0], shape[-1])
    if not 0 < math.prod(shape) * dtype.itemsize <= len(data) - file.tell():
        raise MapError(f"the .npy file is cut short: it does not hold an array of shape {shape}")
    flat = np.frombuffer(data, dtype, math.prod(shape), file.tell())
    if dtype.kind == "U" and flat.view(f"{dtype.byteorder}u4").max() > 0x10FFFF:
        raise MapError("the .npy file's text is damaged")
    array = flat.reshape([int(side) for side in shape], order="F" if fortran else "C")
    return _grid("npy", (array.astype(str) if dtype.kind == "S" else array).tolist())


def _is_rows(value: object) -> bool:
    """Whether a value is a list of rows. A pair of numbers in quotes, ["0", "2"], is a place."""
    if not isinstance(value, list):
        return False
    place = len(value) == 2 and all(str(row).isdecimal() and len(str(row)) < 3 for row in value)
    return not place and any(isinstance(row, str | list) for row in value)


def _grid(format: str, content: object) -> Grid:
    if not isinstance(content, list):
        raise MapError(f"a map must be a list of rows, not {reprlib.repr(content)}")
    if len(content) > limits.MAX_SIDE:
        raise MapError(f"the map has {len(content):,} rows; the limit is {limits.MAX_SIDE}")
    rows = []
    for number, row in enumerate(content, 1):
        if not isinstance(row, str | list):
            raise MapError(f"row {number} must be a string or a list, not {reprlib.repr(row)}")
        check_size(len(content), len(row))
        if any(isinstance(cell, list | dict) for cell in row):
            raise MapError(f"row {number} holds lists or objects; each cell must be one symbol")
        if isinstance(row, list) and "..." in row:
            raise MapError(f"row {number} was shortened with '...' when printed; use numpy.save")
        rows.append(Row(number, row if isinstance(row, str) else [as_symbol(c) for c in row]))
    return Grid(format, rows, unit="row")
