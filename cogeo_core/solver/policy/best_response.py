"""The best policy under a prior q, and that policy's action marginal T(q).

`growth` is T(q)/q. Unlike T(q), it keeps its meaning for an action whose prior is almost 0.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...world import Floats, Integers, Mask
from ..batch import LN2, Batch
from ..linalg.chain import Chain

_NEGLIGIBLE = 1e-16


@dataclass(eq=False)
class BestResponse:
    """Arrays are [problem, action, state], less the axes that do not apply."""

    batch: Batch
    problems: Integers  # each row's place in the batch
    prior: Floats
    energy: Floats  # the free energy, in nats
    ratio: Floats  # policy / prior, and 0 where the agent does not act
    chain: Chain  # 1 − γP under the policy
    tilt: Floats | None = None  # [problem, action, outcome, state]: the chances, tilted by risk
    exact: Mask | bool = True  # False where the Bellman equation was only solved roughly

    def take(self, rows: Integers) -> BestResponse:
        if len(rows) == len(self.problems):
            return self
        part = BestResponse(
            self.batch,
            self.problems[rows],
            self.prior[rows],
            self.energy[rows],
            self.ratio[rows],
            self.chain.take(rows),
            None if self.tilt is None else self.tilt[rows],
        )
        for name in {"steps", "occupancy", "growth"} & vars(self).keys():
            setattr(part, name, getattr(self, name)[rows])
        return part

    @cached_property
    def acting(self) -> Floats:
        return self.batch.acting[self.problems]

    @cached_property
    def policy(self) -> Floats:
        return self.ratio * self.batch.by_state(self.prior)

    @cached_property
    def steps(self) -> Floats:
        """The expected (discounted) number of steps to the goal; 1 where there is none to take."""
        return np.maximum(self.chain.solve(self.acting), 1)

    def weights(self, weighting: str | None) -> Floats:
        """p(s): a distribution over the states where the agent acts."""
        if weighting == "uniform":
            visits = self.acting
        else:
            starts = self.acting / self.steps if weighting == "live" else self.acting
            visits = self.chain.solve(starts, transposed=True) * self.acting
        return np.asarray(visits / np.maximum(visits.sum(axis=1, keepdims=True), 1e-300))

    @cached_property
    def occupancy(self) -> Floats:
        return self.weights(self.batch.agent.weighting)

    @cached_property
    def growth(self) -> Floats:
        """T(q)/q. If no state can reach the goal, nothing changes the prior."""
        growth = (self.ratio @ self.occupancy[:, :, None])[:, :, 0]
        return np.where(self.acting.any(axis=1, keepdims=True), growth, 1.0)

    def reported_prior(self) -> Floats:
        """The prior, with exactly 0 for an action that has died out."""
        if self.batch.fixed_prior is not None:
            return self.prior
        return np.where(self.prior < _NEGLIGIBLE, 0.0, self.prior)

    def _bits_of_one_step(self) -> Floats:
        nats = self.policy * (np.log(np.maximum(self.ratio, 1e-300)) + self.batch.surprise)
        return np.asarray(np.maximum(nats.sum(axis=1), 0) / LN2)

    def quantities(self) -> tuple[Floats, Floats, Floats]:
        """F, I and V, in units of cost and in bits."""
        batch, component = self.batch, self.batch.component
        free_energy = self.energy / batch.rate[self.problems, None]
        if (component.costs == 1).all():
            cost = self.steps * self.acting
        else:
            cost = self.chain.solve((self.policy * component.expected_costs).sum(axis=1))
        if batch.agent.measure == "relevant":
            information = self._bits_of_one_step()
            free_energy = cost + information / batch.betas[self.problems, None]
        elif not batch.linear:
            information = self.chain.solve(self._bits_of_one_step())
        else:
            information = information_from(free_energy, cost, batch.betas[self.problems])
        reaches = batch.reaches[self.problems]
        return (
            np.where(reaches, free_energy, np.inf),
            np.where(reaches, np.maximum(information, 0), np.inf),
            np.where(reaches, 0 - cost, -np.inf),
        )


def information_from(free_energy: Floats, cost: Floats, betas: Floats) -> Floats:
    """I = β (F + V), where a difference within round-off is no information at all."""
    excess = free_energy - cost
    return np.where(excess > 1e-12 * cost, excess * betas[:, None], 0.0)
