"""Many steps of q ← T(q) at once, on a linear model of T.

In relative changes r = Δq/q the model is r ← A r + growth − 1. Its k-th iterate is
S_k (growth − 1), with S_k = 1 + A + … + A^(k−1), and squaring gives k = 1, 2, 4, … One step is the
plain iteration and infinitely many are Newton's method, but the path leaves an unstable point.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..world import Floats, Mask
from .damping import safe_pace, turn_inwards
from .model import RARE, Model, apply, distance, on_simplex

_DOUBLINGS = 32
_STEPS = np.append(0, 2.0 ** np.arange(_DOUBLINGS + 1))  # after which the path is known
_SPANS = np.diff(_STEPS)
_LEAN = (_SPANS - 1) / (2 * _SPANS)  # how far along its stretch the average step starts
_NODES = np.arange(17)


class Trail(NamedTuple):
    """A leap in 16 stretches of equally many steps; a shorter one starts with empty stretches."""

    nodes: Floats  # [member, node, action]: r at the ends of the stretches
    powers: Floats  # [4, member, action, action]: A over 1, 2, 4 and 8 stretches
    sums: Floats  # [member, action, action]: S over one stretch
    lag: Floats  # [member]: how far before its end a stretch's average step starts
    rates: Floats  # [member, action, action]: A − 1
    drift: Floats  # [member, action]: (T − q) at the landing, over q at the start, by the model
    active: Mask  # [member, action]: not passive


class Leap(NamedTuple):
    prior: Floats  # [member, action]: where the leap lands
    length: Floats  # [member]
    whole: Mask  # [member]: the model came to rest within the radius
    plain: Mask  # [member]: the leap was one step of the plain iteration, and so exact
    trail: Trail | None = None


def _doublings(rates: Floats, gearing: Floats) -> tuple[Floats, Floats]:
    """A^k and S_k [doubling, member, action, action] for k = 1, 2, 4, …, while A^k matters."""
    powers, sums = np.empty((2, _DOUBLINGS + 1, *rates.shape))
    powers[0], sums[0] = np.eye(rates.shape[1]) + gearing @ rates, gearing
    for done in range(1, _DOUBLINGS + 1):
        power, total = powers[done - 1], sums[done - 1]
        np.add(total, power @ total, out=sums[done])
        np.matmul(power, power, out=powers[done])
        if done % 3 == 2 and done > 6:
            size = np.abs(powers[done]).sum(axis=(1, 2))
            if not ((size > 1e-20) & (size < 1e50)).any():
                break
    return powers[: done + 1], sums[: done + 1]


def _compounded(path: Floats, model: Model, passive: Mask, pace: Floats) -> Floats:
    """[doubling, passive action]: ln(1 + r), which unlike the linear path cannot turn negative."""
    who, which = np.nonzero(passive)
    growth, stretches = model.growth[who, which], len(path) - 1
    felt = np.vecdot(np.where(passive[who], 0, path[:, who]), model.slope[who, which])
    logs = np.log(growth + np.maximum(felt, -0.5 * growth))
    mean_logs = logs[:-1] + _LEAN[:stretches, None] * (logs[1:] - logs[:-1])
    logs[0], logs[1:] = 0, (_SPANS[:stretches, None] * pace[who] * mean_logs).cumsum(axis=0)
    return np.asarray(logs)


def _lengths(path: Floats, prior: Floats) -> Floats:
    # Weight below zero is the model's worst mistake, so it counts fourfold.
    return distance(np.minimum(path, 4 * path + 3) * prior, prior)


@np.errstate(all="ignore")
def leap(model: Model, radius: Floats, damped: Mask, inwards: bool) -> Leap:
    """Follow the model until it rests or has gone `radius` far, but for at least one step."""
    prior, growth, slope, averaging = model
    members, rates, first = np.arange(len(prior)), model.rates(), apply(averaging, growth - 1)
    turn, pace = turn_inwards(rates) if inwards else np.eye(prior.shape[1]), np.ones(len(prior))
    if damped.any():
        short_enough = radius / (4 * distance(first * prior, prior))
        pace[damped] = np.minimum(safe_pace((turn @ rates)[damped]), short_enough[damped])
    powers, sums = _doublings(rates, pace[:, None, None] * turn)
    path = np.zeros((len(sums) + 1, *prior.shape))
    path[1:] = np.einsum("kgab,gb->kga", sums, first)
    # A passive action is rare and hardly affects its own growth: it compounds what it meets.
    own = np.abs(slope.diagonal(axis1=1, axis2=2))
    passive = (prior < RARE) & (own < 0.2 * np.abs(first) * np.minimum(growth, 1))
    who, which = np.nonzero(passive)
    if len(who):
        logs = _compounded(path, model, passive, pace)
        path[:, who, which] = np.expm1(logs)

    # Find the doubling that leaves the radius, then go over it again in 16 equal stretches.
    inside = np.logical_and.accumulate(_lengths(path, prior) <= radius)
    last = np.minimum(inside.sum(axis=0), len(path) - 1)
    rung = np.maximum(last - 5, 0)
    rungs = rung + _NODES[:5, None]
    nodes = np.zeros((len(prior), len(_NODES), prior.shape[1]))
    nodes[:, 2 ** _NODES[:5]] = np.einsum("kgab,gb->gka", sums[rungs, members], first)
    powers = powers[rungs[:4], members].swapaxes(2, 3)
    for power, width in zip(powers[1:], (2, 4, 8), strict=True):
        nodes[:, width + 1 : 2 * width] = nodes[:, width, None] + nodes[:, 1:width] @ power
    if len(who):
        start, entries = last[who] - 1, np.arange(len(who))
        steps = _NODES[:, None] * _SPANS[rung[who] + 1]
        share = np.maximum((steps - _STEPS[start]) / _SPANS[start], 0)
        low, high = logs[start, entries], logs[start + 1, entries]
        nodes[who, 1:, which] = np.expm1(np.where(share > 0, low + share * (high - low), low))[1:].T
    within = np.logical_and.accumulate(_lengths(nodes, prior[:, None]) <= radius[:, None], axis=1)
    count = np.maximum(within.sum(axis=1) - 1, 1)
    plain = (count == 1) & (rung == 0) & ~damped
    nodes = nodes[members[:, None], np.maximum(_NODES + (count - 16)[:, None], 0)]

    level = np.where(plain[:, None], growth, 1 + nodes[:, -1])
    landing = on_simplex(prior * np.where(level > 0, level, np.fmin(-level, 0.01)), averaging)
    drift = first + apply(rates, landing / prior - 1)
    whole = inside[-1] & (count == 16)
    trail = Trail(
        nodes,
        powers,
        sums[rung, members].swapaxes(1, 2),
        1 - _LEAN[rung + 1],
        rates,
        drift,
        ~passive,
    )
    return Leap(landing, distance(landing - prior, prior), whole, plain, trail)
