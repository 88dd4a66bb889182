"""The response to a prior under Relevant Information, which prices one decision only.

The policy is q · exp(−Q), normalised, where Q is the plain expected cost of that same policy.
Evaluating and improving in turn often overshoots for ever, so the two are solved together: by
damped steps that become Newton's as the error falls.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...world import Floats, Integers
from ..batch import Batch
from ..linalg.chain import factor
from ..results import ConvergenceError
from .best_response import BestResponse
from .iterative import ROUND_OFF, soft_minimum

_MOST_SWEEPS = 400


class OneStep:
    def __init__(self, batch: Batch, check_cancelled: Callable[[], None]) -> None:
        self.batch, self.check_cancelled = batch, check_cancelled
        self.costs = batch.step_costs()
        # The iteration starts from the cost of the uniform policy.
        uniform = np.broadcast_to(batch.acting[:, None] / self.costs.shape[1], self.costs.shape)
        self.energy = factor(batch.component, uniform).solve((uniform * self.costs).sum(axis=1))

    def _regrets(self, problems: Integers, prior: Floats, energy: Floats) -> tuple[Floats, ...]:
        """Policy / prior, each action's cost above the policy's mean, and the error of `energy`."""
        batch, acting = self.batch, self.batch.acting[problems]
        costs = self.costs[problems] + batch.by_action(batch.component.ahead(energy))
        ratio = soft_minimum(costs, prior)[1] * acting[:, None]
        mean = (ratio * prior[:, :, None] * costs).sum(axis=1)
        return ratio, costs - mean[:, None], (mean - energy) * acting

    def best_response(self, problems: Integers, prior: Floats, moved: Floats) -> BestResponse:
        batch, energy = self.batch, self.energy[problems]
        caution, last = np.full(len(problems), 0.5), np.full(len(problems), np.inf)
        for sweep in range(_MOST_SWEEPS):
            ratio, regret, gap = self._regrets(problems, prior, energy)
            policy, error = ratio * prior[:, :, None], np.abs(gap).max(axis=1)
            unsettled = ~(error <= 4 * ROUND_OFF * (1 + energy.max(axis=1)))
            if not unsettled.any():
                chain = factor(batch.component, batch.by_action(policy))
                return BestResponse(batch, problems, prior, energy, ratio, chain)
            if sweep:
                caution = np.where(error < last, caution**1.5, np.minimum(caution**0.25, 0.9))
            last, caution = error, np.maximum(caution, 1e-6)
            # Foreseeing the policy's change is only sound once the error is under a nat.
            foresight = np.minimum(1 - caution, 1 / np.maximum(error, 1e-9))
            weights = policy * (1 - foresight[:, None, None] * regret)
            step = factor(batch.component, batch.by_action(weights)).solve(gap)
            # Far from the answer, whole steps are quickest, unless they overshoot again and again.
            stride = np.where(error > 1, min(1, 8 / (sweep + 1)), 1 - caution)
            energy += (stride * unsettled)[:, None] * step
            self.check_cancelled()
        raise ConvergenceError(
            f"Relevant Information has no settled policy for goal {batch.goals[problems[0]]} at "
            f"beta {batch.betas[problems[0]]:g}: its iteration cycles. Try another beta"
        )

    def remember(self, problems: Integers, prior: Floats, energy: Floats) -> None:
        self.energy[problems] = energy

    def jacobian(self, response: BestResponse) -> Floats:
        batch, problems, policy = self.batch, response.problems, response.policy
        self.energy[problems] = response.energy
        regret = policy * self._regrets(problems, response.prior, response.energy)[1]
        dearer = factor(batch.component, batch.by_action(policy - regret)).solve(regret)
        ahead = batch.by_action(batch.component.ahead(dearer))
        shift = (np.einsum("gas,gbas->gbs", policy, ahead) - policy)[:, :, None] - ahead
        flow = response.ratio * response.occupancy[:, None]
        return np.asarray(np.einsum("gas,gbas->gab", flow, shift))
