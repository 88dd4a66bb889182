"""The per-state quantities that figures colour by, with their names, units and scales."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..solver import Agent, Solution
from ..world import Floats, GridWorld, World

MEASURE_NAMES = {
    "decision": "Decision Information",
    "inforl": "InfoRL",
    "discounted": "Discounted Information",
    "mir": "MI regularisation",
    "to_go": "Information-to-go",
    "relevant": "Relevant Information",
}


@dataclass(frozen=True)
class Quantity:
    name: str
    unit: str
    scale: str  # a name that `colours.colour_scale` takes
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


def quantity(key: str, agent: Agent, world: World | None = None) -> Quantity:
    found = QUANTITIES[checks.one_of("quantity", key, QUANTITIES)]
    if key == "information":
        unit = "bits a decision" if agent.measure == "relevant" else found.unit
        found = replace(found, name=MEASURE_NAMES[agent.measure], unit=unit)
    if key == "free_energy" and agent.measure == "relevant":
        found = replace(found, name="Steps and one decision")
    if discounts(agent):
        name = "Discounted steps" if key == "steps" else found.name
        found = replace(found, name=name, unit=_DISCOUNTED_UNITS[key])
    if world is not None and not unit_costs(world):
        unit = found.unit.replace("steps", "cost")
        if isinstance(world, GridWorld) and not world.terrain:  # only a bump costs otherwise
            unit = found.unit + f", a bump counting as {world.bump_cost:g}" * (key == "steps")
        name = steps_name(agent, world).capitalize() if key == "steps" else found.name
        found = replace(found, name=name, unit=unit)
    return found


def unit_costs(world: World) -> bool:
    """Whether every move costs 1, so that a cost is a number of steps."""
    if isinstance(world, GridWorld):
        return world.bump_cost == 1 and not world.terrain
    return bool(np.allclose(world.expected_costs[world.allowed & world.free[:, None]], 1))


def steps_name(agent: Agent, world: World) -> str:
    """What −V is called. It counts the steps only while every move costs 1."""
    return "discounted " * discounts(agent) + ("steps" if unit_costs(world) else "move cost")


def bump_note(world: World) -> str:
    """A sentence to follow a reading that gives −V in steps."""
    plain = isinstance(world, GridWorld) and not world.terrain and world.bump_cost
    why = f"a bump counts as {plain:g}" if plain else "they do not all cost 1"
    return f" Steps here are the cost of the moves: {why}." * (not unit_costs(world))


def units(agent: Agent) -> tuple[str, str]:
    """What this agent's information and its moves are counted in."""
    return quantity("information", agent).unit, quantity("free_energy", agent).unit


def discounts(agent: Agent) -> bool:
    return agent.discount not in (None, 1)


def values(key: str, solution: Solution) -> Floats:
    """[state]: the quantity `key` of one solution."""
    return 0.0 - solution.value if key == "steps" else getattr(solution, key)


def value_range(values: Floats, quantity: Quantity) -> tuple[float, float]:
    """The ends of a colour scale for these values."""
    finite = values[np.isfinite(values)]
    high = min(float(np.abs(finite).max(initial=0)), quantity.cap)
    if high < 1e-5:  # round-off is not stretched over the whole scale
        high = 1.0
    return (-high if quantity.signed else float(finite.min(initial=0))), high


def per_state(world: World, given: ArrayLike, name: str) -> tuple[Floats, Quantity]:
    """A user's values as an array [state], and a quantity whose scale suits their signs."""
    numbers = np.asarray(given, dtype=float)
    if isinstance(world, GridWorld) and numbers.shape == (world.rows, world.cols):
        numbers = numbers.ravel()
    if numbers.shape not in [(world.size,), world.states.shape]:
        allowed = f"one number for each of the {len(world.states)} free states"
        raise ValueError(f"values must be {allowed}, not an array of shape {numbers.shape}")
    spread = np.full(world.size, np.nan)
    spread[world.states] = numbers[world.states] if len(numbers) == world.size else numbers
    signed = bool((spread < -1e-9).any())
    return spread, Quantity(name, "", "balance" if signed else "dense", signed)
