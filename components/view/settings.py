"""Kinds of setting. Declaring one adds it to SCHEMA, which links and controls both follow."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

T = TypeVar("T")

MAX_TEXT = 4000
# What an address has in place of a value that is too long for it (assets/runtime/long-values.js).
_KEPT = re.compile(r"kept\.[0-9a-f]{12}")


def as_text(value: object) -> str:
    """A value as a link spells it."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, tuple | list):
        return ",".join(map(as_text, value))
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return str(value)


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """One key of a link. `convert` raises ValueError for text that is not `allowed`.

    `label` is the screen's word for it, where that is not the key. The browser drops this key
    when one of the keys that it is `tied_to` changes.
    """

    key: str
    default: T
    allowed: str
    convert: Callable[[str], T]
    bounds: tuple[float, float] | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    tied_to: tuple[str, ...] = ()
    label: str = ""
    most: int | None = None  # entries, if it is a list
    longest: int = MAX_TEXT  # characters

    def __post_init__(self) -> None:
        if SCHEMA.setdefault(self.key, self) is not self:
            raise ValueError(f"the key {self.key} is declared twice")

    @property
    def name(self) -> str:
        """What a message calls it, so that both its control and its key can be found."""
        return f"{self.label} ({self.key})" if self.label else self.key

    def parse(self, text: str) -> T:
        if _KEPT.fullmatch(text):
            raise ValueError(
                f"{self.name} was too large for this link, and is kept only in the browser that "
                "made it. Ask its author for the world’s file, and import that under World."
            )
        try:
            if len(text) <= self.longest:
                return self.convert(text.strip())
        except ValueError:
            pass
        raise ValueError(f"{self.name} must be {self.allowed}, not {reprlib.repr(text)}.")

    def describe(self) -> dict[str, Any]:
        """What the browser needs to know."""
        bounds = self.bounds and [as_text(bound) for bound in self.bounds]
        described = {"default": as_text(self.default), "allowed": self.allowed, "bounds": bounds}
        return described | {
            "name": self.name,
            "whole": isinstance(self.default, int),
            "most": self.most,
            "tiedTo": self.tied_to,
        }


SCHEMA: dict[str, Setting[Any]] = {}

N = TypeVar("N", int, float)


def _within(kind: type[N], low: float, high: float) -> Callable[[str], N]:
    def convert(text: str) -> N:
        if not low <= (value := kind(text)) <= high:
            raise ValueError
        return value

    return convert


def number(key: str, default: float, low: float, high: float, label: str = "") -> Setting[float]:
    allowed = f"a number from {low:,g} to {high:,g}"
    return Setting(
        key, float(default), allowed, _within(float, low, high), (low, high), label=label
    )


def whole(
    key: str, default: int, low: int, high: int, hint: str = "", label: str = ""
) -> Setting[int]:
    allowed = f"a whole number from {low:,} to {high:,}{hint}"
    return Setting(key, default, allowed, _within(int, low, high), (low, high), label=label)


def state(key: str) -> Setting[int | None]:
    """A state number, which the view then checks against the world."""
    return Setting(key, None, "a state number, counted from 0", _within(int, 0, 2**31))


def several(
    key: str,
    kind: type[N],
    low: float,
    high: float,
    most: int,
    tied_to: tuple[str, ...] = (),
    label: str = "",
) -> Setting[tuple[N, ...]]:
    """A list, written with commas or spaces. It is empty by default."""
    one = _within(kind, low, high)

    def convert(text: str) -> tuple[N, ...]:
        if len(parts := text.replace(",", " ").split()) > most:
            raise ValueError
        return tuple(map(one, parts))

    noun = "whole numbers" if kind is int else "numbers"
    allowed = f"a list of up to {most} {noun} from {low:,g} to {high:,g}"
    return Setting(key, (), allowed, convert, tied_to=tied_to, label=label, most=most)


def choice(key: str, options: Mapping[str, str], default: str | None = None) -> Setting[str]:
    """One of `options`, which maps each value to its label. The first is the default."""

    def convert(text: str) -> str:
        if text.lower() not in options:
            raise ValueError
        return text.lower()

    allowed = "one of " + ", ".join(options)
    return Setting(key, default or next(iter(options)), allowed, convert, options=options)


def flag(key: str, default: bool = False) -> Setting[bool]:
    return Setting(key, default, "0 or 1", lambda text: _truth(text.lower()))


def _truth(text: str) -> bool:
    return bool(("0", "1", "false", "true").index(text) % 2)


def text(key: str, default: str = "", longest: int = MAX_TEXT) -> Setting[str]:
    return Setting(key, default, f"text of at most {longest:,} characters", str, longest=longest)
