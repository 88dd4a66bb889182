"""The best response when the environment has a temperature of its own.

An optimist and its environment both lower F, so policy iteration works unchanged. A pessimist plays
against its environment: Newton's method may then fail, and F may be infinite.
"""

from __future__ import annotations

import numpy as np

from ...softmax import soft_maximum
from ...world import Floats, Integers, Mask
from ..linalg.chain import factor
from ..results import UnboundedError
from .iterative import ROUND_OFF, PolicyIteration, soft_minimum

_NEWTON_SWEEPS = 10
_ROUNDS = 60
# With this chance of ending at each step, an endless loop has a vast cost, not an infinite one.
_ENDING = 1e-11
_MOST_STEPS = 1e8  # a free energy above this many of the dearest step counts as infinite


class RiskSensitive(PolicyIteration):
    # A mild temperature divides the error of a logarithm by a small number.
    round_off = 30 * ROUND_OFF

    def action_costs(self, problems: Integers, energy: Floats) -> tuple[Floats, Floats]:
        batch, component = self.batch, self.batch.component
        outcomes = batch.rate[problems, None, None, None] * component.costs
        outcomes = outcomes + component.outcomes(batch.discount * energy)
        optimism = (batch.risk / batch.betas[problems])[:, None, None, None]
        costs, ratio = soft_maximum(outcomes, component.chances[None], -optimism, axis=2)
        costs = np.where(np.isinf(self.costs[problems]), np.inf, costs + batch.surprise)
        return costs, ratio * component.chances

    def solve(self, problems: Integers, prior: Floats, energy: Floats, slack: Floats) -> Floats:
        if self.batch.risk > 0:
            return super().solve(problems, prior, energy, slack)
        ratio, retry = self.improve(problems, prior, energy, slack, _NEWTON_SWEEPS)
        retry |= ~self._plausible(problems, energy)
        if retry.any():
            some, their_prior = problems[retry], prior[retry]
            bound = self._from_below(some, their_prior)
            ratio[retry], failed = self.improve(some, their_prior, bound, slack[retry], _ROUNDS)
            failed |= ~self._plausible(some, bound)
            if failed.any():
                raise self._infinite(some[failed])
            energy[retry] = bound
        return ratio

    def _plausible(self, problems: Integers, energy: Floats) -> Mask:
        costs = self.costs[problems]
        ceiling = _MOST_STEPS * (1 + costs.max(axis=(1, 2), where=np.isfinite(costs), initial=0))
        return np.asarray((energy.min(axis=1) > -1e-6) & (energy.max(axis=1) < ceiling))

    def _from_below(self, problems: Integers, prior: Floats) -> Floats:
        """Hoffman and Karp's iteration: each round is the best response to one fixed environment.

        The true environment can only do worse, so every round is a lower bound on F.
        """
        batch, component, weights = self.batch, self.batch.component, self.batch.by_state(prior)
        acting, continuing = batch.acting[problems], batch.discount * (1 - _ENDING)
        energy = np.zeros_like(acting)
        for _ in range(_ROUNDS):
            bound = energy.copy()
            costs, tilt = self.action_costs(problems, bound)
            for _ in range(_ROUNDS):
                change = component.outcomes(continuing * energy - batch.discount * bound)
                shifted = costs + np.einsum("gaks,gaks->gas", tilt, change)
                updated, ratio = soft_minimum(shifted, weights)
                gap = (updated - energy) * acting
                if np.abs(gap).max() <= 1e-10 + 10 * ROUND_OFF * energy.max():
                    break
                moves = (1 - _ENDING) * self.moves(ratio * weights * acting[:, None], tilt)
                energy += factor(component, moves).solve(gap)
                self.check_cancelled()
            endless = ~self._plausible(problems, energy)
            if endless.any():
                raise self._infinite(problems[endless])
            if np.allclose(energy, bound, rtol=1e-7):
                break
        return energy

    def _infinite(self, problems: Integers) -> UnboundedError:
        return UnboundedError(
            f"environment_beta {self.batch.risk:g} makes the cost of reaching "
            f"{self.batch.describe(problems[0])} infinite: the pessimist expects to slip for ever. "
            "Bring it nearer to 0, lower slip or raise beta",
            problems,
        )
