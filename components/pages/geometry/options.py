"""The Geometry page's own keys, and its register of panels."""

from __future__ import annotations

from dataclasses import replace

from cogeo_core.drawing import quantities
from cogeo_core.drawing.pairs import BASELINES
from cogeo_core.drawing.quantities import Quantity
from cogeo_core.world import Floats

from ...compute.geometry import distances
from ...ui.panels import Panels
from ...view import View, keys
from ...view.settings import choice, flag

panels = Panels(cached=True)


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
    "distance",
    {"free_energy": "Free energy", "information": "Bits", "steps": "Steps"}
    | {key: baseline.name for key, baseline in BASELINES.items()},
)
METHOD = choice(
    "method",
    {
        "multistart": "Best of many starts",
        "plain": "Plain MDS, as in the paper",
        "nonmetric": "Non-metric MDS",
    },
)
COLOUR = choice(
    "colour",
    {
        "class": "Place on the map",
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


def embedding_settings(view: View) -> tuple[int, str, str]:
    """The dimensions, distance and method of the shape on show."""
    return int(view[keys.DIMENSIONS]), view[DISTANCE], view[METHOD]


def distance_matrix(view: View) -> Floats:
    """[start, goal]: the chosen distance."""
    return distances(view.world, view.agent, view[DISTANCE])


def distance_quantity(view: View, name: str = "") -> Quantity:
    """The chosen distance, with its unit and colours, under its own name or another."""
    key = view[DISTANCE]
    found = BASELINES.get(key) or quantities.quantity(key, view.agent, view.world)
    return replace(found, name=name or found.name)
