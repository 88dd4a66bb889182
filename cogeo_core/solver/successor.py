"""Many goals from one matrix, when the prior is fixed and the Bellman equation is linear.

Let W be the chain of the prior, with each move weighted by exp(−cost in nats), and M = (1 − W)⁻¹
its successor representation. Then F_g(s) = −ln(M[s,g] / M[g,g]), and the expected cost is the
derivative of that with respect to β ln 2. One factorisation serves every goal.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..world import Floats, Integers
from .batch import Batch
from .linalg.chain import factor
from .policy.best_response import information_from
from .policy.linear import SMALLEST

_GOALS_AT_ONCE = 64
_CHEAPEST_STEP = 1e-4  # in nats; below it 1 − W is nearly singular, and the cost loses digits


def from_one_inverse(batch: Batch, goals: Integers) -> Iterator[Floats]:
    """F, I and V [quantity, goal, state] for the first of `goals`, a few at a time.

    `batch` is any one problem of this agent. The method stops at the first goals where M is 0 or
    underflows, as at a high β, and gives nothing where it does not apply.
    """
    component, rate = batch.component, batch.rate[0]
    costs = component.expected_costs
    if batch.fixed_prior is None or not batch.linear or rate * costs.min() < _CHEAPEST_STEP:
        return
    if rate * costs.min() * batch.distances.max() > -np.log(SMALLEST) or not batch.reaches.all():
        return
    prior = batch.by_state(batch.fixed_prior[None])
    weights = prior * component.allowed * np.exp(-rate * costs - batch.surprise)
    chain = factor(component, weights)
    for first in range(0, len(goals), _GOALS_AT_ONCE):
        ends = component.index[goals[first : first + _GOALS_AT_ONCE], None]
        visits = chain.solve((ends == np.arange(component.size))[None].astype(float))[0]
        if visits.min() < SMALLEST:
            return
        paid = np.einsum("as,gas->gs", weights[0] * costs, component.ahead(visits))
        cost = chain.solve(paid[None])[0] / visits
        cost -= np.take_along_axis(cost, ends, axis=1)
        free_energy = np.log(np.take_along_axis(visits, ends, axis=1) / visits) / rate
        yield np.array([free_energy, information_from(free_energy, cost, batch.betas), 0 - cost])
