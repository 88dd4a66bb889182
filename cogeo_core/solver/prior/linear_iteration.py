"""Any number of iterations of T, linearised about one prior.

With r = Δq/q as a row vector, one iteration is r ← r A + b, where b = g − 1 and
A = diag(g) + dg/d ln q. After k iterations r = b S_k, with S_k = 1 + A + … + A^(k−1). Repeated
squaring gives A^k and S_k for k = 1, 2, 4, … One iteration is T itself, and infinitely many are
Newton's method, but unlike Newton's method the path leaves a saddle as the iteration does.

A rare action may change by many orders of magnitude in a step, and r cannot represent that. Its
logarithm follows instead from the growth along the path: Δ ln q = Σ_k ln g(q_k).

Paths are arrays [node, problem, action].
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...world import Floats, Integers, Mask
from .linear_model import FLOOR, RARE, LinearModel, distance, metric

INVASION = 1e-7  # an action that grows more slowly than this counts as not growing
_LOWEST_LOG = -1e4
DOUBLINGS = 37  # enough for the slowest invader to rise from the lowest logarithm
_HALVINGS = 3
INTERVALS = 2**_HALVINGS
_VANISHING = 0.25  # a level below this has a small absolute error, but not a small relative one


class Path(NamedTuple):
    """A path in three forms, of which `levels` is the best estimate."""

    linear: Floats  # r
    logs: Floats  # Δ ln q, from the growth
    levels: Floats  # q over its starting value: from `logs` if the action is passive, else 1 + r


class Point(NamedTuple):
    """One node of each problem's path: [problem, action]."""

    levels: Floats
    log_prior: Floats
    summed: Mask  # where `log_prior` comes from `logs`


def times(path: Floats, matrices: Floats) -> Floats:
    """Multiply each node of a path by its problem's matrix."""
    product = np.empty((*path.shape[:2], matrices.shape[2]))
    np.matmul(path.swapaxes(0, 1), matrices, out=product.swapaxes(0, 1))
    return product


