"""Maps held as data: JSON lists of rows, and NumPy arrays."""

from __future__ import annotations

import io
import json
import math
import reprlib
import warnings
from collections import Counter
from dataclasses import replace
from tokenize import TokenError
from typing import Any

import numpy as np

from .. import checks, limits
from . import saved
from .grid import Grid, MapError, Row, as_symbol, check_size, listed


def read_json(text: str, name: str | None) -> Grid:
    """One maze, one of several by name (the first, if `name` is None), or a saved world."""
    try:
        content = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        rules = "It needs double quotes, and a comma between entries but none after the last"
        raise MapError(f"{place}: not valid JSON ({error.msg}). {rules}") from None
    except RecursionError:
        raise MapError("the JSON is nested too deeply to be a map") from None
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
    others = [key for key, value in content.items() if not _is_rows(value)]
    notices = (f"Entries that are not mazes are ignored: {listed(others)}.",) if others else ()
    return replace(_grid("json", content[name]), name=name, names=names, notices=notices)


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


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if repeated := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise MapError(f"the JSON has more than one entry named {listed(repeated)}")
    return dict(pairs)


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(row, str | list) for row in value)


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
        rows.append(Row(number, row if isinstance(row, str) else [as_symbol(c) for c in row]))
    return Grid(format, rows, unit="row")
