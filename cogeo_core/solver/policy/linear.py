"""The response to a prior when every move is certain and nothing is discounted.

Then z = exp(−F) obeys z(s) = Σ_a q(a) exp(−cost) z(next), which is one linear solve. The unknown is
z over its value on a shortest path with free information, so that β cannot make it underflow.
"""

from __future__ import annotations

import numpy as np

from ...world import Floats, Integers
from ..batch import Batch
from ..linalg.chain import Chain, factor
from ..linalg.triangular import Downhill
from .best_response import BestResponse
from .jacobian import jacobian

_SMALLEST = 1e-200
# Detours are left out when their odds are this low, provided that the policy then bears it out.
_LONG_ODDS, _NEVER = 1e-18, 1e-13
_TALLEST_TRIANGLE = 250


class UnderflowError(ArithmeticError):
    """Some problems need hundreds of bits from some state: too many for this method."""

    def __init__(self, problems: Integers) -> None:
        self.problems = problems


class LinearBellman:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        per_step = batch.rate[:, None] + batch.fees.max()
        self.least = per_step * batch.distances
        # Whole steps are subtracted first, so that a step along a shortest path costs exactly 0.
        closer = batch.distances[:, None] - batch.component.ahead(batch.distances)
        detour = np.maximum(batch.step_costs() - per_step[:, None] * closer, 0)
        self.odds = np.exp(-detour) * batch.acting[:, None] * batch.usable[:, None]
        self.astray, self.downhill = closer < 1, None
        if (self.odds * self.astray).max() < _LONG_ODDS:
            downhill = Downhill(batch.component, batch.distances, ~self.astray)
            self.downhill = downhill if downhill.height <= _TALLEST_TRIANGLE else None

    def best_response(self, problems: Integers, prior: Floats, moved: Floats) -> BestResponse:
        batch, ratio = self.batch, self.odds[problems]
        weights, acting = ratio * prior[:, :, None], batch.acting[problems]
        if self.downhill:
            chain = Chain(self.downhill.triangle(problems, weights))
        else:
            chain = factor(batch.component, weights)
        scale = np.maximum(chain.solve(1 - acting), _SMALLEST)
        ratio *= batch.component.ahead(scale)
        ratio *= (1 / scale)[:, None]
        if self.downhill and (prior[:, None] @ (ratio * self.astray[problems])).max() > _NEVER:
            self.downhill = None
            return self.best_response(problems, prior, moved)
        lost = scale.min(axis=1) == _SMALLEST
        if lost.any():
            raise UnderflowError(problems[lost])
        energy = (self.least[problems] - np.log(scale)) * acting
        response = BestResponse(batch, problems, prior, energy, ratio, Chain(chain.factors, scale))
        if self.downhill:
            response.steps = np.maximum(batch.distances[problems], 1)
        return response

    def jacobian(self, response: BestResponse) -> Floats:
        return jacobian(response)[0]
