"""How far a leap has strayed from the true path, from what is learnt at its landing.

The model's error in T is known to vanish, with its slope, at the start of the leap. The value at
the landing gives a quadratic estimate of it all along the way, and the slopes there a cubic one.
Each stretch's error is then carried to the landing by the model itself.
"""

from __future__ import annotations

import numpy as np

from ...world import Floats
from .extrapolation import Trail
from .linear_model import RARE, Model


class Straying:
    """Errors are [problem, node, action], relative to the prior at the start of the leap."""

    @np.errstate(all="ignore")
    def __init__(self, start: Model, trail: Trail, landing: Floats, growth: Floats) -> None:
        self.start, self.trail, self.level = start, trail, landing / start.prior
        self.nodes = np.where(trail.active[:, None], trail.nodes, 0)
        heading = self.nodes[:, -1] * start.prior**2 / (start.prior + RARE)
        self.heading = (heading / (np.vecdot(heading, self.nodes[:, -1])[:, None] + 1e-300))[
            :, :, None
        ]
        surprise = np.matvec(start.averaging, self.level * (growth - 1) - trail.drift)
        self.rough = self._carried(self._gone(self.nodes) ** 2 * surprise[:, None])

    def _gone(self, nodes: Floats) -> Floats:
        """[problem, node, 1]: the share of the leap made so far."""
        return np.asarray(np.minimum(nodes @ self.heading, 1.5))

    def _carried(self, errors: Floats) -> Floats:
        """Errors in T at each node → errors in the prior, by a prefix sum of doubling strides."""
        trail, active = self.trail, self.trail.active[:, None]
        errors = np.where(active, errors, 0)
        errors[:, 1:] += trail.lag[:, None, None] * (errors[:, :-1] - errors[:, 1:])
        for rung, power in enumerate(trail.powers):
            errors[:, 2**rung :] += errors[:, : -(2**rung)] @ power
        return np.where(active, errors @ trail.sums, 0)

    @np.errstate(all="ignore")
    def refined(self, landed: Model) -> Floats:
        """The error at the landing, by Hermite interpolation between the models at both ends."""
        start, level = self.start, self.level
        surprise = (landed.growth - start.growth - np.matvec(start.slope, level - 1))[:, None]
        change = landed.slope / level[:, None] - start.slope
        chord, strayed = np.matvec(change, self.nodes[:, -1])[:, None], self.rough
        for _ in range(2):
            nodes = self.nodes + strayed
            gone, expected = self._gone(nodes), nodes @ start.slope.swapaxes(1, 2)
            cubic = gone * ((gone - 2) * chord + (3 - 2 * gone) * surprise)
            unexpected = gone * (nodes @ change.swapaxes(1, 2) + cubic)
            strayed = self._carried((nodes * expected + (1 + nodes) * unexpected) @ start.averaging)
        return strayed[:, -1]
