"""The best response when every move is certain and nothing is discounted.

Then z = exp(−F) obeys z(s) = Σ_a q(a) exp(−cost) z(next), which is one linear solve (Todorov's
linearly solvable MDP). The unknown is z over its value on a cheapest path with free information,
so that β cannot make it underflow.
"""

from __future__ import annotations

import numpy as np

from ...world import Floats, Integers
from ..batch import Batch
from ..linalg.chain import Chain, factor
from ..linalg.triangular import TriangularOrder
from .best_response import BestResponse
from .jacobian import jacobian

SMALLEST = 1e-200
# Moves that get no closer are left out if their weight is under the first limit, provided that
# the policy then gives them less than the second.
_NEGLIGIBLE_WEIGHT, _NEGLIGIBLE_CHANCE = 1e-18, 1e-13
_WIDEST_TRIANGLE = 250


class UnderflowError(ArithmeticError):
    """Some problems need hundreds of bits from some state: too many for this method."""

    def __init__(self, problems: Integers) -> None:
        self.problems = problems


class LinearBellman:
    def __init__(self, batch: Batch) -> None:
        self.batch, component = batch, batch.component
        rate, surprise, least = batch.rate[:, None], batch.surprise.max(), _least_costs(batch)
        self.baseline = rate * least + surprise * batch.distances
        # Costs are subtracted before scaling, so that a step on a cheapest path loses exactly 0.
        progress = least[:, None] - component.ahead(least)
        detour = rate[:, None] * (component.expected_costs - progress)
        if surprise:
            detour += surprise * (1 - batch.distances[:, None] + component.ahead(batch.distances))
        self.weights = np.exp(-np.maximum(detour, 0)) * batch.acting[:, None] * batch.usable
        self.no_closer, self.order = progress <= 0, None
        if (self.weights * self.no_closer).max() < _NEGLIGIBLE_WEIGHT:
            order = TriangularOrder(component, least, ~self.no_closer)
            self.order = order if order.height <= _WIDEST_TRIANGLE else None

    def best_response(self, problems: Integers, prior: Floats, moved: Floats) -> BestResponse:
        batch, component, ratio = self.batch, self.batch.component, self.weights[problems]
        default, acting = batch.by_state(prior), batch.acting[problems]
        if self.order:
            chain = Chain(self.order.triangle(problems, ratio * default))
        else:
            chain = factor(component, ratio * default)
        scale = np.maximum(chain.solve(1 - acting), SMALLEST)
        ratio *= component.ahead(scale)
        ratio *= (1 / scale)[:, None]
        if self.order:
            left_out = np.einsum("gas,gas->gs", default, ratio * self.no_closer[problems])
            if left_out.max() > _NEGLIGIBLE_CHANCE:
                self.order = None
                return self.best_response(problems, prior, moved)
        lost = scale.min(axis=1) == SMALLEST
        if lost.any():
            raise UnderflowError(problems[lost])
        energy = (self.baseline[problems] - np.log(scale)) * acting
        response = BestResponse(batch, problems, prior, energy, ratio, Chain(chain.factors, scale))
        if self.order and component.common_cost:
            response.steps = np.maximum(batch.distances[problems], 1)
        return response

    def jacobian(self, response: BestResponse) -> Floats:
        return jacobian(response)[0]


def _least_costs(batch: Batch) -> Floats:
    """[problem, state]: the cost of a cheapest path, and 0 where the goal is out of reach."""
    component = batch.component
    if component.common_cost:
        return component.common_cost * batch.distances
    # A move that is usable for some goals only leads out of reach of the others.
    lengths = np.where(batch.usable.any(axis=0), component.expected_costs, np.inf)
    return np.where(batch.reaches, component.distances(batch.goals, lengths), 0.0)
