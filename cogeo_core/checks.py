"""Argument checks whose errors name the argument, its value and what is allowed."""

from __future__ import annotations

import reprlib
from collections.abc import Collection
from contextlib import suppress
from numbers import Integral, Real

import numpy as np


def refuse(name: str, value: object, allowed: str) -> ValueError:
    plain = value.item() if isinstance(value, np.generic) else value
    return ValueError(f"{name} must be {allowed}, not {reprlib.repr(plain)}")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise refuse(name, value, f"a whole number from {low:,} to {high:,}")
    return int(value)


def number(name: str, value: object, low: float, high: float) -> float:
    with suppress(OverflowError):  # an integer too large for a float
        if isinstance(value, Real) and not isinstance(value, bool) and low <= float(value) <= high:
            # Adding zero turns -0.0 into 0.0, so that equal settings also print alike.
            return float(value) + 0.0
    raise refuse(name, value, f"a number from {low:,g} to {high:,g}")


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise refuse(name, value, "True or False")
    return bool(value)


def one_of(name: str, value: object, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise refuse(name, value, "one of " + ", ".join(options))
    return value
