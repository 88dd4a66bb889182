"""The three file formats. Each keeps every digit, and says what made it."""

from __future__ import annotations

import codecs
import csv
import io
import json
import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import IO, Any

import numpy as np

from .. import __version__
from ..solver import SOLVER_VERSION

FORMATS = ("csv", "json", "npz")
FORMAT_VERSION = 1
Settings = Mapping[str, Any]
Columns = Mapping[str, Collection[Any]]

# Where a formula could start. A spreadsheet that splits on semicolons or tabs ignores our quotes.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@＝＋－＠])')
_LONGEST_REPEATED = 200  # characters; a longer setting would swell the file if on every row
_CELLS_AT_ONCE = 100_000


def provenance(kind: str) -> dict[str, Any]:
    return {
        "format": f"cogeo-{kind}",
        "format_version": FORMAT_VERSION,
        "cogeo_version": __version__,
        "solver_version": SOLVER_VERSION,
    }


def table_csv(columns: Columns, settings: Settings, kind: str = "table") -> bytes:
    """One header row and the columns, then a column for each setting.

    Comment lines would need options to read, so the settings repeat on every row instead; a long
    one is on the first row only. An empty table gets one row, to hold them.

    Parameters
    ----------
    columns : dict
        Each column's name and values.
    settings : dict
        What made the table, such as `settings_of(world, agent)`.
    kind : str
        Recorded as the format `cogeo-<kind>`.

    Returns
    -------
    bytes

    Examples
    --------
    >>> table_csv({"state": [0, 1]}, {"beta": 0.3}).decode().splitlines()[1][:17]
    '0,0.3,cogeo-table'
    """
    return written(write_csv, columns, settings, kind)


def json_bytes(content: Mapping[str, Any], settings: Settings, kind: str) -> bytes:
    return written(write_json, content, settings, kind)


def npz_bytes(content: Mapping[str, Any], settings: Settings, kind: str) -> bytes:
    return written(write_npz, content, settings, kind)


def written(write: Callable[..., None], /, *args: Any, **kwargs: Any) -> bytes:
    """What `write(file, ...)` puts in a file."""
    file = io.BytesIO()
    write(file, *args, **kwargs)
    return file.getvalue()


def write_csv(file: IO[bytes], columns: Columns, settings: Settings, kind: str) -> None:
    lengths = {len(values) for values in columns.values()}
    if len(lengths) != 1:
        raise ValueError(f"columns must be of one length, not of lengths {sorted(lengths)}")
    recorded = {**settings, **provenance(kind)}
    names = [*columns, *(f"setting_{key}" if key in columns else key for key in recorded)]
    extra = [_cell(value) for value in recorded.values()]
    repeated = ["" if len(str(cell)) > _LONGEST_REPEATED else cell for cell in extra]
    words = (_cells(each) for each in (names, extra, *columns.values()) if not _is_floats(each))
    if not all(str(cell).isascii() for cells in words for cell in cells):
        file.write(codecs.BOM_UTF8)  # Excel needs it to read anything but ASCII as UTF-8
    writer = csv.writer(codecs.getwriter("utf-8")(file, "backslashreplace"))
    writer.writerow(map(_cell, names))
    rows = _rows(columns, lengths.pop())
    writer.writerow([*next(rows, [""] * len(columns)), *extra])
    writer.writerows([*row, *repeated] for row in rows)


def write_json(file: IO[bytes], content: Mapping[str, Any], settings: Settings, kind: str) -> None:
    """Strict JSON: NaN is null, and the infinities are "Infinity" and "-Infinity"."""
    entries = {**provenance(kind), "settings": settings, **content}
    for index, (key, value) in enumerate(entries.items()):
        file.write(f"{',' if index else '{'}\n{json.dumps(key)}: ".encode())
        if isinstance(value, np.ndarray) and value.ndim == 2 and len(value):
            # A row at a time: a whole matrix of Python floats takes four times its memory.
            for number, row in enumerate(value):
                file.write(f"{',' if number else '['}\n{_json(row)}".encode())
            file.write(b"]")
        else:
            file.write(_json(value).encode())
    file.write(b"\n}\n")


def write_npz(file: IO[bytes], content: Mapping[str, Any], settings: Settings, kind: str) -> None:
    """Arrays that load without pickle; `settings` is a JSON string."""
    entries: dict[str, Any] = {**provenance(kind), "settings": _json(settings), **content}
    np.savez(file, allow_pickle=False, **entries)


def _rows(columns: Columns, length: int) -> Iterator[tuple[object, ...]]:
    data = [each if isinstance(each, np.ndarray) else list(each) for each in columns.values()]
    step = _CELLS_AT_ONCE // len(data) + 1
    for first in range(0, length, step):
        blocks = (each[first : first + step] for each in data)
        yield from zip(*map(_cells, blocks), strict=True)


def _is_floats(values: object) -> bool:
    return isinstance(values, np.ndarray) and values.dtype.kind == "f" and values.ndim == 1


def _cells(values: Any) -> list[object]:
    if _is_floats(values):
        return [value if value == value else "" for value in values.tolist()]
    return [_cell(value) for value in values]


def _cell(value: object) -> object:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, int | float):
        return value
    text = _json(value) if isinstance(value, tuple | list | dict | np.ndarray) else str(value)
    # The apostrophe stops a spreadsheet from running the text as a formula.
    return _FORMULA.sub("'", text)


def _json(value: object) -> str:
    return json.dumps(_strict(value), allow_nan=False, separators=(",", ":"))


def _strict(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and np.isfinite(value).all():
        return value.tolist()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None if value != value else json.dumps(value)
    if isinstance(value, tuple | list):
        return [_strict(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _strict(item) for key, item in value.items()}
    return value
