"""The bar that leads a reader through a lesson, or captions a figure, over the live page.

Its panel reads only the reader's place, and takes its numbers from that place's own view. So its
text does not change while the reader moves the controls.
"""

from __future__ import annotations

import reprlib
from typing import Any

from dash.development.base_component import Component

from cogeo_core.solver import ConvergenceError

from ...ui.controls import Widget
from ...ui.panels import EVERYWHERE
from ...ui.updates import Prop, Updates
from ...view import View
from .formats import Lesson
from .gallery import our_number
from .library import gallery, library
from .placeholders import fill
from .places import CONTENTS, FIGURE, GUESS, LESSON, STEP, Place, figure_place, step_place

Content = dict[str, Any]  # as assets/teaching/guide.js draws it


def layout() -> Component:
    return Widget("Guide", id="guide")


@EVERYWHERE.panel
def guide(view: View) -> Updates:
    name, figure = view[LESSON], view[FIGURE]
    return [
        Prop(
            "guide", "content", _lesson(view, name) if name else _figure(figure) if figure else None
        )
    ]


def _fault(message: str) -> Content:
    return {"title": "This cannot be shown", "fault": message, "next": ("All lessons", CONTENTS)}


def _lesson(view: View, name: str) -> Content:
    found = library()
    if name not in found.lessons:
        return _fault(found.faults.get(name, f"There is no lesson {reprlib.repr(name)} here."))
    lesson, number = found.lessons[name], view[STEP]
    if number > len(lesson.step):
        view.reject(STEP, f"This lesson ends at step {len(lesson.step)}, before {number}.")
    if not view[STEP]:
        begin = ("Begin", step_place(name, lesson))
        return {"title": lesson.title, "text": [("plain", lesson.summary)], "next": begin}
    if view[GUESS] > (count := len(lesson.step[number - 1].choices)):
        view.reject(GUESS, f"This step has {count} choices, so guess cannot be {view[GUESS]}.")
    try:
        content = _step(name, lesson, number, view[GUESS])
    except (ValueError, ConvergenceError) as error:
        content = {"fault": f"{found.files[name]}: step {number}: {error}"}
    names = list(found.lessons)
    if number < len(lesson.step):
        onward = ("Next", step_place(name, lesson, number + 1))
    elif later := names[names.index(name) + 1 :]:
        onward = ("Next lesson", step_place(later[0], found.lessons[later[0]]))
    else:
        onward = ("Finish", CONTENTS)
    return content | {
        "title": lesson.title,
        "place": f"Step {number} of {len(lesson.step)}",
        "back": step_place(name, lesson, number - 1) if number > 1 else CONTENTS,
        "next": onward,
    }


def _step(name: str, lesson: Lesson, number: int, guess: int) -> Content:
    step = lesson.step[number - 1]
    query = lesson.query(step)
    content: Content = {
        "home": step_place(name, lesson, number, guess),
        "question": fill(step.question, query),
        "choices": [
            (fill(text, query), step_place(name, lesson, number, choice))
            for choice, text in enumerate(step.choices, 1)
        ],
    }
    if not guess:
        return content | {"text": fill(step.say, query), "look": step.look, "cover": step.cover}
    return content | {
        "text": fill(step.answer, lesson.query(step, revealed=True)),
        "look": step.reveal_look or step.look,
        "guess": guess,
        "correct": step.correct,
    }


def _figure(key: str) -> Content:
    exhibits = {part: exhibit for exhibit in gallery().values() for part in exhibit.part}
    if key not in exhibits:
        return _fault(f"The gallery has no figure {reprlib.repr(key)}.")
    exhibit, keys = exhibits[key], list(exhibits)
    places: list[Place] = [
        CONTENTS,
        *(figure_place(exhibits[part], part) for part in keys),
        CONTENTS,
    ]
    back, home, onward = places[keys.index(key) :][:3]
    checks = [
        f"{row.what}: published {row.published}, here {our_number(exhibit, row)}."
        for row in exhibit.compare
    ]
    return {
        "title": exhibit.title,
        "place": f"{exhibit.name} · {exhibit.part[key].label}",
        "text": fill(exhibit.part[key].caption, home.query),
        "note": " ".join([*checks, exhibit.note]).strip(),
        "look": exhibit.part[key].look,
        "home": home,
        "back": back,
        "next": ("Gallery" if onward is CONTENTS else "Next", onward),
    }
