"""The best response when every move is certain and nothing is discounted.

Then z = exp(−F) obeys z(s) = Σ_a q(a) exp(−cost) z(next), which is one linear solve (Todorov's
linearly solvable MDP). The unknown is z over its value on a cheapest path with free information,
so that β cannot make it underflow.
"""

from __future__ import annotations

import numpy as np

from ...world import Floats, Integers
from ..batch import Batch
from ..linalg.banded import Memory
from ..linalg.chain import Chain, factor
from ..linalg.triangular import Levels, Triangle, sweeps_that_pay
from .best_response import BestResponse
from .jacobian import jacobian

SMALLEST = 1e-200
_RARE_DETOUR = 1e-6  # sweeps are tried only if every move that gets no closer weighs less


class UnderflowError(ArithmeticError):
    """Some problems need hundreds of bits from some state: too many for this method."""

    def __init__(self, problems: Integers) -> None:
        self.problems = problems


class LinearBellman:
    """Solves for z under each prior: by sweeps towards the goal at a high β, or by factoring."""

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
        # Every move of a cheapest path goes down a level. `rest` bounds the other moves' weights.
        heights = least / (component.common_cost or component.costs.min() / 2)
        self.levels = np.rint(heights).astype(np.intp)
        self.rest = float(
            (self.weights * (component.ahead(self.levels) >= self.levels[:, None])).max()
        )
        self.most_sweeps = (
            sweeps_that_pay(component, self.levels) if self.rest < _RARE_DETOUR else 0
        )
        self._sorted: tuple[bytes, Levels] | None = None
        self._memory = Memory()

    def best_response(self, problems: Integers, prior: Floats, moved: Floats) -> BestResponse:
        batch, component, acting = self.batch, self.batch.component, self.batch.acting[problems]
        weights = self.weights if len(problems) == len(batch) else self.weights[problems]
        chain, scale = self._solve(problems, weights * batch.by_state(prior), 1 - acting)
        lost = scale.min(axis=1) <= SMALLEST
        if lost.any():
            raise UnderflowError(problems[lost])
        ratio = component.ahead(scale)
        ratio *= weights
        ratio *= (1 / scale)[:, None]
        energy = (self.baseline[problems] - np.log(scale)) * acting
        response = BestResponse(batch, problems, prior, energy, ratio, Chain(chain.factors, scale))
        only_descends = isinstance(chain.factors, Triangle) and chain.factors.sweeps == 1
        if only_descends and component.common_cost:
            response.steps = np.maximum(batch.distances[problems], 1)
        return response

    def _solve(self, problems: Integers, weights: Floats, source: Floats) -> tuple[Chain, Floats]:
        """The chain of these weights and z: by sweeps until those fail once, then by factoring."""
        component = self.batch.component
        if self.most_sweeps:
            if self._sorted is None or self._sorted[0] != problems.tobytes():
                self._sorted = problems.tobytes(), Levels(component, self.levels[problems])
            triangle = Triangle(self._sorted[1], weights)
            if (scale := triangle.converge(source, self.rest, self.most_sweeps)) is not None:
                return Chain(triangle), scale
            self.most_sweeps = 0
        chain = factor(component, weights, self._memory)
        return chain, chain.solve(source)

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
