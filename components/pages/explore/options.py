"""The Explore page's own keys, and its register of panels."""

from __future__ import annotations

from cogeo_core.drawing.quantities import QUANTITIES

from ...ui.panels import Panels
from ...view.settings import choice, whole

panels = Panels(cached=True)

# What the bare address shows: a long detour that plainly wins. The browser writes these keys into
# the address, since the defaults belong to the links that people have stored.
OPENING = {"rows": "7", "cols": "7", "beta": "0.1", "start": "0", "goal": "34", "labels": "none"}

_SHOWN = {key: quantity.name for key, quantity in QUANTITIES.items()}
LEFT = choice("left", _SHOWN, "information")
RIGHT = choice("right", _SHOWN, "free_energy")
LABELS = choice(
    "labels",
    {"auto": "Values, if they fit", "values": "Values", "states": "States", "none": "None"},
)
MAX_STATES = choice("max_states", {"3": "3", "4": "4", "5": "5"}, "5")
CLOSER = choice(
    "closer",
    {
        "none": "Hide",
        "legs": "Legs",
        "waypoints": "Every waypoint",
        "walkers": "Walkers",
        "switching": "Switching",
        "solutions": "Solutions",
    },
)
FOLLOW = choice("follow", {"direct": "The direct policy", "subgoals": "Each leg’s policy"})
SEED = whole("seed", 0, 0, 2**31 - 1)
