"""Fits as plain values, which a job can return."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cogeo_core import limits
from cogeo_core.world import Floats

if TYPE_CHECKING:
    from cogeo_core.behaviour import Fit


@dataclass(frozen=True, eq=False)
class Estimate:
    """One group's β, its 95 % interval, and the log-likelihood `profile` at each of `betas`."""

    label: str
    beta: float
    low: float
    high: float
    lapse: float
    steps: int
    betas: Floats
    profile: Floats

    @staticmethod
    def of(fit: Fit) -> Estimate:
        from pandas import isna

        from cogeo_core.behaviour.tables import text

        label = ", ".join("(empty)" if isna(each) else text(each) for each in fit.group.values())
        betas, profile = fit.profile[["beta", "log_likelihood"]].to_numpy().T
        return Estimate(label, fit.beta, *fit.beta_interval, fit.lapse, fit.steps, betas, profile)

    @property
    def has_low(self) -> bool:
        """Whether the paths rule out the lowest β."""
        return self.low > limits.MIN_BETA * 1.001

    @property
    def has_high(self) -> bool:
        return self.high < limits.MAX_BETA / 1.001

    @property
    def at_edge(self) -> bool:
        """Whether the best β is an edge of the range, so that only a bound is known."""
        return not limits.MIN_BETA < self.beta < limits.MAX_BETA

    @property
    def drawn_at(self) -> float:
        """The β for pictures: the estimate, or in place of an edge, the bound that is known."""
        if self.at_edge and self.has_low != self.has_high:
            return self.low if self.has_low else self.high
        return self.beta
