"""How often the paths visit each state, beside how often a fitted model would."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy.sparse import diags_array

from .. import checks
from ..chains import policy_chain
from .fitting import Fit
from .models import AGENT_SETTINGS, model_policy
from .paths import Paths
from .tables import text

_MOST_STEPS = 10_000
_NEGLIGIBLE = 1e-6  # of a trial still walking


def visits(paths: Paths, fit: Fit, world: object = None, goal: object = None) -> pd.DataFrame:
    """The steps taken from each state: as observed, and as the fit predicts from the same starts.

    If some trial never arrives, the predicted walks stop after as many steps as the longest trial.

    Parameters
    ----------
    paths : Paths
    fit : Fit
        If it is one group's, only that group's trials count.
    world : optional
        A name in the `world` column; by default the first world.
    goal : state, optional
        By default the trials to every goal.

    Returns
    -------
    DataFrame
        A row for each free `state`, with `observed` and `predicted`.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> paths = cg.simulate(cg.GridWorld(1, 3, "manhattan"), goal=2, beta=100, trials=4, start=0)
    >>> visits(paths, cg.fit(paths)).predicted.round(2).tolist()
    [4.0, 4.0, 0.0]
    """
    if not isinstance(fit, Fit):
        raise checks.refuse("fit", type(fit), "one Fit, from fit or fit_groups")
    names = list(paths.worlds)
    name = (
        names[paths.world_index[0]] if world is None else checks.one_of("world", text(world), names)
    )
    place, rows = paths.worlds[name], paths.scored
    state, goals = paths.table["state"].to_numpy(), paths.table["goal"].to_numpy()
    rows = rows[paths.world_index[rows] == names.index(name)]
    if goal is not None:
        rows = rows[goals[rows] == place.check_state("goal", goal)]
    for key, value in fit.group.items():
        cells = paths.table[key].iloc[rows - 1]
        rows = rows[(cells.isna() if pd.isna(value) else cells.isin([value])).to_numpy()]
    _, first, lengths = np.unique(paths.trial_index[rows], return_index=True, return_counts=True)
    all_arrive = np.count_nonzero(state[rows] == goals[rows]) == len(first)
    settings = {key: fit.settings[key] for key in AGENT_SETTINGS if key in fit.settings}
    beta, lapse = (1.0, 0.0) if fit.model == "random" else (fit.beta, fit.lapse)
    predicted, starts = np.zeros(place.size), rows[first] - 1
    for target in np.unique(goals[rows]):
        chain = policy_chain(place, model_policy(place, target, beta, fit.model, lapse, **settings))
        if paths.bumps == "hidden":
            chain = chain - diags_array(chain.diagonal())
            chain = diags_array(1 / chain.sum(axis=1).clip(1e-300)) @ chain
        forwards = chain.T.tocsr()
        walking = np.bincount(state[starts[goals[starts] == target]], minlength=place.size) * 1.0
        for _ in range(_MOST_STEPS if all_arrive else lengths.max()):
            walking[target] = 0
            if walking.sum() < _NEGLIGIBLE:
                break
            predicted += walking
            walking = forwards @ walking
    observed = np.bincount(state[rows - 1], minlength=place.size)
    columns = {"state": np.arange(place.size), "observed": observed, "predicted": predicted}
    return pd.DataFrame(columns)[place.free].reset_index(drop=True)
