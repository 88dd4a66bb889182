"""Many steps of q ← T(q) at once, on a linear model of T.

In relative changes r = Δq/q the model is r ← A r + growth − 1. Its k-th iterate is
S_k (growth − 1), with S_k = 1 + A + … + A^(k−1), and squaring gives k = 1, 2, 4, … One step is the
plain iteration and infinitely many are Newton's method, but the path leaves an unstable point.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..world import Floats, Mask

Modes = NDArray[np.inexact]

FLOOR = 1e-30  # an action is kept this alive, so that it can come back
RARE = 1e-3
_DOUBLINGS = 32
# The path is known after 0, 1, 2, 4, … steps, which leaves stretches of 1, 1, 2, 4, … steps.
_SPANS = np.append(1, 2.0 ** np.arange(_DOUBLINGS))[:, None]
_LEAN = (_SPANS - 1) / (2 * _SPANS)  # how far along a stretch its average step starts


class Model(NamedTuple):
    prior: Floats  # [member, action]
    growth: Floats  # [member, action]: T(q) / q
    slope: Floats  # [member, action, action]: d growth / d ln q
    averaging: Floats  # [member, action, action]: projects on to the priors that keep symmetry


class Leap(NamedTuple):
    prior: Floats  # [member, action]: where the leap lands
    drift: Floats  # [member, action]: T(q) − q there, as the model expects it
    stiffness: Floats | None  # [member, action, action]: error in drift over error in prior
    length: Floats  # [member]
    whole: Mask  # [member]: the model came to rest within the radius
    plain: Mask  # [member]: the leap was one step of the plain iteration, and so exact


def apply(matrices: Floats, vectors: Floats) -> Floats:
    return (matrices @ vectors[:, :, None])[:, :, 0]


def distance(change: Floats, prior: Floats) -> Floats:
    """The length of a change of prior, in Fisher's metric softened for rare actions."""
    return np.asarray(np.sqrt(np.vecdot(change, change / (prior + RARE))))


def on_simplex(weights: Floats, averaging: Floats) -> Floats:
    prior = np.maximum(apply(averaging, weights), FLOOR)
    return np.asarray(prior / prior.sum(axis=1, keepdims=True))


def _path(rates: Floats, first: Floats) -> Floats:
    """[doubling, member, action]: r after 0, 1, 2, 4, … steps of r ← r + rates · r + first."""
    count, actions = first.shape
    power = np.zeros((count, actions + 1, actions + 1))
    power[:, :-1, :-1], power[:, :-1, -1] = rates, first
    power += np.eye(actions + 1)
    path = np.zeros((_DOUBLINGS + 2, count, actions))
    path[1] = first
    for done in range(2, _DOUBLINGS + 2):
        power = power @ power
        path[done] = power[:, :-1, -1]
        if done % 3 == 0 and done > 6:
            size = np.abs(power[:, :-1, :-1]).sum(axis=(1, 2))
            if not ((size > 1e-20) & (size < 1e50)).any():
                break
    return path[: done + 1]


def _safe_pace(modes: Modes) -> Floats:
    """The largest fraction of a plain step at which no decaying mode overshoots."""
    decay = np.where(modes.real < -1e-6, -modes.real / np.abs(modes) ** 2, 1)
    return np.asarray(np.minimum(decay.min(axis=1), 1))


def _turned_inwards(rates: Floats, first: Floats) -> tuple[Floats, Floats]:
    """The model of an implicit step, long enough to make outward spirals wind inwards.

    It stays too short to turn a mode that simply grows, so saddles still repel.
    """
    modes = np.linalg.eigvals(rates)
    spirals = np.abs(modes.imag) > 0.2 * np.abs(modes.real)
    wanted = np.where(spirals & (np.abs(modes) > 1e-8), 8 / np.abs(modes), 0).max(axis=1)
    limit = 0.5 / np.where(spirals, 0, modes.real).max(axis=1, initial=1e-12)
    implicit = np.eye(first.shape[1]) - np.minimum(wanted, limit)[:, None, None] * rates
    inverse = np.linalg.inv(implicit)
    return inverse @ rates, apply(inverse, first)


