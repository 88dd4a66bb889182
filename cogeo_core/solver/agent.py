"""An agent's settings, checked and made canonical."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks, limits
from ..world import Floats, GridWorld

WEIGHTINGS = ("live", "pooled", "uniform")
MEASURES = ("decision", "inforl", "discounted", "mir", "to_go", "relevant")
DISCOUNTING = ("discounted", "mir")
DEFAULT_DISCOUNT = 0.95
_OWN_WEIGHTING = {
    "discounted": "uniform",
    "mir": "pooled",
    "to_go": "uniform",
    "relevant": "uniform",
}


@dataclass(frozen=True)
class Agent:
    """How an agent prices information. Equal settings give equal, hashable agents.

    A `weighting` of None becomes the measure's own, or else "live". `discount` is None unless the
    measure discounts. `prior`, if given, is held fixed; it is scaled to sum to 1.
    """

    beta: float
    weighting: str | None = None
    measure: str = "decision"
    discount: float | None = None
    environment_beta: float = 0.0
    prior: tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        checks.one_of("measure", self.measure, MEASURES)
        most = limits.MAX_ENVIRONMENT_BETA
        canonical = {
            "beta": checks.number("beta", self.beta, limits.MIN_BETA, limits.MAX_BETA),
            "weighting": self._weighting(),
            "discount": self._discount(),
            "environment_beta": checks.number(
                "environment_beta", self.environment_beta, -most, most
            ),
        }
        if self.prior is not None:
            if self.measure in ("inforl", "relevant"):
                raise self._conflict("prior", "left out")
            canonical["prior"] = tuple(distribution("prior", self.prior).tolist())
        if self.measure == "relevant" and self.environment_beta:
            raise self._conflict("environment_beta", "0")
        for name, value in canonical.items():
            object.__setattr__(self, name, value)

    def _conflict(self, name: str, allowed: str) -> ValueError:
        return checks.refuse(name, getattr(self, name), f"{allowed} for the measure {self.measure}")

    def _weighting(self) -> object:
        own = _OWN_WEIGHTING.get(self.measure)
        if self.weighting is None:
            return own or "live"
        checks.one_of("weighting", self.weighting, WEIGHTINGS)
        if own and self.weighting != own:
            raise self._conflict("weighting", own)
        return self.weighting

    def _discount(self) -> float | None:
        if self.measure in DISCOUNTING:
            discount = DEFAULT_DISCOUNT if self.discount is None else self.discount
            return checks.number("discount", discount, 0, 1)
        if self.discount is not None:
            raise self._conflict("discount", "left out")
        return None

    @property
    def options(self) -> dict[str, Any]:
        """Every setting but β, as keywords of `solve`."""
        return {name: value for name, value in asdict(self).items() if name != "beta"}

    @property
    def has_distance(self) -> bool:
        """Whether the measure gives a distance between two states, and so a geometry."""
        return self.measure != "relevant"

    def check_distance(self) -> None:
        """Raise ValueError unless `has_distance`."""
        if not self.has_distance:
            raise ValueError(
                "Relevant Information is one number for a whole policy, so it gives no distance "
                "between two states. Choose another measure."
            )

    def fixed_prior(self, world: GridWorld) -> Floats | None:
        """The prior that this agent is held to, or None if it adapts its prior to the goal."""
        count = len(world.actions)
        if self.measure == "inforl":
            return np.full(count, 1 / count)
        return None if self.prior is None else distribution("prior", self.prior, count)


def distribution(name: str, weights: ArrayLike, count: int | None = None) -> Floats:
    """Weights over the actions, scaled to sum to 1."""
    allowed = f"{count or '4 or 8'} finite weights, one for each action, none negative, not all 0"
    try:
        values = np.asarray(weights).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise checks.refuse(name, weights, allowed) from None
    fits = values.shape in ([(count,)] if count else [(4,), (8,)])
    if not (fits and values.min() >= 0 and 0 < values.sum() < np.inf):
        raise checks.refuse(name, weights, allowed)
    # Leaving a sum that is 1 but for round-off makes an agent equal to a copy of itself.
    return np.asarray(values / (1 if abs(values.sum() - 1) < 1e-15 else values.sum()) + 0.0)
