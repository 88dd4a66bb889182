"""Whether the plain iteration returns to a solution after a small push of its prior."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .batch import Batch
from .component import Component
from .prior.fixed_point import INVASION, choose_method
from .prior.linear_model import FLOOR
from .results import Solution

_LIVING = 1e-6


@dataclass(frozen=True)
class Stability:
    """Rates of growth for each step of q ← T(q). Pushes may break the goal's symmetries.

    `rate` is the largest real part among the eigenvalues of dT/dq − 1, over pushes that move weight
    between living actions. `invasion` is the fastest growth of a dropped action. Each is −1 if
    there is no such push.
    """

    rate: float
    invasion: float
    stable: bool


def stability(solution: Solution) -> Stability:
    """How the solution answers a small push. A prior that is held fixed is always stable."""
    world, agent = solution.world, solution.agent
    component = Component(world, int(world.components[solution.goal]))
    batch = Batch(component, agent, np.array([solution.goal]), np.array([agent.beta]))
    if batch.fixed_prior is not None or component.size == 1:
        return Stability(-1.0, -1.0, True)
    method = choose_method(batch, lambda: None)
    known = -solution.value if agent.measure == "relevant" else solution.free_energy
    prior = np.maximum(solution.prior, FLOOR)
    method.remember(
        np.zeros(1, dtype=np.intp), prior[None], batch.rate * known[None, component.states]
    )
    response = method.best_response(np.zeros(1, dtype=np.intp), prior[None], np.zeros(1))
    growth, slope, living = response.growth[0], method.jacobian(response)[0], prior >= _LIVING
    # Every step lands on the simplex, so the one mode that leaves it has the rate −1.
    rates = (slope + np.diag(growth - 1))[np.ix_(living, living)]
    rate = float(np.linalg.eigvals(rates).real.max())
    invasion = float(np.max(growth[~living] - 1, initial=-1))
    return Stability(rate, invasion, max(rate, invasion) <= 10 * INVASION)
