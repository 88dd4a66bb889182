"""Many steps of q ← T(q) at once, on a linear model of T.

In relative changes r = Δq/q the model is r ← A r + growth − 1. Its k-th iterate is
S_k (growth − 1), with S_k = 1 + A + … + A^(k−1), and squaring gives k = 1, 2, 4, … One step is the
plain iteration and infinitely many are Newton's method, but the path leaves an unstable point.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...world import Floats, Integers, Mask
from .linear_model import RARE, Model, distance, on_simplex

_DOUBLINGS = 32
_STEPS = np.append(0, 2.0 ** np.arange(_DOUBLINGS + 1))  # after which the path is known
_SPANS = np.diff(_STEPS)
_LEAN = (_SPANS - 1) / (2 * _SPANS)  # how far along its stretch the average step starts
_NODES = np.arange(17)


class Trail(NamedTuple):
    """A leap in stretches of equally many steps; a short one starts with empty stretches.

    `powers` and `sums` are transposed, to act on rows of `nodes`.
    """

    nodes: Floats  # [problem, node, action]: r at the ends of the stretches
    powers: Floats  # [rung, problem, action, action]: A over 1, 2, 4, … stretches
    sums: Floats  # [problem, action, action]: S over one stretch
    lag: Floats  # [problem]: how far before its end a stretch's average step starts
    rates: Floats  # [problem, action, action]: A − 1
    drift: Floats  # [problem, action]: (T − q) at the landing, over q at the start, by the model
    active: Mask  # [problem, action]: not passive


class Leap(NamedTuple):
    prior: Floats  # [problem, action]: where the leap lands
    length: Floats  # [problem]
    whole: Mask  # [problem]: the model came to rest within the radius
    plain: Mask  # [problem]: the leap was one step of the plain iteration, and so exact
    trail: Trail | None = None


class _Path:
    """The model's iterates after 0, 1, 2, 4, … steps: `points` [doubling, problem, action]."""

    def __init__(self, model: Model, rates: Floats, pace: Floats, radius: Floats) -> None:
        self.model, self.first = model, np.matvec(model.averaging, model.growth - 1)
        # A passive action is rare and hardly affects its own growth: it compounds what it meets.
        own = np.abs(model.slope.diagonal(axis1=1, axis2=2))
        slight = own < 0.2 * np.abs(self.first) * np.minimum(model.growth, 1)
        self.passive = slight & (model.prior < RARE)
        self.powers, self.sums = self._doublings(rates, pace[:, None, None], radius)
        self.points = np.zeros((len(self.sums) + 1, *self.first.shape))
        self.points[1:] = self.linear = np.matvec(self.sums, self.first)
        self.who, self.which = np.nonzero(self.passive)
        if len(self.who):
            self.logs = self._compounded(pace)
            self.points[:, self.who, self.which] = np.expm1(self.logs)

    def _doublings(self, rates: Floats, pace: Floats, radius: Floats) -> tuple[Floats, Floats]:
        """A^k and S_k for k = 1, 2, 4, …, until every path has left the radius or come to rest."""
        powers, sums = np.empty((2, _DOUBLINGS + 1, *rates.shape))
        prior, identity = self.model.prior, np.eye(rates.shape[1])
        power, total = powers[0], sums[0] = identity + pace * rates, pace * identity
        for done in range(1, _DOUBLINGS + 1):
            total = np.add(total, power @ total, out=sums[done])
            power = np.matmul(power, power, out=powers[done])
            if done % 3 == 2 and done > 5:
                size = np.abs(power).sum(axis=(1, 2))
                gone = distance(np.matvec(total, self.first) * prior * ~self.passive, prior)
                if not ((size > 1e-20) & (size < 1e50) & (gone < 1.01 * radius)).any():
                    break
        return powers[: done + 1], sums[: done + 1]

    def _compounded(self, pace: Floats) -> Floats:
        """[doubling, passive action]: ln(1 + r), which cannot overshoot as the linear path can."""
        who, which, stretches = self.who, self.which, len(self.sums)
        others = np.where(self.passive[who], 0, self.points[:, who])
        growth, felt = (
            self.model.growth[who, which],
            np.vecdot(others, self.model.slope[who, which]),
        )
        logs = np.log(growth + np.maximum(felt, -0.5 * growth))
        mean_logs = logs[:-1] + _LEAN[:stretches, None] * (logs[1:] - logs[:-1])
        logs[0], logs[1:] = 0, (_SPANS[:stretches, None] * pace[who] * mean_logs).cumsum(axis=0)
        return np.asarray(logs)

    def subdivided(self, last: Integers) -> tuple[Floats, Floats, Integers]:
        """Nodes and powers for 16 equal stretches up to point `last`, and a stretch's doubling."""
        problems, rung = np.arange(len(last)), np.maximum(last - 5, 0)
        rungs = rung + _NODES[:5, None]
        nodes = np.zeros((len(last), len(_NODES), self.first.shape[1]))
        nodes[:, 2 ** _NODES[:5]] = self.linear[rungs, problems].swapaxes(0, 1)
        powers = np.ascontiguousarray(self.powers[rungs[:4], problems].swapaxes(2, 3))
        for power, width in zip(powers[1:], (2, 4, 8), strict=True):
            nodes[:, width + 1 : 2 * width] = nodes[:, width, None] + nodes[:, 1:width] @ power
        if len(who := self.who):
            start, entries = last[who] - 1, np.arange(len(who))
            share = (_NODES[1:, None] * _SPANS[rung[who] + 1] - _STEPS[start]) / _SPANS[start]
            low, high = self.logs[start, entries], self.logs[start + 1, entries]
            logs = np.where(share > 0, low + share * (high - low), low)
            nodes[who, 1:, self.which] = np.expm1(logs).T
        return nodes, powers, rung