class LinearIteration:
    """T linearised at the prior exp(`log_prior`), which is at or near that of `model`."""

    def __init__(self, model: LinearModel, log_prior: Floats, averaging: Floats) -> None:
        self.log_prior, self.averaging = log_prior, averaging
        self.prior = prior = np.maximum(np.exp(log_prior), FLOOR)
        self.weights, self._below_floor = metric(prior), log_prior - np.log(prior)
        self.growth = growth = model.growth_at(prior)
        self.slope = model.gradient * prior[:, :, None]  # [problem, b, a]: d g[a] / d ln q[b]
        rate, feedback = growth - 1, np.abs(self.slope.diagonal(axis1=1, axis2=2))
        # An action is passive while it is rare and hardly affects its own growth.
        weakness = np.abs(rate) * np.minimum(growth, 1) / (feedback + 1e-300)
        self.passive: Mask = (prior < RARE) & (weakness >= 5)
        # Its feedback grows with it, and is no longer weak at this level.
        self.highest_level = np.where(self.passive, weakness / 2, np.inf)
        # A passive action's r only carries its effect on the others. If it is growing, r would
        # grow exponentially at a rate that does not last, so it is held at 0.
        active = ~self.passive
        free = active | (rate < 0)
        self.offset = rate * free
        self._speed_weights = np.where(active, 1, prior)
        own = (growth * free)[:, None] * averaging
        self.matrix = averaging @ (self.slope * active[:, None]) + own

    def square(self, reach: Floats, noise: Floats) -> Floats:
        """r after 0, 1, 2, 4, … iterations, until each path is at rest or beyond its reach.

        `reach` is [doubling, problem]. Fills in `powers` and `sums` [doubling, problem, b, a].
        """
        count, actions = self.offset.shape
        stack = np.empty((DOUBLINGS + 1, count, 2 * actions, actions))
        self.powers, self.sums = powers, sums = stack[:, :, :actions], stack[:, :, actions:]
        powers[0], sums[0] = self.matrix, self.averaging
        for done in range(1, DOUBLINGS + 1):
            np.matmul(stack[done - 1], powers[done - 1], out=stack[done])
            sums[done] += sums[done - 1]
            if done % 3 == 2 and done > 5:
                point = np.vecmat(self.offset, sums[done])
                within = distance(point, self.weights) <= reach[done]
                if not within.any():
                    break
                moving = self.is_moving(np.vecmat(self.offset, powers[done - 1]), noise)
                if not (within & moving).any() and not (within & self.is_invaded(point)).any():
                    break
        points = np.zeros((done + 2, count, actions))
        np.vecmat(self.offset, sums[: done + 1], out=points[1:])
        return points

    def is_moving(self, velocity: Floats, noise: Floats) -> Mask:
        """Whether a change of r in one iteration is more than the round-off in the growth."""
        return np.asarray(~(np.vecdot(np.abs(velocity), self._speed_weights) <= noise))

    def is_invaded(self, point: Floats) -> Mask:
        """Whether some passive action grows at `point`."""
        growth = self.growth + np.vecmat(point, self.slope)
        return np.asarray(((growth > 1 + INVASION) & self.passive).any(axis=1))

    def path(self, linear: Floats, spans: Floats, growth: Floats | None = None) -> Path:
        """Complete r, at nodes `spans` iterations apart. The `growth` is by default linear in r."""
        if growth is None:
            growth = self.growth + times(linear, self.slope)
        rates = np.log(np.maximum(growth, 0.1 * self.growth))
        # The trapezoidal rule for a sum that includes its first term and not its last.
        logs = np.zeros(linear.shape)
        np.add(rates[:-1] * spans, (rates[1:] - rates[:-1]) * (spans / 2 - 0.5), out=logs[1:])
        np.add.accumulate(logs, out=logs)
        # Clipping spares exp its slow handling of underflow.
        passive_levels = np.exp(np.maximum(logs + self._below_floor, -200))
        return Path(linear, logs, np.where(self.passive, passive_levels, 1 + linear))

    def point(self, path: Path, nodes: Integers) -> Point:
        """Each problem's path at one of its nodes."""
        place = nodes, np.arange(len(nodes))
        levels = path.levels[place]
        summed = self.passive | (levels < _VANISHING)
        change = np.where(summed, path.logs[place], np.log(levels))
        return Point(levels, normalised(self.log_prior + change), summed)


def normalised(logs: Floats) -> Floats:
    """ln q, for the prior in proportion to exp(`logs`)."""
    logs = np.maximum(logs, _LOWEST_LOG)
    return np.asarray(logs - np.log(np.exp(logs).sum(axis=1, keepdims=True)))


class Grid:
    """INTERVALS equal intervals, of 2^`doubling` iterations each, on which to solve r ← r A + f."""

    def __init__(self, iteration: LinearIteration, doubling: Integers) -> None:
        problems = np.arange(len(doubling))
        self.span: Floats = np.ldexp(1.0, doubling[:, None])  # [problem, 1]
        self._powers = iteration.powers[doubling + np.arange(_HALVINGS)[:, None], problems]
        self._sums = iteration.sums[doubling, problems]
        # The response to a forcing that rises from 0 to 1 over an interval of h iterations is
        # Σ_k S_k / h. The midpoint rule for it is exact for very slow and very fast modes.
        halfway = iteration.sums[np.maximum(doubling - 1, 0), problems]
        self._ramps = halfway * (1 - 1 / self.span[:, :, None])

    def solve(self, forcing: Floats) -> Floats:
        """r at the nodes, from r = 0. f is [problem, action], or a path, linear between nodes."""
        linear = np.zeros((INTERVALS + 1, *forcing.shape[-2:]))
        if forcing.ndim == 2:
            linear[1:] = np.vecmat(forcing, self._sums)
        else:
            rise = times(forcing[1:] - forcing[:-1], self._ramps)
            np.add(times(forcing[:-1], self._sums), rise, out=linear[1:])
        # A parallel prefix sum carries each interval's contribution to all the later nodes.
        for halving, power in enumerate(self._powers):
            linear[1 + 2**halving :] += times(linear[1 : -(2**halving)], power)
        return linear
