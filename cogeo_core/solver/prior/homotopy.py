"""A solution for a prior that circles for ever, found without following the iteration.

The equations ln growth(q) = τ ln q + c pull the prior towards uniform. They have one solution at a
large τ, and a curve of solutions leads from it to a solution of T(q) = q at τ = 0, stable or not.
The curve may fold, so it is followed by its length, as logit equilibria are in game theory.

A point is the vector (ln q, c, ln τ).
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...world import Floats
from ..results import DivergenceError
from .linear_model import FLOOR

# From a prior, the growth [action] and its slopes [action, action].
Evaluate = Callable[[Floats], tuple[Floats, Floats]]

_FIRST_PULL, _LAST_PULL = 100.0, 1e-11
_STRIDES = (0.2, 0.06, 0.02)
_MOST_STEPS, _NEWTON_STEPS = 600, 7


def _prior(point: Floats) -> Floats:
    prior = np.maximum(np.exp(point[:-2] - point[:-2].max()), FLOOR)
    return np.asarray(prior / prior.sum())


def _metric(point: Floats) -> Floats:
    return np.append(_prior(point), [0, 0.01])


def _equations(evaluate: Evaluate, averaging: Floats, point: Floats) -> tuple[Floats, Floats]:
    """Their errors and their Jacobian. The last one asks the prior to sum to 1."""
    logs, pull, prior = point[:-2], np.exp(point[-1]), _prior(point)
    growth, slope = evaluate(prior)
    growth = np.maximum(growth, 1e-200)
    slope = (slope - np.outer(slope.sum(axis=1), prior)) / growth[:, None]
    errors = averaging @ np.log(growth) - pull * logs - point[-2]
    by_logs = averaging @ slope @ averaging - pull * np.eye(len(prior))
    jacobian = np.vstack([np.c_[by_logs, -np.ones(len(prior)), -pull * logs], [*prior, 0, 0]])
    return np.append(errors, np.logaddexp.reduce(logs)), jacobian


def _corrected(
    evaluate: Evaluate, averaging: Floats, point: Floats, across: Floats, reach: float
) -> tuple[Floats, Floats] | None:
    """The point of the curve in the plane normal to `across`, and the Jacobian, if within reach."""
    for _ in range(_NEWTON_STEPS):
        try:
            errors, jacobian = _equations(evaluate, averaging, point)
            change = np.linalg.solve(np.vstack([jacobian, across]), np.append(-errors, 0))
        except (DivergenceError, np.linalg.LinAlgError):
            return None
        size = np.sqrt(np.maximum(_metric(point), _metric(point + change)) @ change**2)
        if not size <= reach:
            return None
        point = point + change
        if size < 1e-6 or np.abs(errors * np.append(_prior(point), 1)).max() < 1e-13:
            return point, jacobian
    return None


def trace(evaluate: Evaluate, averaging: Floats) -> Floats | None:
    """The prior at the end of the curve, or None if even short steps lose the curve."""
    attempts = (_walk(evaluate, averaging, stride) for stride in _STRIDES)
    return next((prior for prior in attempts if prior is not None), None)


@np.errstate(all="ignore")
def _walk(evaluate: Evaluate, averaging: Floats, stride: float) -> Floats | None:
    count = len(averaging)
    point = np.append(np.full(count, -np.log(count)), [0, np.log(_FIRST_PULL)])
    last = np.eye(count + 2)[-1]
    found = _corrected(evaluate, averaging, point, last, np.inf)
    across, length, sense = -last, stride, 0.0
    for _ in range(_MOST_STEPS if found else 0):
        if found:
            point, jacobian = found
            if point[-1] < np.log(_LAST_PULL):
                return np.asarray(averaging @ _prior(point))
            if point[-1] > np.log(2 * _FIRST_PULL):
                break
            bordered = np.vstack([jacobian, across])
            tangent = np.linalg.solve(bordered, last)
            tangent /= np.sqrt(_metric(point) @ tangent**2)
            # Round a sharp bend, the determinant's sign tells forwards from backwards. Where the
            # curve runs straight on, a change of sign only means that another has crossed it.
            sign = float(np.linalg.slogdet(bordered).sign)
            sense = sign if not sense or across @ tangent > 0.95 else sense
            tangent *= sense * sign
            across = _metric(point) * tangent
        length = min(1.5 * length, stride) if found else length / 3
        found = _corrected(evaluate, averaging, point + length * tangent, across, length / 2)
    return None
