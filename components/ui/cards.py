"""The pieces that pages are laid out from."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.colours import CLASS_COLOURS

from ..content import glossary
from ..view import keys
from .controls import Widget, button, link, when


def card(
    name: str,
    title: Any,
    *children: Any,
    panel: str = "",
    tools: Any = None,
    footer: Any = None,
    about: Any = None,
    terms: Sequence[str] = (),
) -> Component:
    """A titled box. It shows the progress or error of `panel`, and `about` as its help.

    Controls in `tools` and `footer` keep working if the panel fails. The help ends with
    links to the glossary's `terms`.
    """
    marks: dict[str, Any] = {"data-card": name, "data-panel": panel}
    head = [html.H2(title) if isinstance(title, str) else title, html.Div(tools, className="tools")]
    if about is not None:
        head.append(_about(about, terms))
    enlarge: dict[str, Any] = {"aria-label": "Full screen", "title": "Full screen"}
    head.insert(
        2, button(None, command="fullscreen", payload=name, className="icon enlarge", **enlarge)
    )
    body = html.Div(list(children), className="card-body")
    status = [Widget("Status", panel=panel)] if panel else []
    foot = [html.Div(footer, className="toolbar")] if footer else []
    return html.Section([html.Header(head), body, *foot, *status], className="card", **marks)


def _about(children: Any, terms: Sequence[str]) -> Component:
    label: dict[str, Any] = {"aria-label": "What is this?"}
    summary = html.Summary("?", title="What is this?", **label)
    links = [link(glossary()[term].name, "lessons", also={"term": term}) for term in terms]
    parts = [*children] if isinstance(children, list) else [children]
    parts += [html.P(["Glossary:", *links], className="terms")] * bool(links)
    return html.Details([summary, html.Div(parts, className="popover")], className="about menu")


def graph(name: str, description: str, shape: str = "chart") -> Component:
    """A graph with the id `name`. Its `shape` is a class that sizes it: chart, map or scene."""
    label: dict[str, Any] = {"aria-label": description}
    parts = [Widget("Graph", id=name)]
    if shape == "map":
        parts.append(Widget("TableButton", graph=name))
    return html.Div(parts, className=f"graph {shape}", role="figure", **label)


def reading(name: str) -> Component:
    """A place for one line made from the current numbers."""
    return Widget("Reading", id=name)


def section(title: str, *children: Any) -> Component:
    """Controls that stay folded away until they are wanted."""
    return html.Details([html.Summary(title), html.Div(list(children))], className="section")


def formula(text: str) -> Component:
    """A displayed formula, in which `_{...}` is a subscript and `^{...}` a superscript."""
    parts: list[Any] = []
    for part in re.split(r"([_^]\{[^}]*\})", text):
        script = {"_{": html.Sub, "^{": html.Sup}.get(part[:2])
        parts.append(script(part[2:-1]) if script else part)
    return html.Div(parts, className="formula")


def table(heads: Sequence[Any], rows: Iterable[Sequence[Any]]) -> Component:
    body = [html.Tr([html.Td(cell) for cell in row]) for row in rows]
    return html.Table([html.Thead(html.Tr([html.Th(head) for head in heads])), html.Tbody(body)])


def class_legend() -> Component:
    """The colours of corners, edges and so on, but for a torus. Other worlds get a small map."""
    items = [html.Span(name, style={"--dot": colour}) for name, colour in CLASS_COLOURS.items()]
    legend = when(keys.WRAP, [1, "true"], html.Div(items, className="legend"), show=False)
    return Widget("ColourKey", legend)
