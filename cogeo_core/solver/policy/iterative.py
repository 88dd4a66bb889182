"""The best response in any world, by soft policy iteration: Newton's method on F."""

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

_SLACK = 0.1  # the Bellman error allowed after a change of prior, over its squared length
_VAST = limits.MAX_EXPECTED_STEPS / 100  # F in mean costs, past which failure means divergence
_MOST_SWEEPS = 300
ROUND_OFF = 2e-15


def soft_minimum(costs: Floats, prior: Floats) -> tuple[Floats, Floats]:
    """F [problem, state] and policy / prior, from Q in nats and the prior in each state."""
    return soft_maximum(costs, prior, -1.0, axis=1)


class PolicyIteration:
    """Each prior's iteration starts from the answer to the last one."""

    round_off = ROUND_OFF

    def __init__(self, batch: Batch, check_cancelled: Callable[[], None]) -> None:
        self.batch, self.check_cancelled = batch, check_cancelled
        self.costs = batch.step_costs()
        self.prior: Floats | None = None
        self.energy = np.zeros_like(batch.distances)
        self.counts = np.zeros_like(self.costs)

    def _guess(self, problems: Integers, prior: Floats) -> Floats:
        """A free energy whose greedy policy heads for the goal."""
        if self.prior is None:
            return self._first_guess(problems, prior)
        # About the cost of the last policy under the new prior, which bounds F from above.
        change = prior / self.prior[problems]
        logs = np.maximum(np.log(change), 2 * (change - 1) / (change + 1))
        return np.asarray(self.energy[problems] - (logs[:, None] @ self.counts[problems])[:, 0])

    def _first_guess(self, problems: Integers, prior: Floats) -> Floats:
        """The cost of a shortest path on which every step takes the rarest action."""
        batch, component = self.batch, self.batch.component
        weights = batch.by_state(prior)
        nats = batch.surprise.max() - np.log(np.where(weights > 0, weights, 1).min(axis=(1, 2)))
        typical = component.common_cost or component.expected_costs.mean()
        per_step = batch.rate[problems] * typical + nats
        steps = batch.distances[problems]
        if component.common_cost is None:
            costs = batch.rate[problems, None, None] * component.expected_costs
            costs = (costs + nats[:, None, None]) / per_step[:, None, None]
            for row, problem in enumerate(problems):
                steps[row] = self._expected_distances(problem, costs[row])
        if batch.discount < 1:
            steps = (1 - batch.discount**steps) / (1 - batch.discount)
        return np.asarray(per_step[:, None] * steps)

    def _expected_distances(self, problem: int, costs: Floats) -> Floats:
        """[state]: the cheapest way to the goal, if each move is tried until it succeeds."""
        batch, usable = self.batch, self.batch.usable[problem]
        chance, cost = batch.component.move_chances(np.array([usable, usable * costs]))
        lengths = np.divide(cost, chance, out=np.full_like(cost, np.inf), where=chance > 0)
        lengths /= np.clip(chance, 1e-9, 1)
        distances = batch.component.distances([batch.goals[problem]], lengths)[0]
        return np.where(batch.reaches[problem], distances, 0.0)

    def action_costs(self, problems: Integers, energy: Floats) -> tuple[Floats, Floats | None]:
        """Q [problem, action, state], and the tilted chances of the outcomes if there is risk."""
        costs = self.batch.component.expected(self.batch.discount * energy)
        costs += self.costs[problems]
        return costs, None

    def moves(self, policy: Floats, tilt: Floats | None) -> Floats:
        """[problem, move, state]: the discounted chance of each move."""
        chances, discount = self.batch.component.move_chances(policy, tilt), self.batch.discount
        return chances if discount == 1 else discount * chances

    def improve(
        self, problems: Integers, prior: Floats, energy: Floats, slack: Floats, most: int
    ) -> tuple[Floats, Mask]:
        """Improve `energy` in place, `most` times or fewer. Returns policy / prior and failures."""
        batch, rows = self.batch, np.arange(len(problems))
        ratios = np.empty((*prior.shape, batch.component.size))
        for _ in range(most):
            acting, now = batch.acting[problems[rows]], energy[rows]
            weights = batch.by_state(prior[rows])
            costs, tilt = self.action_costs(problems[rows], now)
            updated, ratio = soft_minimum(costs, weights)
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

    def solve(self, problems: Integers, prior: Floats, energy: Floats, slack: Floats) -> Floats:
        """Make `energy` obey the Bellman equation, in place, and return policy / prior."""
        batch = self.batch
        ratio, unsettled = self.improve(problems, prior, energy, slack, _MOST_SWEEPS)
        if unsettled.any():
            ceiling = _VAST * batch.component.expected_costs.mean() * batch.rate[problems]
            endless = unsettled & ~(np.abs(energy).max(axis=1) < ceiling)
            if endless.any():
                raise self._endless(problems[endless])
            which = batch.describe(problems[unsettled][0])
            raise ConvergenceError(f"the policy for {which} did not settle")
        return ratio

    def best_response(self, problems: Integers, prior: Floats, moved: Floats) -> BestResponse:
        """`moved` is how far each prior has just come. After a long way a rough answer will do."""
        batch, energy = self.batch, self._guess(problems, prior)
        exact = moved < 1e-3
        cheapest = batch.rate[problems] * (
            batch.component.common_cost or batch.component.costs.min()
        )
        slack = _SLACK * np.minimum(moved, 0.3) ** 2 * np.minimum(cheapest, 1) * ~exact
        ratio = self.solve(problems, prior, energy, slack)
        chain = factor(batch.component, self.moves(ratio * batch.by_state(prior), None))
        tilt = self.action_costs(problems, energy)[1] if batch.risk else None
        response = BestResponse(batch, problems, prior, energy, ratio, chain, tilt, exact)
        self.remember(problems, prior, energy)
        endless = response.steps.max(axis=1) > limits.MAX_EXPECTED_STEPS
        if endless.any():
            raise self._endless(problems[endless])
        return response

    def _endless(self, problems: Integers) -> UnboundedError:
        return UnboundedError(
            f"the cost of reaching {self.batch.describe(problems[0])} is as good as infinite: "
            "with this prior and these chances the agent would need billions of steps",
            problems,
        )

    def remember(self, problems: Integers, prior: Floats, energy: Floats) -> None:
        """Keep a solved point, for the next guess to start from."""
        if self.prior is None:
            self.prior = np.ones(self.counts.shape[:2])
        self.prior[problems], self.energy[problems] = prior, energy

    def jacobian(self, response: BestResponse) -> Floats:
        matrix, self.counts[response.problems] = jacobian(response)
        return matrix
