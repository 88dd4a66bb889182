"""What each symbol of a map means. Sources disagree, so the rest of the file decides."""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from .. import checks
from .grid import MapError, as_symbol, listed

ROLES = ("free", "wall", "start", "goal")
Roles = dict[str, str | None]

BLANKS = (" ", "")
FLOORS = frozenset(".-_·")
WALLS = frozenset("#XW@%TO█")
HAZARDS = {"H": "holes", "L": "lava"}
MARKS = {"S": "start", "A": "start", "G": "goal", "E": "goal"}
USUAL: Mapping[str, str] = {
    **dict.fromkeys([*FLOORS, " ", "0", "F"], "free"),
    **dict.fromkeys([*WALLS, *HAZARDS, "1"], "wall"),
    **MARKS,
}
MOVING_AI = {**dict.fromkeys(".GS", "free"), **dict.fromkeys("@OTW", "wall")}


def has_floor(symbols: Iterable[str]) -> bool:
    """Whether the floor is drawn with a symbol of its own; if not, blanks are the floor."""
    return not (FLOORS | {"0"}).isdisjoint(symbols)


def usual_roles(counts: Counter[str], format: str) -> Roles:
    """Each symbol's conventional role, in either letter case; None if it has none, or several."""
    if format == "movingai":
        return {symbol: MOVING_AI.get(symbol.upper()) for symbol in counts}
    table: Roles = dict(USUAL)
    if not has_floor(counts):
        table[""] = "free"
    drawn = has_floor(counts) or any(blank in counts for blank in BLANKS)
    if drawn:
        # F is frozen ground when it is the only floor, and otherwise the finish.
        table["F"] = None if {"G", "g", "E", "e"} & counts.keys() else "goal"
    elif not {"F", "f"} & counts.keys():
        table["O"] = None  # With no other floor, it is as likely "open" as "obstacle".
    if sum(counts[symbol] for symbol in FLOORS) > counts["0"]:
        table |= dict.fromkeys("0123456789", "wall")
    elif "0" in counts:
        table |= dict.fromkeys([*FLOORS, " "])  # A stray dash among numbers is a missing value.
    return {symbol: table.get(symbol.upper()) for symbol in counts}


def assign_roles(
    counts: Counter[str],
    format: str,
    walls: Collection[str] | None,
    roles: Mapping[str, str] | None,
) -> tuple[Roles, list[str]]:
    """The usual roles with the caller's choices on top, and notices of what was assumed."""
    assigned = usual_roles(counts, format)
    chosen = {} if walls is None else _with_walls(assigned, counts, walls)
    if roles is not None and not isinstance(roles, Mapping):
        raise checks.refuse("roles", roles, "a mapping from symbol to role")
    for symbol, role in (roles or {}).items():
        checks.one_of(f"the role of {reprlib.repr(symbol)}", role, ROLES)
        chosen |= dict.fromkeys(_spellings(symbol, counts), role)
    assumed = [s for s, role in assigned.items() if role == "wall" and s not in chosen]
    return assigned | chosen, _notices(assumed, format)


def _spellings(symbol: object, counts: Counter[str]) -> list[str]:
    """The file's spelling of a symbol that the caller named, if the file has it."""
    options = (str(symbol), as_symbol(symbol), str(symbol).swapcase())
    return [option for option in options if option in counts][:1]


def _with_walls(usual: Roles, counts: Counter[str], walls: Collection[str]) -> Roles:
    """The named symbols are the only walls; what is usually a wall becomes floor."""
    if not isinstance(walls, Collection) or isinstance(walls, bytes):
        raise checks.refuse("walls", walls, 'the wall symbols, such as "#X" or ["0"]')
    whole = isinstance(walls, str) and walls and _spellings(walls, counts)
    named = whole or [found for symbol in walls for found in _spellings(symbol, counts)]
    freed = [symbol for symbol, role in usual.items() if role == "wall" and symbol not in named]
    if len(walls) and freed and not named:
        raise MapError(f"walls is {reprlib.repr(walls)}, but the map has only {listed(counts)}")
    rest = [symbol for symbol, _ in counts.most_common() if symbol not in named]
    if not freed and all(usual[symbol] != "free" for symbol in rest):
        freed = [symbol for symbol in rest if usual[symbol] is None][:1]
    return {**dict.fromkeys(freed, "free"), **dict.fromkeys(named, "wall")}


def _notices(walls: list[str], format: str) -> list[str]:
    hazards = {"W": "water"} if format == "movingai" else HAZARDS
    notices = [
        f"{symbol!r} marks {hazards[symbol.upper()]}, which cogeo does not model: read as a wall."
        for symbol in walls
        if symbol.upper() in hazards
    ]
    if any(symbol.isdigit() and symbol != "1" for symbol in walls):
        notices.append("Every digit is read as a wall.")
    return notices
