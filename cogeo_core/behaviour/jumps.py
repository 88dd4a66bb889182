"""How far each group's log-likelihood may jump between two solved β.

Jumps in different steps can cancel in the total, and leave a peak between them. So each distinct
step is tested on its own: four neighbouring β lie on a parabola, but for a jump of some size.
"""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array

from ..world import Floats
from .likelihood import Likelihood

_SMOOTH_MODELS = ("inforl", "linear", "shortest")  # only a prior that adapts can jump
_LAPSE = 0.01  # keeps finite the logarithm of a step that the model never takes


class Jumps:
    def __init__(self, likelihood: Likelihood, counts: csr_array) -> None:
        self.likelihood, self.counts = likelihood, counts
        self._by_step: dict[tuple[float, ...], Floats] = {}

    def sizes(self, betas: Floats, totals: Floats) -> Floats:
        """[group, gap] in nats, from finite log-likelihoods `totals` [group, β].

        Of the three runs of four β that span a gap, the smoothest counts, since the others may
        span a neighbour's jump.
        """
        sizes = np.full((len(totals), len(betas) - 1), np.inf)
        for first in range(len(betas) - 3):
            run = slice(first, first + 4)
            places = np.log(betas[run])
            weights = 1 / (places[:, None] - places + np.eye(4)).prod(axis=1)
            third = abs(totals[:, run] @ weights)
            if self.likelihood.model not in _SMOOTH_MODELS:
                third = np.maximum(third, self._third(tuple(betas[run]), weights))
            gaps = sizes[:, first : first + 3]
            np.minimum(gaps, third[:, None] / abs(weights.cumsum()[:3]), out=gaps)
        return sizes

    def _third(self, betas: tuple[float, ...], weights: Floats) -> Floats:
        """[group]: the sum over its steps of the size of each one's third divided difference."""
        if betas not in self._by_step:
            logs = [self.likelihood.of_steps(beta, _LAPSE, slice(None)) for beta in betas]
            self._by_step[betas] = self.counts @ abs(weights @ logs)
        return self._by_step[betas]