def _compound(path: Floats, model: Model, passive: Mask, pace: Floats) -> None:
    """Redo the path of passive actions in logarithms, where it cannot turn negative."""
    who, which = np.nonzero(passive)
    growth, stretches = model.growth[who, which], len(path) - 1
    felt = np.vecdot(np.where(passive[who], 0, path[:, who]), model.slope[who, which])
    logs = np.log(growth + np.maximum(felt, -0.5 * growth))
    mean_logs = logs[:-1] + _LEAN[:stretches] * (logs[1:] - logs[:-1])
    gained = (_SPANS[:stretches] * pace[who, 0] * mean_logs).cumsum(axis=0)
    path[1:, who, which] = np.expm1(np.minimum(gained, 100))


def _telling_steps(gone: Floats, covered: Floats) -> Floats:
    """How many steps' worth of the model's final error a leap has gathered.

    The error grows as the square of `gone`, the share of the leap made by each point of the path.
    """
    low, stretches = gone[:-1], len(covered)
    high = low + 2 * _LEAN[:stretches] * (gone[1:] - low)
    return _SPANS[:stretches, 0] @ (covered * (low * (low + high) + high * high)) / 3


@np.errstate(all="ignore")
def leap(model: Model, radius: Floats, damped: Mask, inwards: bool) -> Leap:
    """Follow the model until it rests or has gone `radius` far.

    Unless `damped`, that is at least one plain step. If `damped`, steps are shortened where the
    plain iteration would overshoot. `inwards` heads for the centre of a cycle. Neither changes the
    fixed points.
    """
    prior, growth, slope, averaging = model
    members, identity = np.arange(len(prior)), np.eye(prior.shape[1])
    rates = averaging @ (slope + growth[:, :, None] * identity) @ averaging - identity
    first = apply(averaging, growth - 1)
    followed, push = _turned_inwards(rates, first) if inwards else (rates, first)
    pace = np.ones((len(prior), 1))
    if damped.any():
        pace[damped, 0] = _safe_pace(np.linalg.eigvals(followed[damped]))
    path = _path(pace[:, :, None] * followed, pace * push)
    # A passive action is rare and hardly affects its own growth: it compounds what it meets.
    own = np.abs(slope.diagonal(axis1=1, axis2=2))
    passive = (prior < RARE) & (own < 0.2 * np.abs(first) * np.minimum(growth, 1))
    if passive.any():
        _compound(path, model, passive, pace)

    # Weight below zero is the model's worst mistake, so it counts fourfold.
    lengths = distance((path + 3 * np.minimum(path + 1, 0)) * prior, prior)
    plain = (lengths[1] >= radius) & ~damped
    reach = np.where(plain, lengths[1], radius)
    inside = np.logical_and.accumulate(lengths <= reach)
    before, whole = inside.sum(axis=0) - 1, inside[-1] & ~plain
    after = before + ~inside[-1]
    near, far = lengths[before, members], lengths[after, members]
    part = np.where(far > near, (reach - near) / (far - near), 0)
    start, end = path[before, members], path[after, members]
    level = 1 + np.where(part[:, None] > 0, start + part[:, None] * (end - start), start)
    level = np.where(plain[:, None], growth, level)
    landing = on_simplex(prior * np.where(level > 0, level, np.minimum(-level, 0.01)), averaging)
    drift = prior * (first + apply(rates, landing / prior - 1))
    length = distance(landing - prior, prior)

    covered = inside[1:] + part * (inside[:-1] ^ inside[1:])
    steps = _telling_steps(np.fmin(lengths / length, 1), covered)
    steps = np.where(whole, _SPANS[-1], steps + 1e-9)[:, None] * pace
    stiffness = -rates * np.where(passive, 0, prior)[:, :, None] * (~passive / prior)[:, None]
    stiffness += identity * np.where(passive, 1e9, 1 / steps)[:, None]
    return Leap(landing, drift, stiffness, length, whole, plain)
