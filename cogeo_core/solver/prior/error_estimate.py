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
from .correction import Correction
from .extrapolation import Prediction
from .linear_iteration import LinearIteration
from .linear_model import metric


def propagate(
    covariance: Floats, linearised: LinearIteration, prediction: Prediction, corrected: Correction
) -> Floats:
    """C after a corrected step. M is that of the nearest power of two of iterations."""
    end, iterations = corrected.end, prediction.iterations
    # The interpolant's error, of second order in the correction, and the Picard iteration's.
    errors = np.empty((len(iterations), 2, end.levels.shape[1]))
    errors[:, 0] = 2 * corrected.size[:, None] * (end.log_prior - prediction.end.log_prior)
    errors[:, 1] = end.log_prior - corrected.previous.log_prior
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
