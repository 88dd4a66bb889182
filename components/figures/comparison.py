"""Two solutions on one colour scale, and their difference."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from cogeo_core.drawing.quantities import QUANTITIES, Quantity, quantity, value_range, values
from cogeo_core.solver import Solution
from cogeo_core.world import Floats

from .base import Figure
from .maps import grid_map

# What each quantity is called, whatever the measure.
GENERAL_NAMES = {key: each.name for key, each in QUANTITIES.items()} | {
    "information": "Information"
}


def paired_maps(first: Solution, second: Solution, key: str) -> list[Figure]:
    both = np.concatenate([values(key, first), values(key, second)])
    return [
        grid_map(
            solution.world,
            values(key, solution),
            quantity(key, solution.agent, solution.world),
            goal=solution.goal,
            policy=solution.policy,
            cut_off=np.isinf(solution.free_energy),
            click=False,
            marks=False,
            span=value_range(both, QUANTITIES[key]),
        )
        for solution in (first, second)
    ]


def difference(first: Solution, second: Solution, key: str) -> Floats:
    """[state]: second minus first, in worlds of one size; NaN unless both reach their goal."""
    paired = np.isfinite(first.free_energy) & np.isfinite(second.free_energy)
    return np.where(paired, values(key, second), np.nan) - values(key, first)


def compared_quantity(first: Solution, second: Solution, key: str) -> Quantity:
    """The quantity as both views have it. Where they differ, it has its general name or unit."""
    one, other = (quantity(key, each.agent, each.world) for each in (first, second))
    name = one.name if one.name == other.name else GENERAL_NAMES[key]
    return replace(
        one, name=name, unit=one.unit if one.unit == other.unit else QUANTITIES[key].unit
    )


def difference_map(first: Solution, second: Solution, key: str) -> Figure:
    compared = compared_quantity(first, second, key)
    signed = replace(compared, name=f"{compared.name} difference", scale="balance", signed=True)
    goal = second.goal if first.goal == second.goal else None
    change = difference(first, second, key)
    return grid_map(second.world, change, signed, goal=goal, click=False, marks=False)
