"""The plain iteration q ← T(q), run to rest for many goals at once.

It covers Decision Information on a connected grid with no slip and no wrap, where z = 2^(−βF) obeys
a banded linear equation. It shares no code with the solver. As in exact arithmetic, the prior keeps
the goal's symmetries and has no floor.
"""

import numpy as np
from scipy.linalg.lapack import dgbtrf, dgbtrs

from . import plain

_NEGLIGIBLE = -37.0  # an action with a smaller logarithm has no effect in double precision


class PlainIteration:
    """One iteration from the uniform prior for each pair of a goal and a β."""

    def __init__(self, world, goals, betas, weighting="live"):
        states, transition, _ = plain.dynamics(world)
        self.successors = transition.argmax(axis=2).T  # [action, state]
        self.weighting, self.betas = weighting, np.array(betas, dtype=float)
        self.acting = np.array(states) != np.array(goals)[:, None]
        identity = np.eye(len(self.successors))
        averaging = {
            goal: identity[plain.Problem(world, goal, 1).symmetries()].mean(axis=0)
            for goal in set(goals)
        }
        self.averaging = np.array([averaging[goal] for goal in goals])
        self.log_priors = np.full(self.averaging.shape[:2], -np.log(len(identity)))
        self.mean_free_energies = np.full(len(goals), np.nan)

    def _evaluate(self, cases, priors):
        """The growth T(q)/q and the mean of F. The cases are blocks of one banded matrix."""
        acting, states = self.acting[cases], np.arange(self.acting.shape[1])
        odds = 2.0 ** -self.betas[cases, None] * acting
        width = np.abs(self.successors - states).max()
        band = np.zeros((*acting.shape, 3 * width + 1))
        band[:, :, 2 * width] = 1
        for prior, ends in zip(priors.T, self.successors, strict=True):
            band[:, states, 2 * width + ends - states] -= prior[:, None] * odds
        # LAPACK reads the band as the transpose of 1 − W.
        factors, pivots, _ = dgbtrf(band.reshape(acting.size, -1).T, width, width, overwrite_ab=1)

        def solve(side, transposed=False):
            found, _ = dgbtrs(factors, width, width, side.ravel(), pivots, trans=not transposed)
            return found.reshape(side.shape)

        # The policy's transition matrix is W[s, t] z[t] / z[s].
        z = solve(1.0 - acting)
        weights = acting
        if self.weighting != "uniform":
            steps = np.maximum(solve(z * acting) / z, 1) if self.weighting == "live" else 1
            weights = z * solve(acting / (steps * z), transposed=True) * acting
        weights = weights / weights.sum(axis=1, keepdims=True)
        growth = np.matvec(z[:, self.successors], weights * odds / z)
        mean = -np.log2(z).sum(axis=1) / (self.betas[cases] * acting.sum(axis=1))
        return np.matvec(self.averaging[cases], growth), mean

    def run(self, tolerance=1e-9, cases=None, most=400_000):
        """Go on until |T(q) − q| is under `tolerance` and no action grows by 30 times that."""
        cases = np.arange(len(self.betas)) if cases is None else cases
        for _ in range(most):
            if not len(cases):
                break
            logs = self.log_priors[cases]
            priors = np.exp(np.maximum(logs, -100))
            growth, self.mean_free_energies[cases] = self._evaluate(cases, priors)
            residual, rates = np.abs(priors * (growth - 1)).max(axis=1), np.log(growth)
            growing = rates > 30 * tolerance
            # While only a negligible action grows, all iterations are alike.
            wait = ((_NEGLIGIBLE - logs) / np.maximum(rates, 1e-300)).min(
                axis=1, where=growing, initial=1e12
            )
            repeats = np.where(residual < 1e-14, np.maximum(np.floor(wait), 1), 1)
            logs += np.where(logs < _NEGLIGIBLE, repeats[:, None], 1) * rates
            moving = (residual >= tolerance) | growing.any(axis=1)
            cases, logs = cases[moving], logs[moving]
            self.log_priors[cases] = np.matvec(self.averaging[cases], logs)
        return self
