"""Lessons: the guided lessons, the gallery of the paper's figures, and the glossary."""

from __future__ import annotations

from typing import Any

from dash import html
from dash.development.base_component import Component

from ...content import glossary
from ...ui.cards import formula
from ...ui.controls import Widget, link
from ...ui.panels import Page, Panels
from ...ui.updates import Updates
from ...view import View
from ...wording import counted
from . import gallery
from .library import library
from .places import TERM, step_place

panels = Panels(cached=True)

_PAPER = (
    "The figures of “A space of goals: the cognitive geometry of informationally bounded agents” "
    "(Archer, Catenacci Volpi, Bröker and Polani, 2022), computed afresh. Open one, then change "
    "anything."
)


def layout() -> Component:
    found = library()
    faults = [html.P(fault, role="alert") for fault in found.faults.values()]
    lessons: list[Component] = []
    for number, (name, lesson) in enumerate(found.lessons.items(), 1):
        about = html.Small(f"Lesson {number} · {counted(len(lesson.step), 'step')}")
        title = html.H3(link([about, " ", lesson.title], *step_place(name, lesson)))
        lessons.append(html.Article([title, html.P(lesson.summary)], className="card"))
    parts = [
        _part(
            "lessons",
            "Lessons",
            "A few minutes each, with no background needed. You predict, and the solver answers.",
            lessons,
            *faults,
        ),
        _part(
            "gallery",
            "Gallery",
            _PAPER,
            gallery.cards(),
            Widget("Status", panel="gallery_pictures"),
        ),
        _part("glossary", "Glossary", "Each term builds on those before it.", _terms()),
    ]
    return html.Div(parts, className="shelf")


def _part(name: str, title: str, about: str, items: list[Component], *notes: Any) -> Component:
    head = html.Header([html.H2(title), html.P(about), *notes])
    return html.Section([head, html.Div(items, className=f"shelf-{name}")])


def _terms() -> list[Component]:
    terms = glossary()
    entries: list[Component] = []
    for slug, term in terms.items():
        related = [link(terms[other].name, "lessons", also={TERM.key: other}) for other in term.see]
        parts = [
            html.H3(term.name),
            html.P(term.meaning),
            formula(term.formula) if term.formula else None,
            html.P(["See also", *related], className="reading") if related else None,
        ]
        entries.append(Widget("Term", parts, slug=slug))
    return entries


@panels.panel
def gallery_pictures(_: View) -> Updates:
    return gallery.pictures()


@panels.panel
def gallery_numbers(_: View) -> Updates:
    return gallery.numbers()


PAGE = Page("lessons", "Lessons", layout, panels)
