"""Tables of behaviour, from files as people save them or from a DataFrame."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable

from .. import checks, limits
from ..export import table_csv
from ..headers import HEADER_LINES, Header, possible_headers
from .errors import ReadingError

_SYNONYMS = {
    "participant": "subject",
    "column": "col",
    "x": "col",
    "y": "row",
    "goal_column": "goal_col",
    "goal_x": "goal_col",
    "goal_y": "goal_row",
}
_NAMES = ("state", "start", "goal", "action")  # columns in which 1.10 is not 1.1
_PADDING = re.compile(r"^0+|[.,]0*$")  # the zeros of 007 and of 7.0


class Upload(NamedTuple):
    """A file that is held in memory: its name and its bytes."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Table:
    """The rows of all sources, with standard names for the known columns.

    `rows` is indexed by the source's number and the line in it, or a DataFrame's row from 0.
    `columns` gives the heading that each standard name had, of all the `headings`.
    """

    rows: pd.DataFrame
    sources: tuple[str, ...]
    columns: dict[str, str]
    headings: tuple[str, ...]

    def place(self, position: int) -> str:
        source, line = self.rows.index[position]
        return f"line {line} of {self.sources[source]}" if self.sources[source] else f"row {line}"

    def refuse(self, faulty: Any, column: str, problem: str) -> None:
        """Raise an error about the first of the `faulty` rows, if there are any."""
        for position in np.flatnonzero(faulty)[:1]:
            value = self.rows[column].iloc[position]
            shown = "empty" if pd.isna(value) else f"“{text(value)[:60]}”"
            raise ValueError(f"{self.place(position)}: {column} is {shown}, {problem}")


def read_table(
    source: Any,
    known: Collection[str],
    needed: Sequence[Sequence[str]],
    columns: Mapping[str, str] | None,
) -> Table:
    """Read one source or several. A table must have all the columns of one entry of `needed`."""
    chosen = {checks.one_of("each key of columns", k, known): v for k, v in (columns or {}).items()}
    single = isinstance(source, str | os.PathLike | Upload | pd.DataFrame | Mapping | io.IOBase)
    sources = [source] if single or not isinstance(source, Iterable) else list(source)
    if not sources:
        raise ValueError("there are no files to read")
    frames, names, understood, room = [], [], dict[str, str](), limits.MAX_TABLE_BYTES
    seen: dict[str, None] = {}
    header, height = None, 0
    for each in sources:
        if isinstance(each, pd.DataFrame):
            frame = each.reset_index(drop=not any(each.index.names), allow_duplicates=True)
            name, frame = "", frame.loc[:, ~frame.columns.duplicated()]  # the first, as in a file
        else:
            name, data = each if isinstance(each, Upload) else _load(each, room)
            if (room := room - len(data)) < 0:
                most = limits.MAX_TABLE_BYTES // 10**6
                raise ValueError(f"the files are larger than the limit of {most} MB")
            lines, opening = _lines(name, data)
            # Finding a header takes longer than reading a small file, and a class's share one.
            if not header or opening[header.above : header.above + 1] != [header.line]:
                header = _header(name, known, needed, chosen, opening)
            height += lines.getvalue().count("\n")
            width = len(header.headings) + len(seen.keys() - map(str.strip, header.headings))
            _check_filled(name, height, width, limits.MAX_TABLE_BYTES - room)
            roles = {old: new for new, old in _standard(header.headings, known, chosen).items()}
            frame = _parse(name, lines, opening, header, roles)
        headings = _standard(frame.columns, known, chosen)
        _require(name, frame.columns, headings, needed)
        for key, heading in headings.items():
            if frame[heading].dtype == object and not all(map(is_hashable, frame[heading])):
                raise ValueError(
                    f"the column {key} holds lists, but a table needs a row for each state "
                    "visited; DataFrame.explode makes them"
                )
        seen |= dict.fromkeys(map(str, frame.columns))
        # A column that has a standard name, but was passed over for another, is kept apart.
        spare = {key: f"{key}_unused" for key in known if key not in headings.values()}
        frame = frame.rename(columns=spare | {old: new for new, old in headings.items()})
        frames.append(frame.dropna(how="all"))
        names.append(name)
        understood |= {key: str(heading) for key, heading in headings.items()}
        if sum(map(len, frames)) > limits.MAX_TABLE_ROWS:
            raise ValueError(
                f"the table is longer than the limit of {limits.MAX_TABLE_ROWS:,} rows"
            )
    for key in [key for key, heading in chosen.items() if heading != "" and key not in understood]:
        error = ReadingError(f"no column is headed “{chosen[key]}”, to read as {key}")
        error.headings, error.columns = tuple(seen), understood
        raise error
    rows = pd.concat(frames, keys=range(len(frames)), names=["source", "line"])
    if rows.empty:
        raise ValueError("the table has a header but no rows")
    return Table(rows, tuple(names), understood, tuple(seen))


