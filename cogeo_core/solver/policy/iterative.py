"""The response to a prior in any world, by soft policy iteration: Newton's method on F."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ... import limits
from ...softmax import soft_maximum
from ...world import Floats, Integers, Mask
from ..batch import Batch
from ..linalg.chain import factor
from ..results import ConvergenceError, UnboundedError
from .best_response import BestResponse
from .jacobian import jacobian

_SLACK = 0.1  # the Bellman error allowed after a leap, over its squared length
_VAST = limits.MAX_EXPECTED_STEPS * limits.MIN_BUMP_COST
_MOST_SWEEPS = 300
ROUND_OFF = 2e-15


def soft_minimum(costs: Floats, prior: Floats) -> tuple[Floats, Floats]:
    """F [problem, state] and policy / prior, from Q [problem, action, state] in nats."""
    return soft_maximum(costs, prior[:, :, None], -1.0, axis=1)


class PolicyIteration:
    round_off = ROUND_OFF

    def __init__(self, batch: Batch, check_cancelled: Callable[[], None]) -> None:
        self.batch, self.check_cancelled = batch, check_cancelled
        self.costs = batch.step_costs()
        self.prior: Floats | None = None
        self.energy = np.zeros_like(batch.distances)
        self.counts = np.zeros_like(self.costs)

    def _guess(self, problems: Integers, prior: Floats) -> Floats:
        """A free energy whose greedy policy heads for the goal."""
        batch = self.batch
        if self.prior is not None:
            # About the cost of the last policy under the new prior, which bounds F from above.
            change = prior / self.prior[problems]
            logs = np.maximum(np.log(change), 2 * (change - 1) / (change + 1))
            return np.asarray(self.energy[problems] - (logs[:, None] @ self.counts[problems])[:, 0])
        rarest = np.where(prior > 0, prior, 1).min(axis=1)
        per_step = batch.rate[problems] + batch.fees.max() - np.log(rarest)
        steps = batch.distances[problems]
        if batch.discount < 1:
            steps = (1 - batch.discount**steps) / (1 - batch.discount)
        return np.asarray(per_step[:, None] * steps)

    def action_costs(self, problems: Integers, energy: Floats) -> tuple[Floats, Floats | None]:
        """Q [problem, action, state], and the tilted chances of the moves if there is risk."""
        batch = self.batch
        costs = batch.by_action(batch.component.ahead(batch.discount * energy))
        costs += self.costs[problems]
        return costs, None

    def moves(self, policy: Floats, tilt: Floats | None) -> Floats:
        """[problem, move, state]: the discounted chance of each move."""
        batch = self.batch
        chances = batch.by_action(policy) if tilt is None else (policy[:, :, None] * tilt).sum(1)
        return chances if batch.discount == 1 else batch.discount * chances

    def sweep(
        self, problems: Integers, prior: Floats, energy: Floats, slack: Floats, most: int
    ) -> tuple[Floats, Mask]:
        """Improve `energy` in place. Returns policy / prior, and who has not settled in time."""
        batch, rows = self.batch, np.arange(len(problems))
        ratios = np.empty((*prior.shape, batch.component.size))
        for _ in range(most):
            acting, weights, now = batch.acting[problems[rows]], prior[rows, :, None], energy[rows]
            costs, tilt = self.action_costs(problems[rows], now)
            updated, ratio = soft_minimum(costs, prior[rows])
            ratio *= acting[:, None]
            ratios[rows] = ratio
            gap = (updated - now) * acting
            allowed = slack[rows] + self.round_off * (1 + np.abs(now).max(axis=1))
            unsettled = ~(np.abs(gap).max(axis=1) <= allowed)
            rows = rows[unsettled]
            if not len(rows):
                break
            chain = factor(batch.component, self.moves(ratio * weights, tilt)[unsettled])
            energy[rows] += chain.solve(gap[unsettled])
            self.check_cancelled()
        return ratios, np.isin(np.arange(len(problems)), rows)

    def settle(self, problems: Integers, prior: Floats, energy: Floats, slack: Floats) -> Floats:
        """Make `energy` obey the Bellman equation, in place, and return policy / prior."""
        ratio, unsettled = self.sweep(problems, prior, energy, slack, _MOST_SWEEPS)
        if unsettled.any():
            endless = unsettled & ~(np.abs(energy).max(axis=1) < _VAST * self.batch.rate[problems])
            if endless.any():
                raise self._endless(problems[endless])
            goal = self.batch.goals[problems[unsettled][0]]
            raise ConvergenceError(f"the policy for goal {goal} did not settle")
        return ratio

    def best_response(self, problems: Integers, prior: Floats, moved: Floats) -> BestResponse:
        """`moved` is how far each prior has just come. After a long leap a rough answer will do."""
        batch, energy = self.batch, self._guess(problems, prior)
        exact = moved < 1e-3
        slack = _SLACK * np.minimum(moved, 0.3) ** 2 * np.minimum(batch.rate[problems], 1) * ~exact
        ratio = self.settle(problems, prior, energy, slack)
        chain = factor(batch.component, self.moves(ratio * prior[:, :, None], None))
        tilt = self.action_costs(problems, energy)[1] if batch.risk else None
        response = BestResponse(batch, problems, prior, energy, ratio, chain, tilt, exact)
        self.remember(problems, prior, energy)
        endless = response.steps.max(axis=1) > limits.MAX_EXPECTED_STEPS
        if endless.any():
            raise self._endless(problems[endless])
        return response

    def _endless(self, problems: Integers) -> UnboundedError:
        return UnboundedError(
            f"the cost of reaching goal {self.batch.goals[problems[0]]} is as good as infinite: "
            "with this prior and slip the agent would wander for billions of steps",
            problems,
        )

    def remember(self, problems: Integers, prior: Floats, energy: Floats) -> None:
        """Keep a solved point, for the next guess to start from."""
        if self.prior is None:
            self.prior = np.ones(self.counts.shape[:2])
        self.prior[problems], self.energy[problems] = prior, energy

    def jacobian(self, response: BestResponse) -> Floats:
        slope, self.counts[response.problems] = jacobian(response)
        return slope
