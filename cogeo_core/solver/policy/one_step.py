"""The best response under Relevant Information, which prices one decision only.

The policy is q · exp(−Q), normalised, where Q is the plain expected cost of that same policy.
Evaluating and improving in turn often overshoots for ever, so the two are solved together: by
damped steps that become Newton's as the error falls.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...world import Floats, Integers
from ..batch import Batch
from ..linalg.chain import Chain, factor
from ..results import ConvergenceError
from .best_response import BestResponse
from .iterative import ROUND_OFF, soft_minimum
from .jacobian import blocks_of_states

_MOST_SWEEPS = 400


class OneStep:
    """Here `energy` is the policy's expected cost in nats, with no term for information."""

    def __init__(self, batch: Batch, check_cancelled: Callable[[], None]) -> None:
        self.batch, self.check_cancelled = batch, check_cancelled
        self.costs = batch.step_costs()
        # The iteration starts from the cost of the uniform policy.
        usable = batch.usable * batch.acting[:, None]
        uniform = usable / np.maximum(usable.sum(axis=1, keepdims=True), 1)
        self.energy = self._chain(uniform).solve((uniform * _finite(self.costs)).sum(axis=1))

    def _chain(self, policy: Floats) -> Chain:
        return factor(self.batch.component, self.batch.component.move_chances(policy))

    def _regrets(self, problems: Integers, prior: Floats, energy: Floats) -> tuple[Floats, ...]:
        """Policy / prior, each action's cost above the policy's mean, and the error of `energy`."""
        batch, acting = self.batch, self.batch.acting[problems]
        costs = self.costs[problems] + batch.component.expected(energy)
        ratio = soft_minimum(costs, prior[:, :, None])[1] * acting[:, None]
        costs = _finite(costs)
        mean = (ratio * prior[:, :, None] * costs).sum(axis=1)
        return ratio, costs - mean[:, None], (mean - energy) * acting

    def best_response(self, problems: Integers, prior: Floats, moved: Floats) -> BestResponse:
        batch, energy = self.batch, self.energy[problems]
        damping, last = np.full(len(problems), 0.5), np.full(len(problems), np.inf)
        for sweep in range(_MOST_SWEEPS):
            ratio, regret, gap = self._regrets(problems, prior, energy)
            policy, error = ratio * prior[:, :, None], np.abs(gap).max(axis=1)
            unsettled = ~(error <= 4 * ROUND_OFF * (1 + energy.max(axis=1)))
            if not unsettled.any():
                return BestResponse(batch, problems, prior, energy, ratio, self._chain(policy))
            if sweep:
                damping = np.where(error < last, damping**1.5, np.minimum(damping**0.25, 0.9))
            last, damping = error, np.maximum(damping, 1e-6)
            # Newton's term for the policy's change is only sound once the error is under a nat.
            newton = np.minimum(1 - damping, 1 / np.maximum(error, 1e-9))
            step = self._chain(policy * (1 - newton[:, None, None] * regret)).solve(gap)
            # Far from the answer, whole steps are quickest, unless they overshoot again and again.
            length = np.where(error > 1, min(1, 8 / (sweep + 1)), 1 - damping)
            energy += (length * unsettled)[:, None] * step
            self.check_cancelled()
        raise ConvergenceError(
            f"Relevant Information has no settled policy for "
            f"{batch.describe(problems[unsettled][0])}: its iteration cycles. Try another beta"
        )

    def remember(self, problems: Integers, prior: Floats, energy: Floats) -> None:
        self.energy[problems] = energy

    def jacobian(self, response: BestResponse) -> Floats:
        problems, policy = response.problems, response.policy
        self.energy[problems] = response.energy
        regret = policy * self._regrets(problems, response.prior, response.energy)[1]
        cost_change = self._chain(policy - regret).solve(regret)
        flow, terms = response.ratio * response.occupancy[:, None], []
        for states in blocks_of_states(response):
            ahead, own = self.batch.component.expected(cost_change, states), policy[..., states]
            shift = (np.einsum("gas,gbas->gbs", own, ahead) - own)[:, :, None] - ahead
            terms.append(np.einsum("gas,gbas->gab", flow[..., states], shift))
        return np.asarray(sum(terms))


def _finite(costs: Floats) -> Floats:
    """0 for each infinite cost, which has no weight in any mean."""
    return np.where(np.isinf(costs), 0.0, costs)
