"""What a lesson's file and the gallery's file hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Self
from urllib.parse import parse_qsl

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from cogeo_core import checks

from ...ui.panels import PAGE_PATHS
from ...view.settings import as_text
from .placeholders import Query, checked_view, parse

MAX_STEPS, MAX_CHOICES, MAX_TEXT = 40, 6, 1200


def _query(view: object) -> dict[str, str]:
    """A table of keys, or an address as copied from the browser."""
    if isinstance(view, str):
        return dict(parse_qsl(view.rpartition("?")[2], strict_parsing=True))
    if not isinstance(view, dict):
        raise checks.refuse("it", view, "a table of keys, or an address")
    return {key: as_text(value) for key, value in view.items()}


def _name(text: str) -> str:
    """It goes into a CSS selector."""
    if not re.fullmatch(r"[a-z0-9_-]+", text):
        allowed = "the name of a card or control as the manual lists it, such as free-energy-map"
        raise checks.refuse("it", text, allowed)
    return text


def _listed(names: object) -> object:
    return [names] if isinstance(names, str) else names


Keys = Annotated[dict[str, str], BeforeValidator(_query)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Title = Annotated[str, Field(min_length=1, max_length=120)]
Names = Annotated[list[Annotated[str, AfterValidator(_name)]], BeforeValidator(_listed)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Step(Table):
    say: Text
    page: str | None = None
    view: Keys = {}
    look: Names = []
    cover: Names = []
    question: Text = ""
    choices: Annotated[list[Title], Field(max_length=MAX_CHOICES)] = []
    correct: int = 0
    reveal: Keys = {}
    reveal_look: Names = []
    answer: Text = ""

    @model_validator(mode="after")
    def _asks_in_full(self) -> Self:
        asking = ("question", "choices", "correct", "answer")
        if self.model_fields_set & {*asking, "cover", "reveal", "reveal_look"}:
            if missing := [name for name in asking if not getattr(self, name)]:
                raise ValueError(f"a prediction also needs {', '.join(missing)}")
            checks.whole_number("correct", self.correct, 1, len(self.choices))
        return self


class Lesson(Table):
    title: Title
    summary: Text = ""
    page: str = "explore"
    view: Keys = {}
    step: Annotated[list[Step], Field(min_length=1, max_length=MAX_STEPS)]

    def path(self, step: Step) -> str:
        return page_path(step.page or self.page)

    def query(self, step: Step, revealed: bool = False) -> Query:
        return self.view | step.view | (step.reveal if revealed else {})

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        for number, step in enumerate(self.step, 1):
            with _within(f"step {number}"):
                self.path(step)
                _check(self.query(step), step.say, step.question, *step.choices)
                _check(self.query(step, revealed=True), step.answer)
        return self


class Part(Table):
    """One link of the gallery."""

    label: Title
    caption: Text
    page: str = "explore"
    view: Keys = {}
    look: Names = []


class Comparison(Table):
    what: Text
    published: Text
    ours: Text
    view: Keys = {}  # where it differs from the figure's; the row then links to it in Geometry


class Exhibit(Table):
    """One figure of the paper."""

    name: Title
    title: Title
    caption: Text
    note: Text = ""
    picture: str
    view: Keys = {}
    part: dict[str, Part]
    compare: list[Comparison] = []


def page_path(name: str) -> str:
    return PAGE_PATHS[checks.one_of("page", name, PAGE_PATHS)]


def _check(query: Query, *texts: str) -> None:
    checked_view(query)
    for text in texts:
        list(parse(text, query))


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
