"""A user's number for each state, in any of the forms in which results come."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..drawing import quantities
from ..drawing.quantities import Quantity
from ..world import Floats, World


def per_state(world: World, given: Any, name: str) -> tuple[Floats, Quantity]:
    """A dict goes by its keys. So does a Series, unless they count from 0, as a frame's rows do."""
    if hasattr(given, "items") and (
        isinstance(given, dict) or [key for key, _ in given.items()] != list(range(len(given)))
    ):
        values = np.full(world.size, np.nan)
        for state, value in given.items():
            values[world.check_state("each key of values", state)] = value
        given = values
    return quantities.per_state(world, given, name)
