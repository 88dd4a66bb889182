"""A fixed point for a prior that cycles for ever, by homotopy continuation.

The equations ln growth(q) = τ ln q + c bias the prior towards uniform. They have one solution at a
large τ, and a curve of solutions leads from it to a solution of T(q) = q at τ = 0, stable or not.
The curve may fold, so it is followed by pseudo-arclength continuation, as logit equilibria are in
game theory.

A point is the vector (ln q, c, ln τ).
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...world import Floats
from ..results import DivergenceError
from .linear_model import FLOOR

# From a prior, the growth [action] and its Jacobian d growth[a] / d ln q[b].
Evaluate = Callable[[Floats], tuple[Floats, Floats]]

_FIRST_TAU, _LAST_TAU = 100.0, 1e-11
_STEP_LENGTHS = (0.2, 0.06, 0.02)
_MOST_STEPS, _NEWTON_STEPS = 600, 7


def _prior(point: Floats) -> Floats:
    prior = np.maximum(np.exp(point[:-2] - point[:-2].max()), FLOOR)
    return np.asarray(prior / prior.sum())


def _metric(point: Floats) -> Floats:
    return np.append(_prior(point), [0, 0.01])


def _equations(evaluate: Evaluate, averaging: Floats, point: Floats) -> tuple[Floats, Floats]:
    """Their errors and their Jacobian. The last one asks the prior to sum to 1."""
    logs, tau, prior = point[:-2], np.exp(point[-1]), _prior(point)
    growth, slope = evaluate(prior)
    growth = np.maximum(growth, 1e-200)
    slope = (slope - np.outer(slope.sum(axis=1), prior)) / growth[:, None]
    errors = averaging @ np.log(growth) - tau * logs - point[-2]
    by_logs = averaging @ slope @ averaging - tau * np.eye(len(prior))
    jacobian = np.vstack([np.c_[by_logs, -np.ones(len(prior)), -tau * logs], [*prior, 0, 0]])
    return np.append(errors, np.logaddexp.reduce(logs)), jacobian


def _corrected(
    evaluate: Evaluate, averaging: Floats, point: Floats, normal: Floats, reach: float
) -> tuple[Floats, Floats] | None:
    """The point of the curve in the plane with this `normal`, and the Jacobian, if within reach."""
    for _ in range(_NEWTON_STEPS):
        try:
            errors, jacobian = _equations(evaluate, averaging, point)
            change = np.linalg.solve(np.vstack([jacobian, normal]), np.append(-errors, 0))
        except (DivergenceError, np.linalg.LinAlgError):
            return None
        size = np.sqrt(np.maximum(_metric(point), _metric(point + change)) @ change**2)
        if not size <= reach:
            return None
        point = point + change
        if size < 1e-6 or np.abs(errors * np.append(_prior(point), 1)).max() < 1e-13:
            return point, jacobian
    return None


def solve_by_homotopy(evaluate: Evaluate, averaging: Floats) -> Floats | None:
    """The prior at the end of the curve, or None if even short steps lose the curve."""
    attempts = (_continue(evaluate, averaging, longest) for longest in _STEP_LENGTHS)
    return next((prior for prior in attempts if prior is not None), None)


@np.errstate(all="ignore")
def _continue(evaluate: Evaluate, averaging: Floats, longest: float) -> Floats | None:
    count = len(averaging)
    point = np.append(np.full(count, -np.log(count)), [0, np.log(_FIRST_TAU)])
    last = np.eye(count + 2)[-1]
    found = _corrected(evaluate, averaging, point, last, np.inf)
    normal, length, orientation = -last, longest, 0.0
    for _ in range(_MOST_STEPS if found else 0):
        if found:
            point, jacobian = found
            if point[-1] < np.log(_LAST_TAU):
                return np.asarray(averaging @ _prior(point))
            if point[-1] > np.log(2 * _FIRST_TAU):
                break
            bordered = np.vstack([jacobian, normal])
            tangent = np.linalg.solve(bordered, last)
            tangent /= np.sqrt(_metric(point) @ tangent**2)
            # Round a sharp bend, the determinant's sign tells forwards from backwards. Where the
            # curve runs straight on, a change of sign only means that another has crossed it.
            sign = float(np.linalg.slogdet(bordered).sign)
            orientation = sign if not orientation or normal @ tangent > 0.95 else orientation
            tangent *= orientation * sign
            normal = _metric(point) * tangent
        length = min(1.5 * length, longest) if found else length / 3
        found = _corrected(evaluate, averaging, point + length * tangent, normal, length / 2)
    return None
