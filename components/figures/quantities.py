"""The per-state quantities that figures colour by, with their names, units and scales."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from cogeo_core import checks
from cogeo_core.solver import Agent, Solution
from cogeo_core.world import Floats, GridWorld

from ..wording import MEASURE_NAMES


@dataclass(frozen=True)
class Quantity:
    name: str
    unit: str
    scale: str  # in plotly.colors.cmocean
    signed: bool = False  # centre the scale on zero
    share: bool = False  # write it as a percentage
    cap: float = math.inf  # where the scale ends at the latest


QUANTITIES = {
    "information": Quantity(MEASURE_NAMES["decision"], "bits", "dense"),
    "free_energy": Quantity("Free energy", "steps", "tempo"),
    "steps": Quantity("Steps to the goal", "expected steps", "amp"),
    "live": Quantity("Live distribution", "share of time", "amp", share=True),
}
_DISCOUNTED_UNITS = {
    "information": "discounted bits",
    "free_energy": "discounted steps",
    "steps": "discounted steps",
    "live": "share of discounted time",
}


def quantity(key: str, agent: Agent, world: GridWorld | None = None) -> Quantity:
    found = QUANTITIES[checks.one_of("quantity", key, QUANTITIES)]
    if key == "information":
        unit = "bits a decision" if agent.measure == "relevant" else found.unit
        found = replace(found, name=MEASURE_NAMES[agent.measure], unit=unit)
    if key == "free_energy" and agent.measure == "relevant":
        found = replace(found, name="Steps and one decision")
    if discounts(agent):
        name = "Discounted steps" if key == "steps" else found.name
        found = replace(found, name=name, unit=_DISCOUNTED_UNITS[key])
    if key == "steps" and world is not None and world.bump_cost != 1:
        unit = f"{found.unit}, a bump counting as {world.bump_cost:g}"
        found = replace(found, name=steps_name(agent, world).capitalize(), unit=unit)
    return found


def steps_name(agent: Agent, world: GridWorld) -> str:
    """What −V is called. It counts the steps only while a bump costs as much as one."""
    return "discounted " * discounts(agent) + ("steps" if world.bump_cost == 1 else "move cost")


def bump_note(world: GridWorld) -> str:
    """A sentence to follow a reading that gives −V in steps."""
    note = f" Steps here are the cost of the moves: a bump counts as {world.bump_cost:g}."
    return note * (world.bump_cost != 1)


def units(agent: Agent) -> tuple[str, str]:
    """What this agent's information and its moves are counted in."""
    return quantity("information", agent).unit, quantity("free_energy", agent).unit


def discounts(agent: Agent) -> bool:
    return agent.discount not in (None, 1)


def values(key: str, solution: Solution) -> Floats:
    """[state]: the quantity `key` of one solution."""
    return 0.0 - solution.value if key == "steps" else getattr(solution, key)
