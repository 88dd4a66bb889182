"""How a file's cells are laid out, as far as the caller says so."""

from __future__ import annotations

from dataclasses import dataclass

from .. import checks, limits

KINDS = ("grid", "edges", "matrix")
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "none": ""}


@dataclass(frozen=True)
class Layout:
    """The keywords of `load_map` that say where the cells are. None leaves it to the reader."""

    kind: str | None = None
    separator: str | None = None
    skip: int | None = None
    index: bool | None = None
    cell_size: float | None = None

    def __post_init__(self) -> None:
        if self.kind is not None:
            checks.one_of("kind", self.kind, KINDS)
        if self.separator is not None:
            named = SEPARATORS.get(str(self.separator).lower(), self.separator)
            if not isinstance(named, str) or len(named) > 1 or named in ('"', "\r", "\n"):
                allowed = f"one character, or one of {', '.join(SEPARATORS)}"
                raise checks.refuse("separator", self.separator, allowed)
            object.__setattr__(self, "separator", named)
        if self.skip is not None:
            checks.whole_number("skip", self.skip, 0, limits.MAX_MAP_BYTES)
        if self.index is not None:
            checks.flag("index", self.index)
        if self.cell_size is not None:
            checks.number("cell_size", self.cell_size, 1, limits.MAX_MAP_PIXELS)
