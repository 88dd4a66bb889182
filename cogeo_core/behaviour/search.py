"""The maximum of each group's profile likelihood over β, and the interval around it.

The solution can jump with β, so the search starts from a grid over the whole range. Each round then
solves, in one batch, the β at which any group expects its maximum or an end of its interval, and
the middle of each gap in the grid where a jump could move either.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from .. import limits
from ..progress import Progress, part
from ..world import Floats, Mask
from .jumps import Jumps
from .likelihood import Likelihood

DROP = 1.920729  # nats below the maximum at the ends of a 95 % interval: half χ²(1)'s quantile

# Denser where β shapes behaviour most: beyond these the policy is nearly blind, or nearly optimal.
_GRID = (limits.MIN_BETA, 0.003, *np.geomspace(0.01, 10, 19).round(4), 30, 100, limits.MAX_BETA)
_MOST_ROUNDS = 16
_LEAST_JUMP = 0.25  # nats
_MARGIN = 4  # on a jump, which may be two with a quite different solution between them
_JUMP_WIDTH = 0.01  # in ln β: how closely a jump is placed, unless the interval is narrow too
_FLAT = 1e-4  # nats within which the range's edge is as good as the maximum
# In half-widths of the interval: how near to a solved β its ends must be.
_END_TOLERANCE = 0.3


@dataclass(frozen=True)
class Estimate:
    """`bound` is "upper" or "lower" if the best β is that edge of the range."""

    beta: float
    interval: tuple[float, float]
    bound: str | None
    lapse: float
    log_likelihood: float
    profile: Floats  # [β tried, 3]: β, the log-likelihood and the lapse


def estimate(
    likelihood: Likelihood,
    counts: csr_array,
    lapse: float | None,
    exact: int | None = None,
    progress: Progress | None = None,
) -> list[Estimate]:
    """An estimate for each row of `counts`. Rows from `exact` on need only a rough β."""
    if likelihood.model == "random":
        values, _ = likelihood.of_groups(1.0, counts, 0.0)
        return [
            Estimate(np.nan, (np.nan, np.nan), None, np.nan, v, np.empty((0, 3)))
            for v in values.tolist()
        ]
    tried: dict[float, tuple[Floats, Floats]] = {}
    wanted, jumps = [float(beta) for beta in _GRID], Jumps(likelihood, counts[:exact])
    for number in range(_MOST_ROUNDS):
        # The number of rounds is not known, so each takes half of what is left of the progress.
        likelihood.solve(wanted, part(progress, 2 ** (number + 1) - 2, 1, 2 ** (number + 1)))
        tried |= {beta: likelihood.of_groups(beta, counts, lapse) for beta in wanted}
        betas = np.array(sorted(tried))
        values, lapses = np.array([tried[beta] for beta in betas]).transpose(1, 2, 0)
        peaks = [_Peak(np.log(betas), row) for row in values]
        sizes = jumps.sizes(betas, -np.array([peak.drops for peak in peaks[:exact]]))
        if not (wanted := _next_betas(peaks, sizes, betas)):
            break
    edges = {0: "lower", len(betas) - 1: "upper"}
    return [
        Estimate(
            float(betas[peak.best]),
            (
                max(float(np.exp(peak.low)), limits.MIN_BETA),
                min(float(np.exp(peak.high)), limits.MAX_BETA),
            ),
            edges.get(peak.best),
            float(own[peak.best]),
            float(row[peak.best]),
            np.column_stack([betas, row, own]),
        )
        for peak, row, own in zip(peaks, values, lapses, strict=True)
    ]


class _Peak:
    """One profile's best point so far, and where in ln β its maximum and interval seem to be."""

    def __init__(self, places: Floats, values: Floats) -> None:
        self.best = int(values.argmax())
        for edge in (0, len(places) - 1):
            if values[edge] >= values.max() - _FLAT:
                self.best = edge
        self.centre, top = places[self.best], values.max()
        # A step of probability 0 must still leave something to interpolate.
        self.places, self.drops = places, np.zeros(len(places))
        if top > -np.inf:
            self.drops = np.minimum(top - values, 1e6)
        if 0 < self.best < len(places) - 1:
            around = slice(self.best - 1, self.best + 2)
            (a, b, c), slopes = (
                places[around],
                np.diff(self.drops[around]) / np.diff(places[around]),
            )
            self.centre = (a + b) / 2 + (c - a) / 2 * slopes[0] / (slopes[0] - slopes[1])
        self.roots = roots = np.sqrt(self.drops / DROP)
        self.low, self.high = -_upper_end(-places[::-1], roots[::-1]), _upper_end(places, roots)
        self.half_width = min((self.high - self.low) / 2, 1)

    def doubtful(self, jumps: Floats) -> Mask:
        """The gaps in which jumps of these sizes could raise the maximum or move an end, and
        those across which the profile falls too steeply for an end to be interpolated."""
        inside = (self.low <= self.places[:-1]) & (self.places[1:] <= self.high)
        least = np.minimum(self.drops[:-1], self.drops[1:]) - _MARGIN * jumps
        wide = np.diff(self.places) > np.clip(self.half_width / 10, 1e-4, _JUMP_WIDTH)
        hiding = (jumps > _LEAST_JUMP) & (least < np.where(inside, 0, DROP))
        nearer, further = np.sort([self.roots[:-1], self.roots[1:]], axis=0)
        steep = (nearer < 1 - _END_TOLERANCE) & (further > 1 + _END_TOLERANCE) & ~inside
        return np.asarray(wide & (hiding | steep))


def _upper_end(places: Floats, roots: Floats) -> float:
    """Where the drop's root last passes 1. It is linear in ln β if the profile is a parabola."""
    last = int(np.flatnonzero(roots <= 1)[-1])
    if last + 1 == len(places):
        return np.inf
    (a, b), (at_a, at_b) = places[last : last + 2], roots[last : last + 2]
    slope = (b - a) / (at_b - at_a)
    end = a + slope * (1 - at_a)
    if last and 0 < at_a > roots[last - 1]:  # a third point gives the curvature
        before = (a - places[last - 1]) / (at_a - roots[last - 1])
        end += (slope - before) / (at_b - roots[last - 1]) * (1 - at_a) * (1 - at_b)
    return float(np.clip(end, a, b))


def _next_betas(peaks: list[_Peak], jumps: Floats, betas: Floats) -> list[float]:
    """The β that some group needs, less those near enough to one that is tried or chosen."""
    places, exact = np.log(betas), len(jumps)
    split = np.any([peak.doubtful(own) for peak, own in zip(peaks, jumps, strict=False)], axis=0)
    chosen: list[float] = ((places[:-1] + places[1:]) / 2)[split].tolist()
    # Each group's maximum costs a solve, so many groups settle for less: 0.005 nats at most.
    precision, rough = min(0.005 * exact, 0.05), min(0.02 * len(peaks), 0.4)
    for index, peak in enumerate(peaks):
        needs = [(peak.centre, precision if index < exact else rough)]
        needs += [(end, _END_TOLERANCE) for end in (peak.low, peak.high) if index < exact]
        for place, share in needs:
            tolerance = max(share * peak.half_width, 1e-5)
            gap = abs(places - place).min()
            # While a guess is far from any solved β it is rough, so groups can share one.
            apart = all(abs(other - place) > max(tolerance, gap / 4) for other in chosen)
            if tolerance < gap < np.inf and apart:
                chosen.append(place)
    return [float(f"{np.exp(place):.6g}") for place in chosen]
