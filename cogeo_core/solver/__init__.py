"""Free energies, policies and priors of agents that pay for information.

The equations
-------------
These are the equations of Archer, Catenacci Volpi, Bröker and Polani (2022), "A space of goals",
Royal Society Open Science 9: 211800. Their numbers are on the right; Roman ones are in its
supplement. P is the world's dynamics, c its costs, q the prior over actions and π the policy.
Information is in bits, and V, I and F are 0 at the goal::

    V(s)   = Σ_a π(a|s) Σ_s' P(s'|s,a) [ −c(s,a,s') + V(s') ]             (1)
    I(s)   = Σ_a π(a|s) [ log2(π(a|s) / q(a)) + Σ_s' P(s'|s,a) I(s') ]    (2)
    q(a)   = Σ_s p(s) π(a|s)                                              (3)
    F(s)   = I(s) / β − V(s)                                              (6), (7)

Here p is the live distribution (S4), or another `weighting`. Under a given q, the policy that
minimises F is the best response::

    Q(s,a) = Σ_s' P(s'|s,a) [ c(s,a,s') + F(s') ]
    Z(s)   = Σ_a q(a) 2^(−β Q(s,a))                                       (xxxv)
    π(a|s) = q(a) 2^(−β Q(s,a)) / Z(s)                                    (xxxvii)
    F(s)   = −log2(Z(s)) / β                                              (xli)

Q is infinite for a forbidden action, and for one that risks a state from which no policy reaches
the goal with certainty. The prior is not renormalised over the others. docs/model.md gives the
changes for the other measures and for risk.

Which solution
--------------
Write T(q) for the marginal (3) of the best response to q. T can have several fixed points. The
answer is the limit of q ← T(q) from the uniform prior, as exact arithmetic would find it: actions
that symmetry makes equal stay equal.

When to stop
------------
A small step proves little, because the iteration slows in proportion to β. A prior is accepted when

- no entry of T(q) − q exceeds 2e-8 in size,
- no action, however rare, grows by more than 1e-7 of its weight in a step, and
- the distance still to go, by the Jacobian of T, is under 1e-6. This is waived where the fixed
  points form a line.

Where things are
----------------
one_goal, all_goals, relevant, stability
    The entry points. `agent` has their settings, and `results` what they return.
schedule, batch
    Split the problems into batches, each solved as one set of arrays, and share them among threads.
component, ordering, reach, refinement
    The world's arrays in a banded order; the states in reach; the actions that stay equal.
successor
    All goals from one inverse, for a fixed prior and certain moves.
policy/
    The best response to one prior, T(q) and its Jacobian.
prior/
    The fixed point of T.
linalg/
    Banded, triangular, sparse, dense and iterative solves.
"""

from .agent import DEFAULT_DISCOUNT, DISCOUNTING, MEASURES, WEIGHTINGS, Agent
from .all_goals import check_geometry, solve_all
from .one_goal import solve, solve_many
from .reach import in_reach
from .relevant import Relevance, relevant_information
from .results import ConvergenceError, DivergenceError, Solution, Space
from .stability import Stability, stability

# Recorded in exports and sweeps: raise it whenever a result could change.
SOLVER_VERSION = 2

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
    "in_reach",
    "relevant_information",
    "solve",
    "solve_all",
    "solve_many",
    "stability",
]
