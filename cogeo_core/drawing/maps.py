"""What a map shows of each state: a coloured value, and perhaps a goal and a policy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..solver import Solution
from ..world import Floats, Mask, World
from . import quantities
from .colours import is_dark
from .diagram import Diagram, diagram, polygon
from .quantities import Quantity

ROOM_FOR_ARROWS = 64  # the longest side at which they can be made out
# The characters of unit size that fit across a state, and how far down its text may reach.
_TEXT_ROOM = {"squares": (1.5, 0.42), "hexagons": (1.2, 0.38), "nodes": (0.85, 0.0)}
_STAR = polygon(10, 1) * np.tile([1, 0.42], 5)[:, None]


@dataclass(frozen=True)
class Mark:
    """A line through some states, or else a dot on each, which on a shape has one of `texts`."""

    states: Sequence[int]
    colour: str
    line: bool = False
    texts: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class StateMap:
    """A value for each state, to be drawn by either library.

    `cut_off` states are hatched; by default, those with infinite values. `span` fixes the ends of
    the colour scale. `texts` are written in the states, and `names` beside nodes.
    """

    world: World
    values: Floats
    quantity: Quantity
    goals: Sequence[int] = ()
    policy: Floats | None = None
    cut_off: Mask | None = None
    span: tuple[float, float] | None = None
    texts: Sequence[str] | None = None
    names: bool = False

    @staticmethod
    def of(solution: Solution, quantity: str) -> StateMap:
        """A solution's policy, over one of `quantities.QUANTITIES`."""
        about = quantities.quantity(quantity, solution.agent, solution.world)
        values, cut_off = quantities.values(quantity, solution), np.isinf(solution.free_energy)
        return StateMap(solution.world, values, about, solution.goals, solution.policy, cut_off)

    @property
    def diagram(self) -> Diagram:
        return diagram(self.world)

    @cached_property
    def range(self) -> tuple[float, float]:
        return self.span or quantities.value_range(self.values, self.quantity)

    @cached_property
    def levels(self) -> Floats:
        """[state]: its place on the colour scale, from 0 to 1; NaN without a finite value."""
        low, high = self.range
        levels = ((self.values - low) / (high - low)).clip(0, 1)
        return np.where(np.isfinite(self.values), levels, np.nan)

    @cached_property
    def is_goal(self) -> Mask:
        return np.bincount(np.array(self.goals, dtype=np.intp), minlength=self.world.size) > 0

    @cached_property
    def hatched(self) -> Mask:
        return self.world.free & (np.isinf(self.values) if self.cut_off is None else self.cut_off)

    @cached_property
    def reached(self) -> Mask:
        """[state]: True where there can be arrows and text."""
        return self.world.free & ~self.hatched

    @cached_property
    def dark(self) -> Mask:
        """[state]: True where arrows and text should be white."""
        return is_dark(self.quantity.scale, self.levels) & ~self.is_goal

    @cached_property
    def choosing(self) -> Mask:
        """[state]: True where the policy is a choice. At a goal it is only the prior."""
        return self.reached & ~self.is_goal

    def has_fans(self, side: int | None = None) -> bool:
        """Whether cells have arrows, in a picture of `side` cells."""
        roomy = (side or self.diagram.side) <= ROOM_FOR_ARROWS
        return self.policy is not None and not self.diagram.edges and roomy

    @property
    def stars(self) -> Floats:
        """[goal, corner, 2]: a star on each goal, unless a text lies in its middle."""
        above = self.texts is not None
        goals = list(self.goals) if self.has_fans() or not above else []
        radius = 0.2 if self.diagram.edges else 0.25 if above else 0.33
        return np.asarray(self.diagram.centres[goals][:, None] + radius * _STAR - [0, 0.12 * above])

    def text_places(self, side: int | None = None) -> tuple[Floats, float]:
        """The centre [state, 2] of each of `texts`, and the size of their font."""
        drawn = self.diagram
        room, foot = _TEXT_ROOM[drawn.kind]
        size = min(0.12 + 0.017 * (side or drawn.side) + 0.1 * bool(drawn.edges), 0.3)
        size = min(size, room / max(1, *map(len, self.texts or [""])))
        return drawn.centres + np.array([0, foot - 0.35 * size]) * self.has_fans(side), size
