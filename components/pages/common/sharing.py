"""Presenting and sharing: the keys of a teacher's link, and the header's Present and Share."""

from __future__ import annotations

from typing import Any

import segno
from dash import html
from dash.development.base_component import Component

from ...ui.controls import Widget, button
from ...ui.panels import action
from ...ui.updates import Prop, Updates
from ...view import SCHEMA, Setting, View
from ...view.settings import flag, text


def _controls(key: str) -> Setting[tuple[str, ...]]:
    def convert(listed: str) -> tuple[str, ...]:
        names = tuple(filter(None, listed.split(",")))
        if not set(names) <= {*SCHEMA, "all"}:
            raise ValueError
        return names

    return Setting(key, (), "all, or a list of keys such as beta,rows", convert)


# The browser acts on these (assets/teaching/). They guide a class, and protect nothing.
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
