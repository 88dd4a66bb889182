"""Presenting and sharing: the keys of a teacher's link, and the header's Present and Share."""

from __future__ import annotations

from typing import Any

import segno
from dash import html
from dash.development.base_component import Component

from ...ui.controls import Widget, button
from ...ui.panels import action
from ...ui.updates import Prop, Updates
from ...view import SCHEMA, Setting, View, keys
from ...view.settings import flag, text

# Keys that say where a reader is and how the page is shown, which no link can lock or hide.
UNRESTRICTED = (
    *("v", "present", "only", "hide", "lock"),
    *("lesson", "lesson_step", "guess", "figure", "term"),
)


def groups() -> dict[str, dict[str, Any]]:
    """The names by which `lock` and `hide` cover several keys. Each key is in one group."""
    shared = {
        "all_world": ("The world", [*(setting.key for setting in keys.WORLD), "world_name"]),
        "all_agent": ("The agent", [*(setting.key for setting in keys.AGENT), "initial_prior"]),
        "all_states": ("Start, goal and waypoints", ["start", "goal", "via", "goals"]),
    }
    taken = {*UNRESTRICTED, *(key for _, members in shared.values() for key in members)}
    rest = ("Pictures and experiments", [key for key in SCHEMA if key not in taken])
    named = shared | {"all_pages": rest}
    return {name: {"label": label, "keys": members} for name, (label, members) in named.items()}


def _controls(key: str) -> Setting[tuple[str, ...]]:
    def convert(listed: str) -> tuple[str, ...]:
        names = tuple(filter(None, listed.split(",")))
        if not {name.removeprefix("-") for name in names} <= {*SCHEMA, *groups(), "all"}:
            raise ValueError
        return names

    allowed = "a list of keys and groups, such as beta,all_world or all,-beta"
    return Setting(key, (), allowed, convert)


# The browser acts on these (assets/runtime/locks.js). They guide a class, and protect nothing.
PRESENT = flag("present")
ONLY = text("only", longest=40)
HIDE, LOCK = _controls("hide"), _controls("lock")


def layout() -> Component:
    present = button("Present", command="present", title="Large type, and keys for β and play")
    return html.Div([present, Widget("Share", id="share")], className="actions")


@action
def qr_code(view: View, address: Any) -> Updates:
    if not isinstance(address, str):
        raise ValueError("a QR code needs an address")
    try:
        image = segno.make_qr(address).svg_data_uri(light="#fff", border=3, omitsize=True)
    except segno.DataOverflowError:
        image = None
    return [Prop("share", "code", {"address": address, "image": image})]
