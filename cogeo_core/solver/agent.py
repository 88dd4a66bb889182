"""An agent's settings, checked and made canonical."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks, limits
from ..world import Floats, World

WEIGHTINGS = ("live", "pooled", "uniform")
MEASURES = ("decision", "inforl", "discounted", "mir", "to_go", "relevant")
DISCOUNTING = ("discounted", "mir")
DEFAULT_DISCOUNT = 0.95
_WEIGHTS = "finite weights, one for each action, none negative, not all 0"
_OWN_WEIGHTING = {
    "discounted": "uniform",
    "mir": "pooled",
    "to_go": "uniform",
    "relevant": "uniform",
}


@dataclass(frozen=True)
class Agent:
    """How an agent prices information. Equal settings give equal, hashable agents.

    Parameters
    ----------
    beta : float
        β, from 0.001 to 1,000. A bit of information costs 1/β.
    weighting : {"live", "pooled", "uniform"}, optional
        The distribution of states over which the policy is averaged into the prior. By default the
        measure's own, or else "live".
    measure : {"decision", "inforl", "discounted", "mir", "to_go", "relevant"}
        What counts as information. The default is the paper's Decision Information.
    discount : float, optional
        γ, from 0 to 1, for "discounted" and "mir" only. By default 0.95.
    environment_beta : float
        The attitude to risk, from −1,000 to 1,000: negative for a pessimist, positive for an
        optimist, and 0 for the plain expectation.
    prior : array of float, shape (action,) or (state, action), optional
        A prior to hold fixed, or a default policy: one prior for each state. Each is scaled to sum
        to 1. The rows of walls are ignored, and may be NaN, as in `Solution.policy`.

    Raises
    ------
    ValueError
        If a setting is out of range, or does not go with the measure.

    Examples
    --------
    >>> agent = Agent(2, measure="mir", prior=[1, 1, 2, 4])
    >>> agent.weighting, agent.discount, agent.prior
    ('pooled', 0.95, (0.125, 0.125, 0.25, 0.5))
    """

    beta: float
    weighting: str | None = None
    measure: str = "decision"
    discount: float | None = None
    environment_beta: float = 0.0
    prior: tuple[float, ...] | tuple[tuple[float, ...], ...] | None = None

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
            canonical["prior"] = _canonical_prior(self.prior)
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
        return {name: value for name, value in vars(self).items() if name != "beta"}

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

    def fixed_prior(self, world: World) -> Floats | None:
        """The prior [action] or default policy [state, action], or None if the prior adapts."""
        count = len(world.actions)
        if self.measure == "inforl":
            return np.full(count, 1 / count)
        if self.prior is None:
            return None
        prior = np.array(self.prior)
        if prior.ndim == 1:
            if len(prior) != count:
                raise ValueError(
                    f"prior must be {count} weights, one for each action, not {len(prior)}"
                )
            return prior
        if prior.shape != (world.size, count):
            raise ValueError(
                f"prior must have the shape [state, action], {world.size, count}, not {prior.shape}"
            )
        for state in np.flatnonzero(world.free & ~prior.any(axis=1))[:1]:
            raise ValueError(f"prior must give some action a weight in state {world.name(state)}")
        return prior


def distribution(name: str, weights: ArrayLike, count: int) -> Floats:
    """Weights over `count` actions, scaled to sum to 1."""
    allowed = f"{count} {_WEIGHTS}"
    values = _numbers(name, weights, allowed)
    if values.shape != (count,) or not (values.min() >= 0 and 0 < values.sum() < np.inf):
        raise checks.refuse(name, weights, allowed)
    return _normalised(values)


def _canonical_prior(prior: ArrayLike) -> tuple[Any, ...]:
    values = _numbers("prior", prior, _WEIGHTS)
    if values.ndim not in (1, 2) or not values.size:
        raise checks.refuse("prior", prior, f"{_WEIGHTS}, or a row of them for each state")
    if values.ndim == 1:
        return tuple(distribution("prior", prior, len(values)).tolist())
    values[np.isnan(values).all(axis=1)] = 0
    for state in np.flatnonzero(~((values.min(axis=1) >= 0) & (values.sum(axis=1) < np.inf)))[:1]:
        raise checks.refuse(f"row {state} of prior", values[state].tolist(), _WEIGHTS)
    return tuple(map(tuple, _normalised(values).tolist()))


def _numbers(name: str, weights: ArrayLike, allowed: str) -> Floats:
    try:
        return np.asarray(weights).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise checks.refuse(name, weights, allowed) from None


def _normalised(weights: Floats) -> Floats:
    # Leaving a sum that is 1 but for round-off makes an agent equal to a copy of itself.
    totals = weights.sum(axis=-1, keepdims=True)
    return np.asarray(
        weights / np.where((totals == 0) | (abs(totals - 1) < 1e-15), 1, totals) + 0.0
    )
