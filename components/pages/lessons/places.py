"""The keys that say where a reader is in a lesson or the gallery, and links to such places."""

from __future__ import annotations

from typing import NamedTuple

from ...content import glossary
from ...view.settings import choice, text, whole
from .formats import MAX_CHOICES, MAX_STEPS, Exhibit, Lesson, page_path
from .placeholders import Query

LESSON = text("lesson", longest=255)
STEP = whole("lesson_step", 0, 0, MAX_STEPS)  # 0 offers to begin, whatever the view
GUESS = whole("guess", 0, 0, MAX_CHOICES)  # 0 until the reader has chosen
FIGURE = text("figure", longest=40)
TERM = choice("term", {"none": "", **{slug: term.name for slug, term in glossary().items()}})

_OURS = {setting.key for setting in (LESSON, STEP, GUESS, FIGURE, TERM)}


class Place(NamedTuple):
    page: str
    query: Query


CONTENTS = Place("lessons", {})


def step_place(name: str, lesson: Lesson, number: int = 1, guess: int = 0) -> Place:
    step = lesson.step[number - 1]
    # An address that a teacher pasted may have been copied from inside another lesson.
    view = {k: v for k, v in lesson.query(step, bool(guess)).items() if k not in _OURS}
    marks = {LESSON.key: name, STEP.key: str(number), GUESS.key: str(guess)}
    return Place(lesson.path(step), view | marks)


def figure_place(exhibit: Exhibit, key: str) -> Place:
    part = exhibit.part[key]
    return Place(page_path(part.page), exhibit.view | part.view | {FIGURE.key: key})
