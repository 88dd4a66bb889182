"""The Geometry page's own keys, and its register of panels."""

from __future__ import annotations

from dataclasses import replace

from ...figures import quantities
from ...figures.quantities import Quantity
from ...ui.panels import Panels
from ...view import View
from ...view.settings import choice, flag

panels = Panels()

PICTURE = choice(
    "picture",
    {
        "shape": "Shape",
        "matrix": "Distances",
        "asymmetry": "Asymmetry",
        "reach": "Reach and leave",
        "atlas": "Atlas of goals",
        "pivots": "Pivots",
    },
)
DISTANCE = choice(
    "distance", {"free_energy": "Free energy", "information": "Bits", "steps": "Steps"}
)
COLOUR = choice(
    "colour",
    {
        "class": "Place in the grid",
        "from_start": "Distance from the selected state",
        "to_reach": "Mean cost to reach",
        "to_leave": "Mean cost to leave",
        "pivots": "Pivot count",
        "free_energy": "Free energy to the goal",
        "information": "Information to the goal",
        "steps": "Steps to the goal",
        "live": "Live distribution for the goal",
    },
)
NUMBERS = flag("numbers")
ENLARGE = flag("enlarge")
SWEEP = flag("sweep")


def distance_quantity(view: View, name: str = "") -> Quantity:
    """The chosen distance, with its unit and colours, under its own name or another."""
    found = quantities.quantity(view[DISTANCE], view.agent, view.world)
    return replace(found, name=name or found.name)
