"""The page's keys and panels, and the reading of an action's payload."""

from __future__ import annotations

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ...ui.panels import Panels
from ...view.settings import choice, flag

SOURCE = choice("paths", {"play": "Play", "data": "Bring data"})
CLOCK_FIRST = flag("clock_first")

panels = Panels(cached=True)

M = TypeVar("M", bound=BaseModel)


def parsed(model: type[M], payload: Any) -> M:
    """The payload, checked. pydantic's own message would quote it."""
    try:
        return model.model_validate(payload)
    except ValidationError:
        raise ValueError("these paths are not in the form that the page sends") from None
