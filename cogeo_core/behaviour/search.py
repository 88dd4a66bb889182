"""The maximum of each group's profile likelihood over β, and the interval around it.

The solution can jump with β, so the search starts from a grid over the whole range. Each round then
solves, in one batch, the β at which any group expects its maximum or an end of its interval.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from .. import limits
from ..progress import Progress, part
from ..world import Floats
from .likelihood import Likelihood

DROP = 1.920729  # nats below the maximum at the ends of a 95 % interval: half χ²(1)'s quantile

# Denser where β shapes behaviour most: beyond these the policy is nearly blind, or nearly optimal.
_GRID = (limits.MIN_BETA, 0.01, *np.geomspace(0.03, 10, 11).round(4), 30, 100, limits.MAX_BETA)
# A prior that adapts can jump, and the maximum can then lie in a narrow range between two jumps.
_FINE_GRID = (limits.MIN_BETA, 0.003, *np.geomspace(0.01, 3, 52).round(5), 4, 6, *_GRID[-4:])
_SMOOTH_MODELS = ("inforl", "linear", "shortest")
_MOST_ROUNDS = 12
_FLAT = 1e-4  # nats within which the range's edge is as good as the maximum
# In half-widths of the interval: how near to a solved β its ends, and a rough maximum, must be.
_END_TOLERANCE, _ROUGH = 0.3, 0.4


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
    wanted = [float(beta) for beta in (_GRID if likelihood.model in _SMOOTH_MODELS else _FINE_GRID)]
    for number in range(_MOST_ROUNDS):
        # The number of rounds is not known, so each takes half of what is left of the progress.
        likelihood.solve(wanted, part(progress, 2 ** (number + 1) - 2, 1, 2 ** (number + 1)))
        tried |= {beta: likelihood.of_groups(beta, counts, lapse) for beta in wanted}
        betas = np.array(sorted(tried))
        values, lapses = np.array([tried[beta] for beta in betas]).transpose(1, 2, 0)
        peaks = [_Peak(np.log(betas), row) for row in values]
        if not (wanted := _next_betas(peaks, len(peaks) if exact is None else exact, betas)):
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
        # Interpolation cannot place a jump, so a steep fall from near the maximum is bisected.
        lower, higher = np.sort([values[:-1], values[1:]], axis=0)
        steep = (higher > top - DROP / 2) & (lower < top - 5 * DROP)
        self.falls = ((places[:-1] + places[1:]) / 2)[steep]
        if top == -np.inf:
            self.low, self.high = -np.inf, np.inf
            return
        # A step of probability 0 must still leave something to interpolate.
        values = np.maximum(values, top - 1e6)
        if 0 < self.best < len(places) - 1:
            around = slice(self.best - 1, self.best + 2)
            (a, b, c), slopes = places[around], np.diff(values[around]) / np.diff(places[around])
            curvature = (slopes[0] - slopes[1]) / (c - a)
            self.centre = (a + b) / 2 + slopes[0] / (2 * curvature)
            top += curvature * (self.centre - b) ** 2
            at = np.searchsorted(places, self.centre)
            places, values = np.insert(places, at, self.centre), np.insert(values, at, top)
        roots = np.sqrt(np.maximum(top - values, 0) / DROP)
        self.low, self.high = -_upper_end(-places[::-1], roots[::-1]), _upper_end(places, roots)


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


def _next_betas(peaks: list[_Peak], exact: int, betas: Floats) -> list[float]:
    """The β that some group needs, less those near enough to one that is tried or chosen."""
    places, chosen = np.log(betas), list[float]()
    # Each group's maximum costs a solve, so many groups settle for less: 0.005 nats at most.
    precision = min(0.005 * exact, 0.05)
    for index, peak in enumerate(peaks):
        half_width = min((peak.high - peak.low) / 2, 1)
        needs = [(peak.centre, precision if index < exact else _ROUGH)]
        needs += [(end, _END_TOLERANCE) for end in (peak.low, peak.high) if index < exact]
        needs += [(middle, _END_TOLERANCE / 2) for middle in peak.falls if index < exact]
        for place, share in needs:
            tolerance = max(share * half_width, 1e-5)
            gap = abs(places - place).min()
            # While a guess is far from any solved β it is rough, so groups can share one.
            apart = all(abs(other - place) > max(tolerance, gap / 4) for other in chosen)
            if tolerance < gap < np.inf and apart:
                chosen.append(place)
    return [float(f"{np.exp(place):.6g}") for place in chosen]