def _safe_pace(rates: Floats) -> Floats:
    """The largest fraction of a plain step at which no decaying mode overshoots."""
    modes = np.linalg.eigvals(rates)
    decay = np.where(modes.real < -1e-6, -modes.real / np.abs(modes) ** 2, 1)
    return np.asarray(np.minimum(decay.min(axis=1), 1))


def _count_inside(points: Floats, prior: Floats, radius: Floats) -> Integers:
    """[problem]: how many of the points come before the path first leaves the radius."""
    # Weight below zero is the model's worst mistake, so it counts fourfold.
    lengths = distance(np.minimum(points, 4 * points + 3) * prior, prior)
    return np.asarray(np.logical_and.accumulate(lengths <= radius).sum(axis=0))


def _before_turning(nodes: Floats, prior: Floats, count: Integers) -> Integers:
    """Cut a leap short where it is slowest, if it picks up speed again afterwards.

    It is passing a saddle there, and which way it leaves is for a fresh model to decide.
    """
    speeds = distance((nodes[:, 1:] - nodes[:, :-1]) * prior[:, None], prior[:, None])
    speeds = np.where(_NODES[1:] <= count[:, None], speeds, np.inf)
    problems, slowest = np.arange(len(count)), speeds.argmin(axis=1)
    turns = speeds[problems, count - 1] > 1.2 * speeds[problems, slowest]
    # A turn right at the start is only the fast modes settling.
    far = distance(nodes[problems, slowest] * prior, prior) > 0.03
    return np.where(turns & far, slowest, count)


@np.errstate(all="ignore")
def leap(model: Model, radius: Floats, damped: Mask) -> Leap:
    """Follow the model until it rests or has gone `radius` far, but for at least one step.

    `damped` shortens the steps where they would overshoot, which leaves the fixed points alone.
    """
    prior, growth, _, averaging = model
    problems, rates = np.arange(len(prior)), model.rates()
    pace = np.ones(len(prior))
    if damped.any():
        short_enough = radius / (4 * distance((growth - 1) * prior, prior))
        pace[damped] = np.minimum(_safe_pace(rates[damped]), short_enough[damped])
    path = _Path(model, rates, pace, radius)
    inside = _count_inside(path.points, prior, radius)
    whole = inside == len(path.points)
    if whole.all():
        # A leap to rest is never corrected, so one stretch tells enough.
        nodes, powers = path.points[[0, -1]].swapaxes(0, 1), path.powers[:0]
        sums, lag, plain = path.sums[-1], np.zeros(len(prior)), ~whole
    else:
        nodes, powers, rung = path.subdivided(np.minimum(inside, len(path.sums)))
        count = np.maximum(_count_inside(nodes.swapaxes(0, 1), prior, radius) - 1, 1)
        count = np.where(whole, 16, _before_turning(nodes, prior, count))
        nodes = nodes[problems[:, None], np.maximum(_NODES + (count - 16)[:, None], 0)]
        sums, lag = path.sums[rung, problems], 1 - _LEAN[rung + 1]
        plain = (count == 1) & (rung == 0) & ~damped

    level = np.where(plain[:, None], growth, 1 + nodes[:, -1])
    landing = on_simplex(prior * np.where(level > 0, level, np.fmin(-level, 0.01)), averaging)
    drift = path.first + np.matvec(rates, landing / prior - 1)
    trail = Trail(nodes, powers, sums.swapaxes(1, 2), lag, rates, drift, ~path.passive)
    return Leap(landing, distance(landing - prior, prior), whole, plain, trail)