def frame_csv(frame: pd.DataFrame, kind: str) -> bytes:
    """A table as an exported CSV, which records the settings in its `attrs`."""
    cells = frame.astype(object).where(frame.notna(), None)
    settings = {str(key): value for key, value in frame.attrs.items() if key not in frame}
    return table_csv({str(key): column.tolist() for key, column in cells.items()}, settings, kind)


def text(value: object) -> str:
    """A cell as text, with 3.0 as 3."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def numbers(values: Any) -> Any:
    """Cells as floats, with a decimal comma or point; NaN where a cell is not a number."""
    if pd.api.types.is_numeric_dtype(values):
        return pd.Series(values).to_numpy(dtype=float, na_value=np.nan)
    words = np.array([str(each).replace(",", ".") for each in values], dtype=object)
    return np.asarray(pd.to_numeric(words, errors="coerce"), dtype=float)


def _load(path: object, room: int) -> tuple[str, bytes]:
    if not isinstance(path, str | os.PathLike):
        raise checks.refuse("source", path, "a file, a list of files or a DataFrame")
    with Path(path).open("rb") as file:
        return os.fspath(path), file.read(room + 1)


def _standard(
    headings: Iterable[Any], known: Collection[str], chosen: Mapping[str, str]
) -> dict[str, Any]:
    """The heading for each standard name: the one chosen, or else its own, or else a synonym."""

    def plain(heading: object) -> str:
        return re.sub(r"[\W_]+", "_", str(heading).lower()).strip("_")

    by_plain = {plain(heading): heading for heading in reversed(list(headings))}
    found: dict[str, Any] = {}
    candidates = [*chosen.items(), *((key, key) for key in known)]
    for key, wanted in candidates + [(key, word) for word, key in _SYNONYMS.items()]:
        free = key in known and key not in found and chosen.get(key, wanted) == wanted
        if free and wanted != "" and plain(wanted) in by_plain:
            found[key] = by_plain.pop(plain(wanted))
    return found


def _require(
    name: str, headings: Collection[Any], found: Mapping[str, Any], needed: Sequence[Sequence[str]]
) -> None:
    nearest = min(needed, key=lambda keys: len(set(keys) - found.keys()))
    if missing := [key for key in nearest if key not in found]:
        cells = " (or row and col)" * (nearest[-1] == "state")
        has = ", ".join(str(heading)[:30] for heading in islice(headings, 12)) or "none"
        error = ReadingError(
            f"{name or 'the table'} has no column {' or '.join(missing)}. It needs "
            f"{', '.join(nearest)}{cells}; its columns are {has}. "
            "Rename a column, or say which one it is"
        )
        error.headings = tuple(str(heading).strip() for heading in headings)
        error.columns = {key: str(heading).strip() for key, heading in found.items()}
        raise error


def _header(
    name: str,
    known: Collection[str],
    needed: Sequence[Sequence[str]],
    chosen: Mapping[str, str],
    opening: Sequence[str],
) -> Header:
    """The header is the line, and the separator the one, that give the most known columns."""

    def merit(header: Header) -> tuple[bool, bool, int, bool]:
        found, spaced = _standard(cells := header.headings, known, chosen), header.separator == " "
        # A title can hold the same words, with spaces between them.
        complete = any(found.keys() >= set(keys) for keys in needed)
        return complete, not spaced, len(found) * (complete or not spaced), len(cells) > 1

    best = max(possible_headers(opening), key=merit)
    _require(name, best.headings, _standard(best.headings, known, chosen), needed)
    return best


def _lines(name: str, data: bytes) -> tuple[io.StringIO, list[str]]:
    """A file's text, and the lines among which its header may be."""
    try:
        lines = io.StringIO(data.decode("utf-8-sig"), newline=None)
    except UnicodeDecodeError:
        raise ValueError(f"{name} is not UTF-8 text; save it as CSV UTF-8") from None
    if not (opening := list(islice(lines, HEADER_LINES))):
        raise ValueError(f"{name} is empty")
    return lines, opening


