"""Free energies, policies and priors of agents that pay for information.

docs/model.md states the equations, and docs/solver.md the method.
"""

from .agent import DEFAULT_DISCOUNT, DISCOUNTING, MEASURES, WEIGHTINGS, Agent
from .all_goals import check_geometry, solve_all
from .one_goal import solve, solve_many
from .relevant import Relevance, relevant_information
from .results import ConvergenceError, DivergenceError, Solution, Space
from .stability import Stability, stability

# Recorded in exports and sweeps: raise it whenever a result could change.
SOLVER_VERSION = 1

__all__ = [
    "DEFAULT_DISCOUNT",
    "DISCOUNTING",
    "MEASURES",
    "SOLVER_VERSION",
    "WEIGHTINGS",
    "Agent",
    "ConvergenceError",
    "DivergenceError",
    "Relevance",
    "Solution",
    "Space",
    "Stability",
    "check_geometry",
    "relevant_information",
    "solve",
    "solve_all",
    "solve_many",
    "stability",
]
