"""A linear model of T about one prior for each problem, and the geometry of priors."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...world import Floats

FLOOR = 1e-30  # an action is kept this alive, so that it can come back
RARE = 1e-3


class Model(NamedTuple):
    prior: Floats  # [problem, action]
    growth: Floats  # [problem, action]: T(q) / q
    slope: Floats  # [problem, action, action]: d growth / d ln q
    averaging: Floats  # [problem, action, action]: projects on to the priors that keep symmetry

    def rates(self) -> Floats:
        """dT/dq − 1, acting on relative changes of the prior."""
        identity = np.eye(self.prior.shape[1])
        derivative = self.slope + self.growth[:, :, None] * identity
        return self.averaging @ derivative @ self.averaging - identity


def distance(change: Floats, prior: Floats) -> Floats:
    """The length of a change of prior, in Fisher's metric softened for rare actions."""
    return np.asarray(np.sqrt(np.vecdot(change, change / (prior + RARE))))


def on_simplex(weights: Floats, averaging: Floats) -> Floats:
    prior = np.maximum(np.matvec(averaging, weights), FLOOR)
    return np.asarray(prior / prior.sum(axis=1, keepdims=True))
