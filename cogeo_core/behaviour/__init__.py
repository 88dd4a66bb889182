"""Fit the model, and its rivals, to recorded paths.

For a model's policy π, a lapse rate ε, and A(s) the actions allowed in s:

    π_ε(a|s) = (1 − ε) π(a|s) + ε / |A(s)|
    P(s'|s)  = Σ_a π_ε(a|s) P(s'|s,a)
    log-likelihood = Σ over steps of ln P(s'|s), in nats

Where the action was recorded, π_ε(a|s) itself is scored. Where bumps are hidden, each step is
conditioned on leaving its state, which divides by 1 − P(s|s).

    tables → paths (checked steps) → likelihood (counts × policies) → search (β) → fitting
"""

from .comparison import compare_models, summarise_comparison
from .errors import ReadingError
from .fitting import Fit, fit, fit_groups, fits_table, log_likelihood
from .judgements import compare_judgements
from .models import MODELS, RIVALS, model_policy
from .paths import Paths
from .reading import read_paths
from .simulation import simulate
from .tables import Upload, frame_csv
from .visits import visits

__all__ = [
    "MODELS",
    "RIVALS",
    "Fit",
    "Paths",
    "ReadingError",
    "Upload",
    "compare_judgements",
    "compare_models",
    "fit",
    "fit_groups",
    "fits_table",
    "frame_csv",
    "log_likelihood",
    "model_policy",
    "read_paths",
    "simulate",
    "summarise_comparison",
    "visits",
]
