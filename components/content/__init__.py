"""What the dashboard teaches, as TOML: the glossary, the gallery and the lessons.

The glossary is read here, since every card links to it. pages/lessons reads the rest.
"""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    formula: str = ""
    see: Sequence[str] = ()  # the slugs of related terms


@cache
def glossary() -> Mapping[str, Term]:
    """The terms by slug, each after those that it builds on."""
    entries = tomllib.loads((FOLDER / "glossary.toml").read_text(encoding="utf-8"))
    return {slug: Term(**entry) for slug, entry in entries.items()}
