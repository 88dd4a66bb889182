"""Read the gallery, the lessons that ship with cogeo, and those in the teacher's folder."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ...config import config
from ...content import FOLDER
from .formats import Exhibit, Lesson

MAX_BYTES, MAX_FILES = 100_000, 200
_ENDING = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)  # Notepad and TextEdit add the .txt
_FAULTS = {
    "missing": "this is missing",
    "extra_forbidden": "there is no such field",
    "string_type": "this must be text, in quotes",
    "string_too_short": "this must not be empty",
    "string_too_long": "this must have at most {max_length:,} characters",
    "int_type": "this must be a whole number, with no quotes",
    "list_type": 'this must be a list, such as ["one", "two"]',
    "too_short": "this must not be empty",
    "too_long": "there must be at most {max_length}",
    "model_type": "begin each step with [[step]], and give it a say",
}


@dataclass
class Library:
    """Each mapping is by a lesson's name in a link: its file's, less a leading number."""

    lessons: dict[str, Lesson] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)


def library() -> Library:
    """The lessons as they are on disk now, so that a teacher's edit needs no restart."""
    found, folder = Library(), config().lessons_dir
    paths = _files(FOLDER / "lessons")
    try:
        own = _files(folder) if folder else []
    except OSError as error:
        own, found.faults["/"] = [], f"The lessons folder cannot be read: {error.strerror}."
    if len(own) > MAX_FILES:
        found.faults["/"] = f"The folder has {len(own):,} lessons; the first {MAX_FILES} are read."
    taken = set(map(_name, own := own[:MAX_FILES]))
    for path in paths + own:
        name = _name(path)
        if path in paths and name in taken:  # the teacher's links keep their meaning
            name = f"built-in-{name}"
        if name in found.files:
            reason = f"{found.files[name]} already has the name “{name}”; rename this file"
            found.faults[f"/{path.name}"] = f"{path.name}: {reason}."
            continue
        found.files[name] = path.name
        if isinstance(lesson := _lesson(path), str):
            found.faults[name] = f"{path.name}: {lesson}."
        else:
            found.lessons[name] = lesson
    return found


def _name(path: Path) -> str:
    return re.sub(r"^\d+[-_ ]+(?=.)", "", _ENDING.sub("", path.name)).strip()


def _files(folder: Path) -> list[Path]:
    lessons = (path for path in folder.iterdir() if _ENDING.search(path.name))
    return sorted((path for path in lessons if not path.name.startswith(".")), key=_in_order)


def _in_order(path: Path) -> str:
    """So that 10 follows 9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.name.lower())


def _lesson(path: Path) -> Lesson | str:
    """The lesson in a file, or what is wrong with it."""
    try:
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            return f"a lesson must be a file of at most {MAX_BYTES:,} bytes"
        return _parse(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    except UnicodeDecodeError:
        return "it must be saved as UTF-8"


@lru_cache(maxsize=2 * MAX_FILES)
def _parse(text: str) -> Lesson | str:
    try:
        return Lesson.model_validate(tomllib.loads(text))
    except ValidationError as error:
        return "; ".join(map(_explain, error.errors()[:3]))
    except (ValueError, RecursionError) as error:
        return f"it is not valid TOML: {error}"


def _explain(fault: Mapping[str, Any]) -> str:
    """One of pydantic's errors, in the words of the manual."""
    where = "".join(f" {at + 1}" if isinstance(at, int) else f", {at}" for at in fault["loc"])[2:]
    message = fault["msg"].removeprefix("Value error, ")
    if where == "step" and fault["type"] == "list_type":
        message = "begin each step with [[step]], in double brackets"
    elif fault["type"] in _FAULTS:
        message = _FAULTS[fault["type"]].format(**fault.get("ctx", {}))
    return f"{where}: {message}" if where else message


@cache
def gallery() -> Mapping[str, Exhibit]:
    """The paper's figures, in order."""
    entries = tomllib.loads((FOLDER / "gallery.toml").read_text(encoding="utf-8"))
    return {key: Exhibit.model_validate(entry) for key, entry in entries.items()}
