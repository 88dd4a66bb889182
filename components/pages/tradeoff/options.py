"""The Trade-off page's own keys, and its register of panels."""

from __future__ import annotations

from cogeo_core import limits

from ...figures.comparison import GENERAL_NAMES
from ...figures.curves import SYMBOLS
from ...ui.panels import Panels
from ...view import keys
from ...view.packing import MAX_PACKED
from ...view.settings import MAX_TEXT, choice, flag, number, several, text

panels = Panels(cached=True)

GOALS = several(
    "goals",
    int,
    0,
    limits.MAX_SIDE**2,
    most=len(SYMBOLS),
    tied_to=(keys.SOURCE.key, keys.ROWS.key, keys.COLS.key),
    label="The goals for the curves",
)
BOTH = flag("both_neighbourhoods")
STEPS_AXIS = choice("steps_axis", {"linear": "Linear", "log": "Log"})
BUDGET = number("budget", 2, 0, 1e6)
BUDGET_UNIT = choice("budget_unit", {"bits": "bits", "steps": "steps"})
PINNED = text("pinned", longest=MAX_PACKED + 10 * MAX_TEXT)
COMPARED = choice("compared", GENERAL_NAMES, "free_energy")
