"""The Jacobian of the growth T(q)/q with respect to ln q: d growth[a] / d ln q[b].

With L = 1 − γP, `counts` is L⁻¹π, the expected number of times that each action is taken from each
start, and `uses` is L⁻¹(π/q), the same over the prior. `counts` is also −dF/d ln q, in nats.
"""

from __future__ import annotations

import numpy as np

from ...world import Floats
from ..linalg.chain import factor
from .best_response import BestResponse


def jacobian(response: BestResponse) -> tuple[Floats, Floats]:
    """The Jacobian [problem, a, b], and −dF/d ln q [problem, b, state]."""
    return _linear(response) if response.batch.linear else _general(response)


def _paired(left: Floats, right: Floats) -> Floats:
    """[problem, a, b]: the sum of left[a] · right[b] over the remaining axes."""
    shape = (*left.shape[:2], -1)
    return left.reshape(shape) @ right.reshape(shape).swapaxes(1, 2)


def _per_squared_steps(response: BestResponse) -> Floats:
    starts = np.maximum(response.acting.sum(axis=1, keepdims=True), 1)
    return np.asarray(1 / (starts * response.steps**2))[:, None]


def _linear(response: BestResponse) -> tuple[Floats, Floats]:
    """Where each move is certain, most terms cancel and no array needs two action axes."""
    component, weighting = response.batch.component, response.batch.agent.weighting
    prior = response.prior
    uses = response.chain.solve(response.ratio)
    counts = uses * prior[:, :, None]
    flow = response.ratio * response.occupancy[:, None]
    arrivals = component.arrivals(flow)
    if weighting == "uniform":
        return _paired(arrivals - flow, counts), counts
    onward = _paired(arrivals, uses)
    matrix = (onward + onward.swapaxes(1, 2)) * prior[:, None]
    if weighting == "pooled":
        total = np.maximum((response.steps * response.acting).sum(axis=1), 1)
        matrix -= _paired(uses, counts) / total[:, None, None]
        # The marginal must go on summing to 1.
        excess = prior[:, None] @ matrix + (prior * response.growth)[:, None]
        return matrix - response.growth[:, :, None] * excess, counts
    shortest = np.maximum(response.batch.distances[response.problems], 1)
    if (response.steps < shortest * (1 + 1e-6)).all():
        # Every path is a shortest one whatever the prior, which spares a solve.
        later = counts * response.steps[:, None]
    else:
        later = response.policy * component.ahead(response.steps * response.acting) + counts
        later = response.chain.solve(later)
    later *= _per_squared_steps(response)
    return matrix - _paired(uses, later), counts


def _general(response: BestResponse) -> tuple[Floats, Floats]:
    batch, policy, tilt = response.batch, response.policy, response.tilt
    component, discount, weighting = batch.component, batch.discount, batch.agent.weighting
    uses = response.chain.solve(response.ratio)
    uses_ahead = component.expected(uses)
    if tilt is None:
        counts = uses * response.prior[:, :, None]
        shift = uses_ahead * (discount * response.prior[:, :, None, None])
    else:
        counts = factor(component, discount * component.move_chances(policy, tilt)).solve(policy)
        shift = np.empty_like(uses_ahead)
        for b in range(batch.action_count):
            ahead = component.outcomes(discount * counts[:, b])
            np.einsum("gaks,gaks->gas", tilt, ahead, out=shift[:, b])
    shift -= counts[:, :, None]  # [problem, b, a, state]: d ln ratio[a] / d ln q[b]
    matrix = np.einsum("gas,gbas->gab", response.ratio * response.occupancy[:, None], shift)
    if weighting == "uniform":
        return matrix, counts
    actions = np.arange(batch.action_count)
    shift[:, actions, actions] += 1
    shift *= discount * policy[:, None]  # now γ dπ[a] / d ln q[b]
    steps_ahead = component.expected(response.steps * response.acting)
    delay = np.einsum("gbas,gas->gbs", shift, steps_ahead)
    shift *= response.occupancy[:, None, None]
    matrix += _paired(uses_ahead, shift)
    if weighting == "pooled":
        matrix -= response.growth[:, :, None] * (response.occupancy[:, None] @ delay.swapaxes(1, 2))
    else:
        matrix -= _paired(uses * _per_squared_steps(response), response.chain.solve(delay))
    return matrix, counts
