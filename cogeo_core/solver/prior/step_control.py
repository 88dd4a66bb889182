"""Where each problem's prior has got to, and how far its next leap may go."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...world import Floats, Mask
from .error_estimate import Straying
from .extrapolation import Leap, leap
from .linear_model import RARE, Model, distance, on_simplex

_ERROR = 0.02  # how far a leap may stray, before it is corrected
_FIRST_RADIUS, _LARGEST_RADIUS = 0.15, 0.25
# While every action is still common, the iteration is choosing between solutions: go slowly.
_COMMON, _CROWDED_RADIUS = 0.01, 0.15
_PLAIN_STEPS = 4  # the first steps gain as much as leaps would, exactly and for less
_CLOSE = 1e-8  # about the miss that two more leaps on old slopes would leave
# Most priors settle in a dozen leaps. Those that take longer get safer treatment, in stages.
_DAMPED_AFTER, _TIGHTER_AFTER = 30, 30


class Verdict(NamedTuple):
    straying: Straying | None
    miss: Floats  # [problem]: how far the landing is from the true path's, or from the solution
    aside: Floats  # [problem]: the part of that which is off the path


class Course:
    """A turn is `propose`, `judge`, `advance`, new slopes for those who need them, `correct`."""

    def __init__(self, prior: Floats, growth: Floats, averaging: Floats) -> None:
        self.model = Model(prior, growth.copy(), np.zeros_like(averaging), averaging)
        self.leaps = 0
        # A radius of 0 asks for one plain step, which needs no slopes.
        self.radius = np.zeros(len(prior))
        self.damped = np.zeros(len(prior), dtype=bool)

    def propose(self) -> Leap:
        if self.radius.any():
            crowded = self.model.prior.min(axis=1) > _COMMON
            largest = np.where(crowded, _CROWDED_RADIUS, _LARGEST_RADIUS)
            self.radius = np.minimum(self.radius, largest)
            return leap(self.model, self.radius, self.damped)
        prior, growth, _, averaging = self.model
        landing, none = on_simplex(prior * growth, averaging), np.zeros_like(self.damped)
        return Leap(landing, distance(landing - prior, prior), none, ~none)

    def retreat(self, step: Leap, rows: Mask) -> float:
        """Shorten these problems' leaps, and return the shortest."""
        self.radius[rows], self.damped[rows] = step.length[rows] / 4, True
        return float(self.radius[rows].min())

    def judge(self, step: Leap, growth: Floats) -> Verdict:
        prior = self.model.prior
        if step.trail is None:
            return Verdict(None, np.zeros(len(prior)), np.zeros(len(prior)))
        straying = Straying(self.model, step.trail, step.prior, growth)
        # Unlike clip, fmin and fmax also turn the NaN of an overflow into a large error.
        error = np.fmin(np.fmax(straying.rough[:, -1] * prior, -1), 1) * ~step.plain[:, None]
        miss = distance(error, prior)
        # Being early or late on the right path matters far less than leaving it.
        along = np.vecdot(error, (step.prior - prior) / (prior + RARE)) / (step.length + 1e-300)
        return Verdict(straying, miss, np.sqrt(np.maximum(miss * miss - 0.96 * along * along, 0)))

    def advance(self, step: Leap, growth: Floats, verdict: Verdict) -> tuple[Mask, Mask]:
        """Accept the leaps that kept to the path. Returns who moved, and who needs new slopes."""
        self.leaps += 1
        self.damped |= self.leaps >= _DAMPED_AFTER
        allowed = _ERROR * min(1, (_TIGHTER_AFTER / self.leaps) ** 2) * (1 + 2 * step.whole)
        moved = verdict.aside <= 2 * allowed
        stretch = np.minimum(np.maximum((allowed / (verdict.aside + 1e-12)) ** 0.4, 0.2), 2)
        radius = np.where(stretch < 1, np.minimum(self.radius, step.length), self.radius) * stretch
        self.radius = np.where(step.plain, _FIRST_RADIUS * (self.leaps >= _PLAIN_STEPS), radius)

        prior, old_growth, slope, averaging = self.model
        landing = np.where(moved[:, None], step.prior, prior)
        # Old slopes scale with an action's prior, or against it if some state needs the action.
        own = slope.diagonal(axis1=1, axis2=2) / (old_growth + 1e-30)
        slope = slope * ((landing / prior) ** np.minimum(np.maximum(1 + 3 * own, -1), 1))[:, None]
        self.model = Model(landing, np.where(moved[:, None], growth, old_growth), slope, averaging)
        # Close to the end, the old slopes finish the job for less than new ones cost.
        miss, length = verdict.miss, step.length
        closing = step.whole & (miss**3 <= _CLOSE * length**2) & (miss < 0.1 * length)
        return moved, moved & ~closing & (self.radius > 0)

    @np.errstate(all="ignore")
    def correct(self, step: Leap, verdict: Verdict, moved: Mask) -> None:
        """Slide back on to the path along the new model, which takes no further evaluation."""
        under_way = moved & ~step.whole & ~step.plain
        if verdict.straying is None or not under_way.any():
            return
        prior, growth, slope, averaging = self.model
        straying = verdict.straying
        refined, rough = straying.refined(self.model), straying.rough[:, -1]
        # Interpolation can go wild when a rare action has changed by orders of magnitude.
        change = distance((refined - rough) * straying.start.prior, straying.start.prior)
        sound = change <= verdict.miss + 0.1 * step.length
        shift = np.where(sound[:, None], refined, rough) / straying.level
        shift = np.where(under_way[:, None], np.fmin(np.fmax(shift, -0.5), 1), 0)
        shift = (1 + shift) / (1 + np.vecdot(shift, prior))[:, None] - 1
        growth = np.maximum(growth + np.matvec(slope, shift), 0.5 * growth)
        self.model = Model(prior * (1 + shift), growth, slope, averaging)

    def keep(self, rows: Mask) -> None:
        self.model = Model(*(each[rows] for each in self.model))
        self.radius, self.damped = self.radius[rows], self.damped[rows]
