"""The predictor: how many iterations the next step covers, and where the linearised T ends.

A step is final if the linearised path comes to rest close by: it is then one step of Newton's
method. Any other step ends where the path leaves the trust radius, or sooner at a limit on its
number of iterations.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...world import Floats, Integers, Mask
from .linear_iteration import (
    DOUBLINGS,
    INTERVALS,
    INVASION,
    Grid,
    LinearIteration,
    Path,
    Point,
    normalised,
)
from .linear_model import distance, on_simplex

_ITERATIONS = np.append(0, 2.0 ** np.arange(DOUBLINGS + 1))  # at each doubling
_SPANS = np.diff(_ITERATIONS)[:, None, None]
# How far a final step may have gone by each doubling. The slower a mode, the less sure its rate.
_FINAL_REACH = np.where(_ITERATIONS <= 512, 0.1, 0.03)[:, None]
_SLIGHT = 0.01  # a path that has moved less than this may exceed the limit on iterations


class Prediction(NamedTuple):
    """A step's path on a uniform grid, for the corrector to start from."""

    grid: Grid
    path: Path
    intervals: Integers  # [problem]: how many of the grid's intervals the step covers
    end: Point

    @property
    def iterations(self) -> Floats:
        return np.asarray(self.intervals * self.grid.span[:, 0])


class Step(NamedTuple):
    """Arrays are [problem] or [problem, action]."""

    prior: Floats  # where the step ends, and T is evaluated next
    log_prior: Floats  # the path's point there, which may be far below the floor of `prior`
    length: Floats
    iterations: Floats
    final: Mask
    linearised: LinearIteration | None = None  # None for one plain iteration
    to_rest: Floats | None = None  # S_k of the final steps; None if there are none
    prediction: Prediction | None = None  # None if all steps are final


def _leading(mask: Mask) -> Integers:
    """[problem]: the number of nodes before `mask` first fails."""
    return np.asarray(np.add.reduce(np.logical_and.accumulate(mask), dtype=np.intp))


def _lengths(linearised: LinearIteration, levels: Floats) -> Floats:
    """[node, problem]: the distance from the start, or infinity where the model cannot hold."""
    # A negative prior is the model's worst error, so it counts fourfold.
    change = np.minimum(levels, 4 * levels) - 1
    change[levels > linearised.highest_level] = np.inf
    return distance(change, linearised.weights)


def extrapolate(
    linearised: LinearIteration, radius: Floats, most: Floats, scale: Floats, noise: Floats
) -> Step:
    """A step no longer than `radius`, of at least one iteration and as a rule at most `most`.

    `scale` shrinks the distances that count as short, and `noise` is the round-off in the growth.
    """
    problems, allowed = np.arange(len(radius)), _ITERATIONS[:, None] <= most
    final_reach = np.minimum(_FINAL_REACH * scale, radius)
    points = linearised.square(np.where(allowed, radius, final_reach)[1:], noise)
    last = len(points) - 1
    moving = _leading(linearised.is_moving((points[1:] - points[:-1]) / _SPANS[:last], noise))
    final, rest = moving < last, np.minimum(moving + 1, last)
    if final.any():
        # Hold a path at rest, or round-off would carry it along a line of fixed points.
        points = points[np.minimum(np.arange(last + 1)[:, None], rest), problems]
        final &= ~linearised.is_invaded(points[-1])
    path = linearised.path(points, _SPANS[:last])
    lengths = _lengths(linearised, path.levels)
    final &= _leading(lengths <= final_reach[: last + 1]) > rest
    newton = _final_step(linearised, path, rest) if final.any() else None
    if newton and final.all():
        return newton

    limit = np.maximum(allowed.sum(axis=0) - 1, _leading(lengths <= _SLIGHT * scale))
    stop = np.minimum(np.minimum(_leading(lengths <= radius), limit), last)
    grid = Grid(linearised, np.maximum(stop - INTERVALS.bit_length(), 0))
    path = linearised.path(grid.solve(linearised.offset), grid.span)
    intervals = np.maximum(_leading(_lengths(linearised, path.levels) <= radius) - 1, 1)
    prediction = Prediction(grid, path, intervals, linearised.point(path, intervals))
    prior, length = _end(linearised, prediction.end.levels)
    arrays = prior, prediction.end.log_prior.copy(), length, prediction.iterations
    if newton:
        for mine, theirs in zip(arrays, newton[:4], strict=True):
            mine[final] = theirs[final]
    to_rest = newton.to_rest if newton else None
    return Step(*arrays, final, linearised, to_rest, prediction)


def _end(linearised: LinearIteration, levels: Floats) -> tuple[Floats, Floats]:
    """The prior with these levels, and its distance from the start."""
    levels = np.where(levels >= 0, np.minimum(levels, 1e100), np.fmin(-levels, 0.01))
    prior = on_simplex(linearised.prior * levels, linearised.averaging)
    return prior, distance(prior / linearised.prior - 1, linearised.weights)


def _final_step(linearised: LinearIteration, path: Path, rest: Integers) -> Step:
    """The step to the point of rest, which is at the node `rest` of the doublings."""
    problems, passive = np.arange(len(rest)), linearised.passive
    point = path.linear[-1]
    dying = linearised.growth + np.vecmat(point, linearised.slope) < 1 - INVASION
    levels = np.where(passive, path.levels[rest, problems] * ~dying, 1 + point)
    prior, length = _end(linearised, levels)
    # The dying actions' logarithms fall for ever, and the model is not exact. They are taken where
    # the path has all but arrived, in case the next model finds that one of them grows after all.
    arrival = _leading(distance(path.linear - point, linearised.weights) > 0.02 * length)
    arrival = np.minimum(np.maximum(arrival, 1), rest)
    summed = linearised.log_prior + path.logs[arrival, problems]
    log_prior = normalised(np.where(passive, summed, np.log(prior)))
    final, to_rest = np.ones(len(rest), dtype=bool), linearised.sums[rest - 1, problems]
    return Step(prior, log_prior, length, _ITERATIONS[arrival], final, linearised, to_rest)
