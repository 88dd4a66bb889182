"""The corrector: a step's iterations again, with the growth interpolated between its two ends.

Let L₀ and L₁ be the linear models at the ends q₀ and q₁, and t the projection of q on the chord
c = q₁ − q₀. The interpolant is cubic along the chord (Hermite's) and linear across it:

    ĝ(q) = L₀(q) + t (q − q₀) ΔG + t² [ (3 − 2t) (L₁(q₁) − L₀(q₁)) + (t − 2) c ΔG ]

where ΔG is the change of the gradient. The path of q ← q ĝ(q) is found by Picard iteration: what
the linearised T leaves out along one path is the forcing term for the next.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...world import Floats
from .extrapolation import Prediction
from .linear_iteration import LinearIteration, Point, times
from .linear_model import RARE, LinearModel, distance

_PASSES = 3


class Correction(NamedTuple):
    """The corrected end of a step, and its distance from two worse estimates."""

    end: Point
    previous: Point  # the end by the Picard iterate before the last
    size: Floats  # [problem]: the distance from the predicted end
    last_pass: Floats  # [problem]: the distance from `previous`


class _Interpolant:
    """ĝ as a function of the relative change from the prior `origin`."""

    def __init__(self, start: LinearModel, end: LinearModel, origin: Floats) -> None:
        chord, shift = end.prior - start.prior, origin - start.prior
        dual = chord / (start.prior + end.prior + 2 * RARE)
        dual /= np.vecdot(dual, chord)[:, None] + 1e-300
        bend = end.gradient - start.gradient
        along = np.vecmat(chord, bend)
        miss = end.growth - start.growth - np.vecmat(chord, start.gradient)
        # t is repeated for every action, because broadcasting along so short an axis is slow.
        self._dual = np.repeat((dual * origin)[:, :, None], origin.shape[1], axis=2)
        self._t = np.vecmat(shift / origin, self._dual)
        self._bend = bend * origin[:, :, None]
        self._terms = np.vecmat(shift, bend), 3 * miss - 2 * along, along - 2 * miss

    def beyond_linear(self, change: Floats) -> Floats:
        """ĝ − L₀ along a path."""
        first, second, third = self._terms
        t = times(change, self._dual) + self._t
        return np.asarray(t * (times(change, self._bend) + first + t * (second + t * third)))


def correct(
    linearised: LinearIteration, prediction: Prediction, start: LinearModel, end: LinearModel
) -> Correction:
    """Correct the predicted path, given the models at the start and at its predicted end."""
    grid, path, intervals, predicted = prediction
    interpolant = _Interpolant(start, end, linearised.prior)
    for _ in range(_PASSES):
        previous, change = path, path.levels - 1
        growth = linearised.growth + times(change, linearised.slope)
        growth += interpolant.beyond_linear(change)
        forcing = path.levels * growth - 1 - times(path.linear, linearised.matrix)
        linear = grid.solve(np.where(linearised.passive, linearised.offset, forcing))
        growth += times(linear - path.linear, linearised.slope)
        path = linearised.path(linear, grid.span, growth)
    last, before = linearised.point(path, intervals), linearised.point(previous, intervals)
    gaps = (distance(last.levels - each.levels, linearised.weights) for each in (predicted, before))
    return Correction(last, before, *gaps)
