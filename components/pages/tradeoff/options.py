"""The Trade-off page's own keys, and its register of panels."""

from __future__ import annotations

from cogeo_core import limits

from ...figures.curves import SYMBOLS
from ...figures.quantities import QUANTITIES
from ...panels import Panels
from ...view.settings import choice, flag, number, several, text

panels = Panels()

GOALS = several("goals", int, 0, limits.MAX_SIDE**2, most=len(SYMBOLS))
BOTH = flag("both_neighbourhoods")
BUDGET = number("budget", 2, 0, 1e6)
BUDGET_UNIT = choice("budget_unit", {"bits": "bits", "steps": "steps"})
PINNED = text("pinned")
_COMPARED = {key: quantity.name for key, quantity in QUANTITIES.items()}
COMPARED = choice("compared", _COMPARED | {"information": "Information"}, "free_energy")

# Curves and budgets span every β. They are asked for at this one, so that they are cached as one.
ANY_BETA = 1.0
