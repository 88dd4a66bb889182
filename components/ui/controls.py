"""Controls bound to the view's keys.

They are the browser's own inputs, drawn by assets/runtime/controls.js, so they follow the link
without a callback and work by keyboard, touch and screen reader.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

from dash import html
from dash.development.base_component import Component

from ..view import Setting
from ..view.settings import as_text


class Widget(html.Div):
    """A React component that assets/main.js lists, by name, with any props that JSON can hold.

    To Python it is a container like any other, so Dash finds its id and its children.
    """

    def __init__(self, kind: str, children: Any = None, **props: Any) -> None:
        super().__init__(children, **({"id": props["id"]} if "id" in props else {}))
        self.kind, self.props = kind, props

    def to_plotly_json(self) -> dict[str, Any]:
        props = self.props | {"children": self.children}
        return {"namespace": "cogeo_ui", "type": self.kind, "props": props}


def slider(
    setting: Setting[Any],
    label: str,
    stops: Sequence[float | str] = (),
    *,
    span: tuple[int, int] | None = None,
    name: str | None = None,
    ends: tuple[str, str] | None = None,
    box: bool = False,
    also: Setting[Any] | None = None,
) -> Component:
    """A slider over `stops` in rising order, or the whole numbers of `span`, or else the states.

    `name` is its accessible name, `ends` names its two ends, `box` adds a box for an exact value,
    and `also` is a second setting that it moves along with the first.
    """
    return Widget(
        "Slider",
        setting=setting.key,
        label=label,
        name=name or label.lower(),
        stops=[as_text(stop) for stop in stops],
        words=dict(setting.options),
        span=span,
        ends=ends,
        box=box,
        also=also and also.key,
    )


def entry(setting: Setting[Any], label: str, placeholder: str = "", lines: int = 1) -> Component:
    """A box for a number or for text, applied on Enter or on leaving it."""
    return Widget("Entry", setting=setting.key, label=label, placeholder=placeholder, lines=lines)


def segments(setting: Setting[str], label: str, only: Sequence[str] = ()) -> Component:
    """A row of exclusive buttons, for all of a choice's options or `only` some."""
    options = [(value, setting.options[value]) for value in only or setting.options]
    return Widget("Segments", setting=setting.key, label=label, options=options)


def select(setting: Setting[str], label: str) -> Component:
    return Widget("Select", setting=setting.key, label=label, options=[*setting.options.items()])


def switch(setting: Setting[bool], label: str) -> Component:
    return Widget("Switch", setting=setting.key, label=label)


def when(setting: Setting[Any], values: Sequence[Any], *children: Any, show: bool = True) -> Widget:
    """Show `children` only while the setting is one of `values` (or is not, if `show` is False)."""
    texts = [as_text(value) for value in values]
    return Widget("When", list(children), setting=setting.key, values=texts, show=show)


def link(
    children: Any,
    page: str,
    query: Mapping[str, Any] | None = None,
    *,
    also: Mapping[str, Any] | None = None,
    **props: Any,
) -> Widget:
    """A link to a page, with exactly `query`, or else with the current view and `also`."""
    exact = None if query is None else _texts(query)
    return Widget("Link", children, page=page, query=exact, also=_texts(also or {}), **props)


def _texts(values: Mapping[str, Any]) -> dict[str, str]:
    return {key: as_text(value) for key, value in values.items()}


def button(
    children: Any,
    *,
    sets: Mapping[str, Any] | None = None,
    action: str | None = None,
    command: str | None = None,
    payload: Any = None,
    **props: Any,
) -> Component:
    """A button that `sets` keys (None clears one), runs an action, or fires a browser event."""
    if sets is not None:
        command, payload = "set", _texts(sets)
    elif action is not None:
        command, payload = "act", {"name": action, "payload": payload}
    props |= {"data-command": command, "data-payload": json.dumps(payload)}
    return html.Button(children, type="button", disable_n_clicks=True, **props)
