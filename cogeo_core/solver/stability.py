"""Whether the plain iteration returns to a solution after a small change to its prior."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .batch import Batch
from .component import Component
from .prior.fixed_point import choose_method
from .prior.linear_iteration import INVASION
from .prior.linear_model import FLOOR
from .results import Solution

_IN_USE = 1e-6


@dataclass(frozen=True)
class Stability:
    """Rates of growth for each step of q ← T(q). Changes may break the goal's symmetries.

    `rate` is the largest real part among the eigenvalues of dT/dq − 1, over changes that move
    weight between actions in use. `invasion` is the fastest growth of a dropped action.
    Each is −1 if there is no such change.
    """

    rate: float
    invasion: float
    stable: bool


def stability(solution: Solution) -> Stability:
    """Whether a small change to a solution's prior dies away under q ← T(q).

    Parameters
    ----------
    solution : Solution

    Returns
    -------
    Stability
        The fastest growth a step among the actions in use (`rate`) and among the dropped ones
        (`invasion`). It is `stable` if neither is positive, as for any prior that is held fixed.

    Examples
    --------
    At a low β, the symmetric solution for the centre of a grid is unstable:

    >>> from cogeo_core import GridWorld, solve
    >>> [stability(solve(GridWorld(7, 7), 24, beta)).stable for beta in (1, 0.01)]
    [True, False]
    """
    world, agent = solution.world, solution.agent
    component = Component(world, world.linked_to(solution.goals))
    batch = Batch(component, agent, [solution.goals], np.array([agent.beta]))
    if batch.fixed_prior is not None or not batch.acting.any():
        return Stability(-1.0, -1.0, True)
    method = choose_method(batch, lambda: None)
    known = -solution.value if agent.measure == "relevant" else solution.free_energy
    known = np.where(batch.reaches, known[component.states], 0.0)
    prior = np.maximum(solution.prior, FLOOR)
    method.remember(np.zeros(1, dtype=np.intp), prior[None], batch.rate * known)
    response = method.best_response(np.zeros(1, dtype=np.intp), prior[None], np.zeros(1))
    growth, jacobian, used = response.growth[0], method.jacobian(response)[0], prior >= _IN_USE
    # Every step lands on the simplex, so the one mode that leaves it has the rate −1.
    rates = (jacobian + np.diag(growth - 1))[np.ix_(used, used)]
    rate = float(np.linalg.eigvals(rates).real.max())
    invasion = float(np.max(growth[~used] - 1, initial=-1))
    return Stability(rate, invasion, max(rate, invasion) <= 10 * INVASION)
