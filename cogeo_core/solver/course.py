"""Where each member's prior has got to, and how far its next leap may go."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..world import Floats, Mask
from .leap import RARE, Leap, Model, apply, distance, leap, on_simplex

_ERROR = 0.006  # how far a leap may stray from the path of the plain iteration
_FIRST_RADIUS, _LARGEST_RADIUS = 0.15, 1.0
_LONG_STEP = 0.12  # a model cannot foresee a plain step longer than this
_CHORD = 1e-7
# Most priors settle in a dozen leaps. Those that take longer get safer treatment, in stages.
_PLAIN_UNTIL, _DAMPED_AFTER, _TIGHTER_AFTER, _INWARDS_AFTER = 8, 15, 30, 120


class Verdict(NamedTuple):
    """How a leap turned out. Distances are [member]."""

    correction: Floats  # [member, action]: from the landing to where the true path would be
    miss: Floats  # the length of the correction
    arrived: Mask  # the model had come to rest, so `miss` is the distance still to go


class Course:
    def __init__(self, prior: Floats, growth: Floats, averaging: Floats) -> None:
        self.model = Model(prior, growth.copy(), np.zeros_like(averaging), averaging)
        self.leaps = 0
        # A radius of 0 asks for one plain step, which needs no slopes.
        self.radius = np.where(self._hurrying(), 0, _FIRST_RADIUS)
        self.damped = np.zeros(len(prior), dtype=bool)

    def _hurrying(self) -> Mask:
        prior, growth = self.model.prior, self.model.growth
        return distance(prior * (growth - 1), prior) > _LONG_STEP

    def propose(self) -> Leap:
        if self.radius.any():
            return leap(self.model, self.radius, self.damped, self.leaps > _INWARDS_AFTER)
        prior, growth, _, averaging = self.model
        landing, none = on_simplex(prior * growth, averaging), np.zeros_like(self.damped)
        return Leap(landing, landing, None, distance(landing - prior, prior), none, ~none)

    def retreat(self, step: Leap, rows: Mask) -> float:
        """Shorten these members' leaps, and return the shortest."""
        self.radius[rows], self.damped[rows] = step.length[rows] / 4, True
        return float(self.radius[rows].min())

    def judge(self, step: Leap, growth: Floats) -> Verdict:
        if step.stiffness is None:
            return Verdict(np.zeros_like(growth), np.zeros(len(growth)), step.whole)
        surprise = self.model.averaging @ (step.prior * (growth - 1) - step.drift)[:, :, None]
        correction = np.linalg.solve(step.stiffness, surprise)[:, :, 0] * ~step.plain[:, None]
        return Verdict(correction, distance(correction, self.model.prior), step.whole)

    def advance(self, step: Leap, growth: Floats, verdict: Verdict) -> tuple[Mask, Mask]:
        """Accept the leaps that kept to the path. Returns who moved, and who needs new slopes."""
        self.leaps += 1
        self.damped |= self.leaps >= _DAMPED_AFTER
        prior, miss = self.model.prior, verdict.miss
        # Being early or late on the right path matters far less than leaving it.
        heading = (step.prior - prior) / (prior + RARE)
        along = np.vecdot(verdict.correction, heading) / (step.length + 1e-300)
        aside = np.sqrt(np.maximum(miss * miss - 0.99 * along * along, 1e-300))
        allowed = _ERROR * min(1, (_TIGHTER_AFTER / self.leaps) ** 2) * (1 + 9 * step.whole)
        moved = aside <= 3 * allowed
        stretch = np.fmin(np.fmax((allowed / aside) ** 0.4, 0.2), 2)
        radius = np.where(stretch < 1, np.minimum(self.radius, step.length), self.radius) * stretch
        self.radius = np.where(step.plain, _FIRST_RADIUS, np.minimum(radius, _LARGEST_RADIUS))

        landing = np.where(moved[:, None], step.prior, prior)
        # Old slopes scale with an action's prior, or against it if some state needs the action.
        own = self.model.slope.diagonal(axis1=1, axis2=2) / (self.model.growth + 1e-300)
        power = np.fmin(np.fmax(1 + 3 * own, -1), 1)
        slope = self.model.slope * ((landing / prior) ** power)[:, None]
        growth = np.where(moved[:, None], growth, self.model.growth)
        self.model = Model(landing, growth, slope, self.model.averaging)
        # Close to the end, the old slopes finish the job for less than new ones cost.
        stale = ~(step.whole & (miss**3 <= _CHORD * step.length**2) & (miss < 0.1 * step.length))
        if self.leaps < _PLAIN_UNTIL and step.plain.any():
            self.radius[step.plain & self._hurrying()] = 0
        return moved, moved & stale & (self.radius > 0)

    def correct(self, verdict: Verdict, moved: Mask) -> None:
        """Slide back on to the path along the new model, which takes no further evaluation."""
        prior, growth, slope, averaging = self.model
        shift = np.minimum(np.maximum(verdict.correction / prior, -0.5), 1)
        shift = np.where((moved & ~verdict.arrived)[:, None], shift, 0)
        shift -= np.vecdot(shift, prior)[:, None]
        growth = np.maximum(growth + apply(slope, shift), 0.5 * growth)
        self.model = Model(prior * (1 + shift), growth, slope, averaging)

    def keep(self, rows: Mask) -> None:
        self.model = Model(*(each[rows] for each in self.model))
        self.radius, self.damped = self.radius[rows], self.damped[rows]
