"""The response to a prior when the environment has a temperature of its own.

An optimist and its environment both lower F, so policy iteration works unchanged. A pessimist plays
against its environment: Newton's method may then wander, and F may be infinite.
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
# With this chance of escape at each step, a trap has a vast cost in place of an infinite one.
_LEAK = 1e-11
_TRAPPED = 1e8


class RiskSensitive(PolicyIteration):
    # A mild temperature divides the error of a logarithm by a small number.
    round_off = 30 * ROUND_OFF

    def action_costs(self, problems: Integers, energy: Floats) -> tuple[Floats, Floats]:
        batch, component = self.batch, self.batch.component
        chances = component.world.move_chances[:, :, None]
        outcomes = batch.rate[problems, None, None] * component.costs
        outcomes += batch.discount * component.ahead(energy)
        boldness = (batch.risk / batch.betas[problems])[:, None, None, None]
        costs, ratio = soft_maximum(outcomes[:, None], chances[None], -boldness, axis=2)
        return costs + batch.fees, ratio * chances

    def settle(self, problems: Integers, prior: Floats, energy: Floats, slack: Floats) -> Floats:
        if self.batch.risk > 0:
            return super().settle(problems, prior, energy, slack)
        ratio, lost = self.sweep(problems, prior, energy, slack, _NEWTON_SWEEPS)
        lost |= ~self._plausible(problems, energy)
        if lost.any():
            some, their_prior = problems[lost], prior[lost]
            rising = self._from_below(some, their_prior)
            ratio[lost], failed = self.sweep(some, their_prior, rising, slack[lost], _ROUNDS)
            failed |= ~self._plausible(some, rising)
            if failed.any():
                raise self._infinite(some[failed])
            energy[lost] = rising
        return ratio

    def _plausible(self, problems: Integers, energy: Floats) -> Mask:
        ceiling = _TRAPPED * (1 + self.costs[problems].max(axis=(1, 2)))
        return np.asarray((energy.min(axis=1) > -1e-6) & (energy.max(axis=1) < ceiling))

    def _from_below(self, problems: Integers, prior: Floats) -> Floats:
        """Hoffman and Karp's iteration: each round is the best reply to one fixed environment.

        The true environment can only do worse, so every round is a lower bound on F.
        """
        batch, weights = self.batch, prior[:, :, None]
        acting, staying = batch.acting[problems], batch.discount * (1 - _LEAK)
        energy = np.zeros_like(acting)
        for _ in range(_ROUNDS):
            bound = energy.copy()
            costs, tilt = self.action_costs(problems, bound)
            for _ in range(_ROUNDS):
                change = batch.component.ahead(staying * energy - batch.discount * bound)
                replies = costs + np.einsum("gams,gms->gas", tilt, change)
                updated, ratio = soft_minimum(replies, prior)
                gap = (updated - energy) * acting
                if np.abs(gap).max() <= 1e-10 + 10 * ROUND_OFF * energy.max():
                    break
                moves = (1 - _LEAK) * self.moves(ratio * weights * acting[:, None], tilt)
                energy += factor(batch.component, moves).solve(gap)
                self.check_cancelled()
            trapped = ~self._plausible(problems, energy)
            if trapped.any():
                raise self._infinite(problems[trapped])
            if np.allclose(energy, bound, rtol=1e-7):
                break
        return energy

    def _infinite(self, problems: Integers) -> UnboundedError:
        batch = self.batch
        return UnboundedError(
            f"environment_beta {batch.risk:g} makes the cost of reaching goal "
            f"{batch.goals[problems[0]]} infinite at beta {batch.betas[problems[0]]:g}: the "
            "pessimist expects to slip for ever. Bring it nearer to 0, lower slip or raise beta",
            problems,
        )