def _check_filled(name: str, lines: int, columns: int, size: int) -> None:
    """Short lines are padded to the full width, so a few bytes could stand for many cells."""
    if lines * columns > 10 * size + 1_000_000:
        raise ValueError(
            f"with {name}, the table has {lines:,} lines and {columns:,} columns, but most lines "
            "lack most columns; delete the blank lines or the unused columns"
        )


def _parse(
    name: str, lines: io.StringIO, opening: list[str], header: Header, roles: Mapping[Any, str]
) -> pd.DataFrame:
    above, _, separator = header
    lines.seek(sum(map(len, opening[:above])))
    width = len(header.headings)
    if _has_row_names(header, opening):  # Give them the empty heading that pandas would write.
        lines, width = io.StringIO(f'""{separator}{lines.read()}'), width + 1
    try:
        frame = pd.read_csv(
            lines,
            sep=r"\s+" if separator == " " else separator,
            dtype=object,
            index_col=False,
            usecols=range(width),
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=["", "NA", "NaN", "nan", "N/A", "#N/A"],
            nrows=limits.MAX_TABLE_ROWS + 1,
            low_memory=False,
        )
    except ValueError as error:
        raise ValueError(f"{name} is not a table: {str(error).strip()}") from None
    frame.index += above + 2
    typed = {str(key).strip(): _typed(cells, roles.get(key)) for key, cells in frame.items()}
    return pd.DataFrame(typed, index=frame.index, copy=False)


def _has_row_names(header: Header, opening: list[str]) -> bool:
    """Whether each row starts with a name of its own that has no heading, as R writes it."""
    lines = filter(str.strip, opening[header.above + 1 :])
    rows = [header._replace(line=line).headings for line in lines]
    longer = all(len(row) == len(header.headings) + 1 for row in rows)
    return longer and any(row[-1] for row in rows) and len({row[0] for row in rows}) == len(rows)


def _typed(cells: Any, role: str | None) -> Any:
    """A column as numbers if they tell its cells apart, and else as trimmed text."""
    codes, spellings = pd.factorize(cells)
    distinct = [each.strip() for each in spellings.tolist()]
    values = numbers(distinct)
    whole = np.isfinite(values).all() and (values % 1 == 0).all()
    # Subjects 1.1 and 1.10 may each have a file of their own.
    if role in _NAMES or (role == "subject" and not whole) or not _tell_apart(values, distinct):
        values = pd.Index([each or None for each in distinct], dtype=str).array
    elif whole:
        values = pd.array(values.astype(np.int64), dtype="Int64")
    return pd.api.extensions.take(values, codes, allow_fill=True)


def _tell_apart(values: Any, cells: list[str]) -> bool:
    """Whether each cell is a number of its own. Trials 1.1 and 1.10 are not, nor are long ids."""
    if np.isnan(values).any() or (np.abs(values[np.isfinite(values)]) >= 2**53).any():
        return False
    count = len(np.unique(values))
    return count == len(cells) or count == len({_PADDING.sub("", cell) for cell in cells})
