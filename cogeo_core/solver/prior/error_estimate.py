"""The global error of the computed path, as a covariance C of the error in ln q.

Each step adds its local errors e to what it carries forward with its derivative M:

    C ← Mᵀ C M + Σ eᵀ e

Where paths converge, the error dies away. It grows where a path passes close to a saddle, in
inverse proportion to its distance from the saddle's stable manifold. It also shows when a rare
action returns, if its logarithm was uncertain. So an error that becomes comparable with a step
means that the true path may lead to another fixed point.
"""

from __future__ import annotations

import numpy as np

from ...world import Floats
from .linear_iteration import LinearIteration, Point
from .linear_model import metric


def propagate(
    covariance: Floats, linearised: LinearIteration, iterations: Floats, end: Point, errors: Floats
) -> Floats:
    """C after a step to `end`, with the local `errors` [problem, error, action].

    M is taken for the power of two nearest to the step's number of iterations.
    """
    place = np.rint(np.log2(iterations)).astype(np.intp), np.arange(len(iterations))
    by_growth = linearised.sums[place] @ (linearised.slope / linearised.growth[:, None])
    by_change = linearised.powers[place] / end.levels[:, None]
    derivative = np.where(end.summed[:, None], linearised.averaging + by_growth, by_change)
    carried = derivative.swapaxes(1, 2) @ covariance @ derivative
    return np.asarray(carried + errors.swapaxes(1, 2) @ errors)


def size(covariance: Floats, log_prior: Floats) -> Floats:
    """[problem]: the root mean square of the error, as a distance."""
    variances = covariance.diagonal(axis1=1, axis2=2)
    return np.asarray(np.sqrt(np.vecdot(variances, metric(np.exp(log_prior)))))
