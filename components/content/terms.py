"""The glossary."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    formula: str = ""
    see: Sequence[str] = ()  # the slugs of related terms


@cache
def glossary() -> Mapping[str, Term]:
    """The terms by slug, each after those that it builds on."""
    entries = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8"))
    return {slug: Term(**entry) for slug, entry in entries.items()}
