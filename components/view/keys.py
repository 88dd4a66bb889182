"""The keys that every page shares. A page's own keys are declared beside it.

Links leave defaults out, so a default is part of the link format: changing one needs a new `v`.
"""

from __future__ import annotations

from typing import Any

from cogeo_core import limits
from cogeo_core.drawing.quantities import MEASURE_NAMES
from cogeo_core.presets import TASKS
from cogeo_core.solver import DEFAULT_DISCOUNT

from ..config import config
from . import cells, packing
from .settings import MAX_TEXT, Setting, choice, flag, number, several, state, whole

VERSION = choice("v", {"1": "1"})

_LARGER = " (for a larger world, use `cogeo solve` or Python)"
_SIDE = config().max_side
_MOST_RISK = limits.MAX_ENVIRONMENT_BETA
ROWS = whole("rows", 11, 1, _SIDE, _LARGER)
COLS = whole("cols", 11, 1, _SIDE, _LARGER, label="Columns")
NEIGHBOURHOOD = choice(
    "neighbourhood", {"manhattan": "Manhattan", "hex": "Hexagons", "moore": "Moore"}, "moore"
)
_DRAWING = "a drawing copied whole"
WALLS: Setting[tuple[int, ...]] = Setting("walls", (), _DRAWING, cells.decode)
TERRAIN: Setting[tuple[float, ...]] = Setting(
    "terrain",
    (),
    "runs of costs, such as 12x1,3x5",
    cells.decode_terrain,
    longest=packing.MAX_PACKED,
)
BARRIERS: Setting[tuple[int, ...]] = Setting(
    "barriers", (), _DRAWING, cells.decode, longest=8 * MAX_TEXT
)
WRAP = flag("wrap")
CUT_CORNERS = flag("cut_corners", True)
SLIP = number("slip", 0, 0, limits.MAX_SLIP, label="The chance of a slip")
BUMP_COST = number(
    "bump_cost", 1, limits.MIN_BUMP_COST, limits.MAX_BUMP_COST, label="The cost of a bump"
)
BLOCKED = choice("blocked", {"bump": "A bump", "forbidden": "Forbidden"})
# A world that takes the place of the grid's keys.
SOURCE = Setting(
    "world",
    "",
    f"one of {', '.join(TASKS)}, or a world copied whole from this version of cogeo",
    packing.checked,
    label="The world",
    longest=packing.MAX_PACKED,
)
SCRAMBLE = number("scramble", 0, 0, 1, label="The share of states scrambled")
SCRAMBLE_SEED = whole("scramble_seed", 0, 0, limits.MAX_SEED)

BETA = number("beta", 0.3, limits.MIN_BETA, limits.MAX_BETA, label="β")
MEASURE = choice("measure", MEASURE_NAMES)
WEIGHTING = choice("weighting", {"live": "Live", "pooled": "Pooled", "uniform": "Uniform"})
DISCOUNT = number("discount", DEFAULT_DISCOUNT, 0.01, 1)
ENVIRONMENT_BETA = number(
    "environment_beta", 0, -_MOST_RISK, _MOST_RISK, label="The environment’s β"
)
SHARED_PRIOR = flag("shared_prior")

GOAL = state("goal")
START = state("start")
VIA = several("via", int, 0, limits.MAX_SIDE**2, most=5, label="Waypoints")
CLICK = choice("click", {"start": "Start", "goal": "Goal", "via": "Waypoint", "wall": "Wall"})
EPSILON = number("epsilon", 0.05, -1, 10, label="ε")
DIMENSIONS = choice("dimensions", {"2": "2D", "3": "3D"}, "3")

# The keywords of GridWorld that a link writes as they are.
GRID: tuple[Setting[Any], ...] = (
    ROWS,
    COLS,
    NEIGHBOURHOOD,
    WRAP,
    SLIP,
    BUMP_COST,
    CUT_CORNERS,
    BLOCKED,
)
DRAWING: tuple[Setting[Any], ...] = (WALLS, TERRAIN, BARRIERS)
WORLD: tuple[Setting[Any], ...] = (SOURCE, *GRID, *DRAWING, SCRAMBLE, SCRAMBLE_SEED)
AGENT: tuple[Setting[Any], ...] = (
    BETA,
    MEASURE,
    WEIGHTING,
    DISCOUNT,
    ENVIRONMENT_BETA,
    SHARED_PRIOR,
)
_PROBLEM = tuple(setting.key for setting in (*WORLD, *AGENT, GOAL))
# It picks one of a problem's several solutions, and means nothing for another problem.
INITIAL_PRIOR = several(
    "initial_prior",
    float,
    0,
    1,
    most=limits.MAX_ACTIONS,
    tied_to=_PROBLEM,
    label="The starting habit",
)
