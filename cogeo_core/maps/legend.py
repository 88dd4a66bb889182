"""What each symbol of a map means. Sources disagree, so the rest of the file decides."""

from __future__ import annotations

import re
import reprlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from .. import checks
from .grid import MapError, as_symbol, listed

ROLES = ("free", "wall", "start", "goal")
Roles = dict[str, str | None]

FLOORS = frozenset(".-_·□⬜")
HAZARDS = {"H": "holes", "HOLE": "holes", "L": "lava", "LAVA": "lava"}
WORDS = {
    **dict.fromkeys(["FREE", "FLOOR", "OPEN", "EMPTY", "PATH", "SPACE", "LIGHT"], "free"),
    **dict.fromkeys(["WALL", "BLOCK", "BLOCKED", "OBSTACLE", "DARK", "HOLE", "LAVA"], "wall"),
    **dict.fromkeys(["START", "AGENT", "BEGIN", "ENTRANCE"], "start"),
    **dict.fromkeys(["GOAL", "END", "EXIT", "FINISH", "TARGET"], "goal"),
}
USUAL: Mapping[str, str] = {
    **dict.fromkeys([*FLOORS, " ", "", "0", "F"], "free"),
    **dict.fromkeys("#XW@%TO█■⬛HL1", "wall"),
    **dict.fromkeys("SA", "start"),
    **dict.fromkeys("GE", "goal"),
    **WORDS,
}
DRAWN_FLOORS = {symbol for symbol, role in USUAL.items() if role == "free"} - {" ", "", "F"}
MOVING_AI = {**dict.fromkeys(".GS", "free"), **dict.fromkeys("@OTW", "wall")}
WORD = re.compile(r"(?<![^\W\d_])(?:[A-Z]?[^\W\d_A-Z]{2,}+|[A-Z]{2,}+)(?![^\W\d_])")


def words(text: str) -> set[str]:
    """The words of a text, in capitals. A run of symbols, such as SFFH or bbb, is none."""

    def is_word(run: str) -> bool:
        letters = set(run.upper())
        varied = len(letters) > 1 and not letters <= USUAL.keys()
        return varied or run.istitle() or run.upper() in WORDS

    return set(map(str.upper, filter(is_word, WORD.findall(text))))


def has_floor(cells: Iterable[str]) -> bool:
    """Whether the floor has a symbol of its own; if not, blanks are the floor."""
    counts = _in_capitals(Counter(cells))
    return counts["F"] > 1 or not DRAWN_FLOORS.isdisjoint(counts)


def usual_roles(counts: Counter[str], format: str) -> Roles:
    """Each symbol's conventional role, in either letter case; None if it has none, or several."""
    if format == "movingai":
        return {symbol: MOVING_AI.get(symbol.upper()) for symbol in counts}
    table: Roles = dict(USUAL)
    seen = _in_capitals(counts)
    floors = DRAWN_FLOORS & seen.keys()
    second_mark = None if any(USUAL.get(symbol) == "goal" for symbol in seen) else "goal"
    if has_floor(counts.elements()):
        table[""] = None  # a missing value
    if floors or (seen["F"] == 1 and (seen[" "] or seen[""])):
        table["F"] = second_mark  # the finish, since it is not FrozenLake's ground
    if not (floors or seen[" "] or seen[""] or seen["F"]):
        table["O"] = None  # With no other floor, it is as likely "open" as "obstacle".
    if seen["A"] == seen["B"] == 1:
        table["B"] = second_mark
    if seen["2"] == seen["3"] == 1:
        table |= {"2": "start", "3": second_mark}
    if sum(seen[symbol] for symbol in FLOORS) > seen["0"]:
        table |= dict.fromkeys("0123456789", "wall")
    elif seen["0"]:
        table |= dict.fromkeys([*FLOORS, " "])  # A stray dash among numbers is a missing value.
    return {symbol: table.get(symbol.upper()) for symbol in counts}


def _in_capitals(counts: Counter[str]) -> Counter[str]:
    merged: Counter[str] = Counter()
    for symbol, count in counts.items():
        merged[symbol.upper()] += count
    return merged


def assign_roles(
    counts: Counter[str],
    format: str,
    walls: Collection[str] | None,
    roles: Mapping[str, str] | None,
    costs: Mapping[str, float],
) -> tuple[Roles, set[str], list[str]]:
    """The usual roles under the caller's choices, the symbols so chosen, and what was assumed.

    Symbols that stand for `costs` are floor, except for 0, which may be a wall.
    """
    others = Counter({symbol: count for symbol, count in counts.items() if symbol not in costs})
    usual = usual_roles(others, format) | {s: "free" if costs[s] > 0 else None for s in costs}
    assigned = {symbol: usual[symbol] for symbol in counts}
    chosen = {} if walls is None else _with_walls(assigned, counts, walls)
    if roles is not None and not isinstance(roles, Mapping):
        raise checks.refuse("roles", roles, "a mapping from symbol to role")
    for symbol, role in (roles or {}).items():
        checks.one_of(f"the role of {reprlib.repr(symbol)}", role, ROLES)
        chosen |= dict.fromkeys(_spellings(symbol, counts), role)
    assumed = {symbol: role for symbol, role in assigned.items() if symbol not in chosen}
    return assigned | chosen, set(chosen), _notices(assumed, format)


def _spellings(symbol: object, counts: Counter[str]) -> list[str]:
    """The file's spellings of a symbol that the caller named: itself, or else in any case."""
    if str(symbol) in counts:
        return [str(symbol)]
    return [found for found in counts if found.upper() == as_symbol(symbol).upper() != ""]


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


def _notices(assumed: Roles, format: str) -> list[str]:
    walls = [symbol for symbol, role in assumed.items() if role == "wall"]
    hazards = {"W": "water"} if format == "movingai" else HAZARDS
    notices = [
        f"{symbol!r} marks {hazards[symbol.upper()]}, which cogeo does not model: read as a wall."
        for symbol in walls
        if symbol.upper() in hazards
    ]
    if (digits := sorted(filter(str.isdigit, walls))) and walls != ["1"]:
        notices.append(f"These digits are read as walls: {listed(digits)}.")
    if assumed.get("2") == "start":
        notices.append("2 is read as the start, and 3 as the goal.")
    return notices
