"""Many steps of q ← T(q) at once, on a linear model of T.

In relative changes r = Δq/q the model is r ← A r + growth − 1. Its k-th iterate is
S_k (growth − 1), with S_k = 1 + A + … + A^(k−1), and squaring gives k = 1, 2, 4, … One step is the
plain iteration and infinitely many are Newton's method, but the path leaves an unstable point.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..world import Floats, Mask

FLOOR = 1e-30  # an action is kept this alive, so that it can come back
RARE = 1e-3
_DOUBLINGS = 32


class Leap(NamedTuple):
    prior: Floats  # [member, action]: where the leap lands
    drift: Floats  # [member, action]: T(q) − q there, as the model expects it
    gain: Floats  # [member, action, action]: turns an error in the drift into one in the prior
    length: Floats  # [member]
    whole: Mask  # [member]: the model came to rest within the radius
    plain: Mask  # [member]: it was one exact step of the plain iteration


def distance(change: Floats, prior: Floats) -> Floats:
    """The length of a change of prior, in Fisher's metric softened for rare actions."""
    return np.asarray(np.sqrt(np.einsum("...a,...a->...", change, change / (prior + RARE))))


def _sums(matrix: Floats, pace: Floats) -> Floats:
    """[doubling, member, action, action]: S_0, S_1, S_2, S_4, …, times the pace."""
    count = matrix.shape[1]
    sums = np.empty((_DOUBLINGS + 2, *matrix.shape))
    sums[0], sums[1] = 0, np.eye(count) * pace[:, None, None]
    for done in range(1, _DOUBLINGS + 1):
        np.add(sums[done], matrix @ sums[done], out=sums[done + 1])
        matrix = matrix @ matrix
        if done % 4 == 0 and done > 4 and np.abs(matrix).max() < 1e-40:
            break
    return sums[: done + 2]


def _safe_pace(rates: Floats) -> Floats:
    """The largest fraction of a plain step at which no decaying mode overshoots."""
    modes = np.linalg.eigvals(rates)
    decay = np.where(modes.real < -1e-6, -modes.real / np.abs(modes) ** 2, 1)
    return np.asarray(np.minimum(decay.min(axis=1), 1))


@np.errstate(all="ignore")
def leap(
    prior: Floats, growth: Floats, slope: Floats, averaging: Floats, radius: Floats, damped: Mask
) -> Leap:
    """Follow the model until it rests or has gone `radius` far.

    Unless `damped`, that is at least one plain step. If `damped`, steps are shortened where the
    plain iteration would overshoot, which keeps its fixed points and stops it oscillating.
    """
    members, identity = np.arange(len(prior)), np.eye(prior.shape[1])
    rates = averaging @ (slope + growth[:, :, None] * identity) @ averaging - identity
    pace = np.ones(len(prior))
    if damped.any():
        pace[damped] = _safe_pace(rates[damped])
    sums = _sums(identity + pace[:, None, None] * rates, pace)
    first = averaging @ (growth - 1)[:, :, None]
    path = (sums @ first)[..., 0]

    # A rare action that does not affect its own growth just compounds whatever growth it meets.
    own = np.abs(np.einsum("gaa->ga", slope))
    passive = (prior < RARE) & (own < 0.01 * np.abs(growth - 1) * np.minimum(growth, 1))
    levels = 1 + path
    if passive.any():
        felt = np.where(passive, 0, path).swapaxes(0, 1) @ slope.swapaxes(1, 2)
        logs = np.log(np.maximum(growth + felt.swapaxes(0, 1), 0.5 * growth))
        spans = np.append(1, 2.0 ** np.arange(len(path) - 2))[:, None, None]
        lean = (spans - 1) / (2 * spans)
        gained = spans * (logs[:-1] + lean * (logs[1:] - logs[:-1])) * pace[:, None]
        compounded = np.exp(np.clip(gained.cumsum(axis=0), -100, 100))
        levels[1:] = np.where(passive, compounded, levels[1:])

    lengths = distance((levels - 1 + 3 * np.minimum(levels, 0)) * prior, prior)
    reach = np.where(damped, radius, np.maximum(radius, lengths[1]))
    outside = ~(lengths <= reach)
    whole = ~outside.any(axis=0)
    after = np.where(whole, len(path) - 1, outside.argmax(axis=0))
    before = np.where(whole, after, after - 1)
    near, far = lengths[before, members], lengths[after, members]
    part = np.nan_to_num((reach - near) / (far - near), posinf=0, neginf=0)[:, None]
    start, end = levels[before, members], levels[after, members]
    level = np.where(part > 0, start + part * (end - start), start)

    landing = prior * np.where(level > 0, level, np.minimum(-level, 0.01))
    landing = np.maximum((averaging @ landing[:, :, None])[:, :, 0], FLOOR)
    landing /= landing.sum(axis=1, keepdims=True)
    change = landing / prior - 1
    drift = prior * (first + rates @ change[:, :, None])[:, :, 0]
    gain = sums[before, members] + np.where(before == 0, part[:, 0], 0)[:, None, None] * sums[1]
    gain = np.where(passive[:, None] | passive[:, :, None], 0, gain)
    gain *= prior[:, :, None] / prior[:, None]
    plain = (lengths[1] >= radius) & ~damped
    return Leap(landing, drift, gain, distance(landing - prior, prior), whole, plain)
