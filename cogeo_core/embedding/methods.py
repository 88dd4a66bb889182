"""The methods of multidimensional scaling. Each embeds one component, and gives its stress-1.

scikit-learn takes half a second to import, so only the methods that use it import it.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import pdist, squareform

from ..progress import Progress, part
from ..world import Floats
from .layout import Layout
from .multistart import multistart
from .ties import lowest, merge_ties

# scikit-learn's methods take several seconds at this size, and cannot be cancelled within a start.
MAX_SCIKIT_LEARN_STATES = 1000
_PLAIN_STARTS = 4  # scikit-learn's default when the paper was written

Fit = tuple[Floats, float]


def _multistart(layout: Layout, targets: Floats, dimensions: int, progress: Progress) -> Fit:
    points = multistart(layout, targets, dimensions, progress)
    fitted = pdist(points)
    error = fitted - squareform(targets, checks=False)
    return points, float(np.linalg.norm(error) / np.linalg.norm(fitted))


def _plain(layout: Layout, targets: Floats, dimensions: int, progress: Progress) -> Fit:
    """scikit-learn's metric MDS from random starts, as in Archer et al."""
    random, fits = np.random.RandomState(0), []
    for number in range(_PLAIN_STARTS):
        progress(number / _PLAIN_STARTS)
        fits.append(_scikit_learn(targets, random.uniform(size=(len(targets), dimensions)), True))
    return fits[int(lowest(np.array([stress for _, stress in fits]), 1)[0])]


def _nonmetric(layout: Layout, targets: Floats, dimensions: int, progress: Progress) -> Fit:
    """scikit-learn's non-metric MDS from the metric shape, scaled to fit the distances."""
    start = multistart(layout, targets, dimensions, part(progress, 0, 1, 4))
    # It sees only the order of the distances, in which round-off would split every tie.
    points, stress = _scikit_learn(merge_ties(targets), start, False)
    fitted = pdist(points)
    return points * (fitted @ squareform(targets, checks=False)) / (fitted @ fitted), stress


def _scikit_learn(targets: Floats, start: Floats, metric: bool) -> Fit:
    from sklearn.manifold import MDS

    scaling = MDS(
        start.shape[1],
        metric_mds=metric,
        metric="precomputed",
        init="random",  # which `start` overrides
        n_init=1,
        normalized_stress=True,
    )
    return scaling.fit_transform(targets, init=start), float(scaling.stress_)


METHODS: dict[str, Callable[[Layout, Floats, int, Progress], Fit]] = {
    "multistart": _multistart,
    "plain": _plain,
    "nonmetric": _nonmetric,
}
