"""The thermodynamics of decisions (Ortega and Braun 2012).

Here information is in nats and outcomes have utilities, which are maximised. The solver counts bits
and minimises costs: its β is this one divided by ln 2.
"""

from .box import Compression, compression
from .diffusion import Diffusion, bound_choice, diffusion
from .lotteries import Lottery, LotteryCurve, Trial, lottery, lottery_curve
from .paradoxes import Allais, Ellsberg, allais, ellsberg
from .sampling import (
    GibbsGap,
    Satisficing,
    best_of,
    gibbs_gap,
    log_rank,
    satisficing,
    truncated_poisson,
)
from .trees import Node, TreeSolution, change_temperature, first_moves, solve_tree

__all__ = [
    "Allais",
    "Compression",
    "Diffusion",
    "Ellsberg",
    "GibbsGap",
    "Lottery",
    "LotteryCurve",
    "Node",
    "Satisficing",
    "TreeSolution",
    "Trial",
    "allais",
    "best_of",
    "bound_choice",
    "change_temperature",
    "compression",
    "diffusion",
    "ellsberg",
    "first_moves",
    "gibbs_gap",
    "log_rank",
    "lottery",
    "lottery_curve",
    "satisficing",
    "solve_tree",
    "truncated_poisson",
]
