"""The growth g(q) = T(q)/q to first order, and the distance between priors."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...world import Floats

FLOOR = 1e-30  # T is evaluated with no prior below this, so that every growth is defined
RARE = 1e-3


class LinearModel(NamedTuple):
    """g(q) ≈ growth + (q − prior) @ gradient, for each problem."""

    prior: Floats  # [problem, action]
    growth: Floats  # [problem, action]
    gradient: Floats  # [problem, b, a]: d g[a] / d q[b]

    def growth_at(self, prior: Floats) -> Floats:
        """The model's growth at a nearby prior, kept positive."""
        change = np.vecmat(prior - self.prior, self.gradient)
        return np.asarray(self.growth + np.maximum(change, -0.5 * self.growth))

    def damped(self, fraction: Floats | None) -> LinearModel:
        """The model of q + fraction · (T(q) − q), which has the same fixed points as T."""
        if fraction is None:
            return self
        growth = fraction[:, None] * self.growth + (1 - fraction[:, None])
        return LinearModel(self.prior, growth, fraction[:, None, None] * self.gradient)

    def safe_fraction(self, averaging: Floats, longest: Floats) -> Floats:
        """The largest fraction at which no decaying mode overshoots and no step is too long."""
        identity = np.eye(self.prior.shape[1])
        derivative = self.gradient * self.prior[:, :, None] + self.growth[:, None] * identity
        rates = np.linalg.eigvals(averaging @ derivative - identity)
        stable = np.where(rates.real < -1e-6, -rates.real / np.abs(rates) ** 2, 1).min(axis=1)
        short = longest / distance(self.growth - 1, metric(self.prior))
        return np.asarray(np.fmin(np.minimum(stable, 1), short))


def metric(prior: Floats) -> Floats:
    """The weights of squared relative changes: Fisher's q, reduced for rare actions.

    Fisher's metric would make a step's length depend on actions that have no effect on T.
    """
    return np.asarray(prior * prior / (prior + RARE))


def distance(change: Floats, weights: Floats) -> Floats:
    """The length of a relative change Δq/q, with the `metric` of q."""
    return np.asarray(np.sqrt(np.vecdot(change * change, weights)))


def on_simplex(weights: Floats, averaging: Floats) -> Floats:
    """The symmetric prior in proportion to `weights`, with no entry below the floor."""
    prior = np.maximum(np.matvec(averaging, weights), FLOOR)
    return np.asarray(prior / prior.sum(axis=1, keepdims=True))
