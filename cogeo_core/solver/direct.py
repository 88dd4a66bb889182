"""The response to a prior when every move is certain and nothing is discounted.

Then z = exp(−F) obeys z(s) = Σ_a q(a) exp(−cost) z(next), which is one linear solve. The unknown is
z over its value on a shortest path with free information, so that β cannot make it underflow.
"""

from __future__ import annotations

import numpy as np

from ..world import Floats, Integers
from .batch import Batch
from .chain import Chain, factor
from .response import Response
from .slopes import slopes

_SMALLEST = 1e-200


class UnderflowError(ArithmeticError):
    """Some members need hundreds of bits from some state: too many for this method."""

    def __init__(self, members: Integers) -> None:
        self.members = members


class Direct:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        per_step = batch.rate[:, None] + batch.fees.max()
        self.least = per_step * batch.distances
        # Whole steps are subtracted first, so that a step along a shortest path costs exactly 0.
        closer = batch.distances[:, None] - batch.piece.ahead(batch.distances)
        detour = np.maximum(batch.step_costs() - per_step[:, None] * closer, 0)
        self.odds = np.exp(-detour) * batch.acting[:, None] * batch.usable[:, None]

    def respond(self, members: Integers, prior: Floats, moved: Floats) -> Response:
        batch, odds = self.batch, self.odds[members]
        chain = factor(batch.piece, odds * prior[:, :, None])
        scale = chain.solve(1 - batch.acting[members])
        lost = scale.min(axis=1) < _SMALLEST
        if lost.any():
            raise UnderflowError(members[lost])
        odds *= batch.piece.ahead(scale)
        odds *= (1 / scale)[:, None]
        energy = (self.least[members] - np.log(scale)) * batch.acting[members]
        return Response(batch, members, prior, energy, odds, Chain(chain.factors, scale))

    def slopes(self, response: Response) -> Floats:
        return slopes(response)[0]
