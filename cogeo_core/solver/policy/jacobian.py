"""The Jacobian of the growth T(q)/q with respect to ln q: d growth[a] / d ln q[b].

With L = 1 − γP, `counts` is L⁻¹π, the expected number of times that each action is taken from each
start, and `uses` is L⁻¹(π/q), the same over the prior. `counts` is also −dF/d ln q, in nats.
"""

from __future__ import annotations

import numpy as np

from ...world import Floats
from ..linalg.chain import factor
from .best_response import BestResponse

_MOST_ENTRIES = 2**21


def jacobian(response: BestResponse) -> tuple[Floats, Floats]:
    """The Jacobian [problem, a, b], and −dF/d ln q [problem, b, state]."""
    return _linear(response) if response.batch.linear else _general(response)


def blocks_of_states(response: BestResponse) -> list[slice]:
    """Runs of states that keep an array [problem, action, action, state] small.

    It need be no smaller than the policy, as each run also passes over arrays of that size.
    """
    problems, actions, size = response.ratio.shape
    length = max(1, size // actions, _MOST_ENTRIES // (problems * actions**2))
    return [slice(first, first + length) for first in range(0, size, length)]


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
    prior = response.prior[:, None]
    uses = response.chain.solve(response.ratio)
    flow = response.ratio * response.occupancy[:, None]
    matrix = _paired(component.arrivals(flow), uses)
    matrix += -_paired(flow, uses) if weighting == "uniform" else matrix.swapaxes(1, 2)
    if weighting == "live":
        # `later` is for the change in each start's expected steps. It takes the memory of `flow`.
        shortest = np.maximum(response.batch.distances[response.problems], 1)
        if (response.steps < shortest * (1 + 1e-6)).all():
            # Every path is a shortest one whatever the prior, which spares a solve.
            later = np.multiply(uses, response.steps[:, None], out=flow)
        else:
            later = np.multiply(
                response.ratio, component.ahead(response.steps * response.acting), out=flow
            )
            later += uses
            later = response.chain.solve(later)
        later *= _per_squared_steps(response)
        matrix -= _paired(uses, later)
    if weighting == "pooled":
        total = np.maximum((response.steps * response.acting).sum(axis=1), 1)
        matrix -= _paired(uses, uses) / total[:, None, None]
        # The marginal must go on summing to 1.
        matrix -= response.growth[:, :, None] * (prior @ matrix + response.growth[:, None])
    uses *= response.prior[:, :, None]
    return matrix * prior, uses


def _general(response: BestResponse) -> tuple[Floats, Floats]:
    batch, policy, tilt = response.batch, response.policy, response.tilt
    component, discount, weighting = batch.component, batch.discount, batch.agent.weighting
    uses = response.chain.solve(response.ratio)
    if tilt is None:
        counts = uses * response.prior[:, :, None]
    else:
        counts = factor(component, discount * component.move_chances(policy, tilt)).solve(policy)
    flow, actions = response.ratio * response.occupancy[:, None], np.arange(batch.action_count)
    steps_ahead = component.expected(response.steps * response.acting)
    matrix, delay = np.zeros((*counts.shape[:2], len(actions))), np.empty_like(counts)
    for states in blocks_of_states(response):
        uses_ahead = component.expected(uses, states)
        if tilt is None:
            shift = uses_ahead * (discount * response.prior[:, :, None, None])
        else:
            shift = np.empty_like(uses_ahead)
            for b in actions:
                ahead = component.outcomes(discount * counts[:, b], states)
                np.einsum("gaks,gaks->gas", tilt[..., states], ahead, out=shift[:, b])
        shift -= counts[:, :, None, states]  # [problem, b, a, state]: d ln ratio[a] / d ln q[b]
        matrix += np.einsum("gas,gbas->gab", flow[..., states], shift)
        if weighting != "uniform":
            shift[:, actions, actions] += 1
            shift *= discount * policy[:, None, :, states]  # now γ dπ[a] / d ln q[b]
            delay[..., states] = np.einsum("gbas,gas->gbs", shift, steps_ahead[..., states])
            shift *= response.occupancy[:, None, None, states]
            matrix += _paired(uses_ahead, shift)
    if weighting == "pooled":
        matrix -= response.growth[:, :, None] * (response.occupancy[:, None] @ delay.swapaxes(1, 2))
    elif weighting == "live":
        matrix -= _paired(uses * _per_squared_steps(response), response.chain.solve(delay))
    return matrix, counts
