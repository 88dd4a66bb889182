"""Pages, and the panels and actions that fill them.

A panel is a function from a view to updates. The browser asks for it again only when a key that
it read has changed. An action is a panel that runs when a button or a script asks for it, with a
payload. Both are registered by name here, and served by server/route.py.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from dash.development.base_component import Component

from ..view import View
from .updates import Updates

Panel = Callable[[View], Updates]
Action = Callable[[View, Any], Updates]


@dataclass
class Handler:
    """A panel or an action, as the server runs it."""

    run: Action
    urgent: bool = False  # it goes before the others, and is never told to come back later
    cached: bool = False
    draft: Panel | None = None


HANDLERS: dict[str, Handler] = {}
PAGE_PATHS: dict[str, str] = {}  # by the name that a lesson gives the page


@dataclass
class Panels:
    """The panels that are on screen together.

    Their replies are `cached` for other users if they depend on the view alone, and on no file.
    """

    automatic: list[str] = field(default_factory=list)
    cached: bool = False

    def panel(self, function: Panel) -> Panel:
        """Register `function` as a panel, under its own name."""
        _register(function.__name__, Handler(lambda view, _: function(view), cached=self.cached))
        self.automatic.append(function.__name__)
        return function


EVERYWHERE = Panels()  # those that are on every page


@dataclass(frozen=True)
class Page:
    path: str  # after the site's root
    title: str
    layout: Callable[[], Component]
    panels: Panels
    lead: str = ""  # a panel that is asked and answered ahead of the others

    def __post_init__(self) -> None:
        PAGE_PATHS[self.path or self.title.lower()] = self.path
        if self.lead:
            HANDLERS[self.lead].urgent = True


def action(function: Action) -> Action:
    """Register `function` as an action, under its own name. Any page may ask for it."""
    _register(function.__name__, Handler(function))
    return function


def urgent(function: Action) -> Action:
    """Answer a registered action ahead of other requests."""
    HANDLERS[function.__name__].urgent = True
    return function


def draft_of(panel: Panel) -> Callable[[Panel], Panel]:
    """Register a function whose updates, if it has any, are shown while `panel` waits for a job."""

    def register(function: Panel) -> Panel:
        HANDLERS[panel.__name__].draft = function
        return function

    return register


def _register(name: str, handler: Handler) -> None:
    if HANDLERS.setdefault(name, handler) is not handler:
        raise ValueError(f"two panels are named {name}")
