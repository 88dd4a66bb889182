"""Lists as programs write and print them: JSON, and the notations of Python, NumPy and C."""

from __future__ import annotations

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from .grid import NUMBER, MapError, as_symbol, listed

# Brackets, perhaps after comments, `maze =` or `np.array(`; or else one quoted row a line.
BRACKETED = re.compile(
    r"\s*+(?:(?://|# ).*\s*+)*+(?:\w[\w .\[\]]*+=\s*+)?(?:[\w.]++\()?"
    r"((?:\{|\[(?=\s*+[-\"'\[({#0-9]))(?s:.*))"
)
QUOTED_ROWS = re.compile(r"""(?:\s*+(["'])[^"'\n]{2,}+\1,?[ \t]*+(?:\n|$))++\s*""")
TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|(?://|# ).*|[\w.+-]+|[^\s,]""")


def find_literal(text: str) -> str | None:
    """The list or object that the text is, on the same lines; None if it is something else."""
    if match := BRACKETED.match(text):
        end = max(match[1].rfind("]"), match[1].rfind("}")) + 1
        return "\n" * text.count("\n", 0, match.start(1)) + match[1][: end or None]
    return f"[{text}]" if QUOTED_ROWS.fullmatch(text) else None


def parse_literal(text: str) -> Any:
    try:
        try:
            return json.loads(text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            with suppress(json.JSONDecodeError):
                values = json.loads(_as_json(text), object_pairs_hook=_without_repeats)
                return values[0] if len(values) == 1 else values  # rows printed one by one
            place = f"line {error.lineno}, column {error.colno}"
            raise MapError(f"{place}: not valid JSON or a printed list ({error.msg})") from None
    except RecursionError:
        raise MapError("the JSON is nested too deeply to be a map") from None


def _as_json(text: str) -> str:
    """The values in `text` as a JSON list, whatever their quotes, commas and brackets."""
    brackets = str.maketrans("()", "[]") if ":" in text else str.maketrans("(){}", "[][]")
    parts = ["["]
    for match in TOKEN.finditer(text):
        token = match[0]
        if token.startswith(("//", "# ")):
            continue
        if token in "()[]{}:":
            token = token.translate(brackets)
        elif token in ("null", "None"):
            token = "null"
        elif NUMBER.fullmatch(as_symbol(token)):  # True and False are 1 and 0.
            token = as_symbol(token)
        elif token[0] != '"':
            token = json.dumps(token.strip("'"))
        if parts[-1] not in "[{:" and token not in "]}:":
            parts.append(",")
        parts.append(token)
    return "".join(parts) + "]"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if repeated := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise MapError(f"the JSON has more than one entry named {listed(repeated)}")
    return dict(pairs)
