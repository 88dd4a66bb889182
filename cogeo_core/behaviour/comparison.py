"""Models compared on trials that they were not fitted to."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, vstack

from .. import checks, limits
from ..progress import Progress, part
from ..world import Floats, Integers
from .fitting import as_fits, fits_table, recorded_settings
from .groups import Columns, group_steps
from .likelihood import Likelihood, Transitions
from .models import RIVALS, check_model
from .paths import Paths
from .search import Estimate, estimate


def compare_models(
    paths: Paths,
    models: Sequence[str] = RIVALS,
    *,
    by: Columns = None,
    folds: int = 5,
    lapse: float | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Fit each model, and score it on held-out trials.

    Each group's trials are split into folds, and each fold is scored by a fit to the others.

    Parameters
    ----------
    paths : Paths
    models : sequence of str
        By default "decision", "inforl", "linear", "shortest" and "random".
    by, lapse, progress
        As for `fit`.
    folds : int
        A group with fewer trials has a fold for each, and one with a single trial gets no score.
    seed : int
        Fixes the folds.

    Returns
    -------
    DataFrame
        A row for each group and model, with the columns of `fit`, and `held_out` (nats a step),
        `difference` (from the group's best model), and its standard error `difference_se`.
        `se_across` says whether that is across the group's subjects or, with only one, its trials.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> paths = cg.simulate(cg.GridWorld(5, 5, "manhattan"), goal=0, beta=0.3, trials=60)
    >>> table = compare_models(paths, ["decision", "shortest"])
    >>> table.model[table.held_out.idxmax()]
    'decision'
    """
    models = [models] if isinstance(models, str) else list(dict.fromkeys(models))
    for model in models or [""]:
        check_model(model, {})
    lapse = None if lapse is None else checks.number("lapse", lapse, 0, 1)
    folds = checks.whole_number("folds", folds, 2, 100)
    seed = checks.whole_number("seed", seed, 0, limits.MAX_SEED)
    transitions = Transitions(paths)
    group, labels = group_steps(paths, by)
    trial = paths.trial_index[paths.scored]
    members = np.split(np.argsort(group, kind="stable"), np.bincount(group).cumsum()[:-1])
    splits = [
        (n, test) for n, steps in enumerate(members) for test in _folds(steps, trial, folds, seed)
    ]
    counts = [whole := transitions.count(group)]
    if splits:
        owners, tests = zip(*splits, strict=True)
        fold = np.repeat(np.arange(len(tests)), [len(test) for test in tests])
        counts.append(whole[list(owners)] - transitions.count(fold, np.concatenate(tests)))
    stacked = csr_array(vstack(counts))
    stacked.eliminate_zeros()

    settings = recorded_settings(paths, lapse, {"folds": folds, "seed": seed})
    fits, scores = [], np.full((len(models), paths.steps), np.nan)
    for index, model in enumerate(models):
        likelihood = Likelihood(transitions, model, {})
        found = estimate(
            likelihood, stacked, lapse, len(labels), part(progress, index, 1, len(models))
        )
        fits.append(as_fits(model, found[: len(labels)], group, labels, settings))
        for (owner, test), trained in zip(splits, found[len(labels) :], strict=True):
            # A fitted lapse of 0 would make one unforeseen step outweigh all the others.
            least = 0 if lapse is not None else 1 / (len(members[owner]) - len(test) + 1)
            scores[index, test] = _score(likelihood, trained, least, test)

    subject = group_steps(paths, "subject" if "subject" in paths.table else None)[0]
    table = fits_table([each for row in zip(*fits, strict=True) for each in row])
    held_out = [_held_out(scores[:, steps], subject[steps], trial[steps]) for steps in members]
    for key, column in pd.concat(held_out, ignore_index=True).items():
        table[key] = column
    return table


def summarise_comparison(comparison: pd.DataFrame) -> pd.DataFrame:
    """Each model over all the groups of a comparison, such as subjects fitted one by one.

    Parameters
    ----------
    comparison : DataFrame
        From `compare_models` with `by`.

    Returns
    -------
    DataFrame
        A row for each model: the mean over `groups` of `held_out`, its `difference` from the best
        model's with the standard error across groups, and the number of groups in which it `wins`.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> paths = cg.simulate(cg.GridWorld(4, 4), goal=0, beta=2, trials=10, subjects=3)
    >>> each = compare_models(paths, ["inforl", "random"], by="subject")
    >>> summarise_comparison(each).wins.tolist()
    [3, 0]
    """
    scores = comparison.assign(group=comparison.groupby("model").cumcount())
    wide = scores.pivot(index="group", columns="model", values="held_out").dropna()
    if wide.empty:
        raise ValueError("no group has two trials, so none has a held-out score")
    wide = wide[comparison["model"].unique()]
    gaps = wide.sub(wide[wide.mean().idxmax()], axis=0)
    columns = {
        "held_out": wide.mean(),
        "difference": gaps.mean(),
        "difference_se": gaps.sem(),
        "wins": wide.ge(wide.max(axis=1) - 1e-9, axis=0).sum(),
    }
    table = pd.DataFrame(columns).assign(groups=len(wide)).reset_index()
    table.attrs = comparison.attrs
    return table


def _folds(steps: Integers, trial: Integers, folds: int, seed: int) -> list[Integers]:
    """The steps of each fold. A trial is never split."""
    from sklearn.model_selection import GroupKFold

    count = min(folds, len(np.unique(trial[steps])))
    if count < 2:
        return []
    splitter = GroupKFold(count, shuffle=True, random_state=seed)
    return [steps[test] for _, test in splitter.split(steps, groups=trial[steps])]


def _score(likelihood: Likelihood, trained: Estimate, least_lapse: float, test: Integers) -> Floats:
    beta, lapse = (1.0, 0.0) if likelihood.model == "random" else (trained.beta, trained.lapse)
    return likelihood.of_steps(beta, max(lapse, least_lapse), likelihood.transitions.of_step[test])


def _held_out(scores: Floats, subject: Integers, trial: Integers) -> pd.DataFrame:
    """One group's columns, from `scores` [model, step]. The standard error is cluster-robust."""
    across = "subjects" if np.ptp(subject) else "trials"
    cluster = np.unique(subject if across == "subjects" else trial, return_inverse=True)[1]
    means, count = scores.mean(axis=1), cluster.max() + 1
    with np.errstate(invalid="ignore", divide="ignore"):
        gaps = scores - scores[means.argmax()]
        totals = np.array([np.bincount(cluster, row - row.mean()) for row in gaps])
        errors = np.sqrt((totals**2).sum(axis=1) * count / (count - 1)) / len(cluster)
    columns = {"held_out": means, "difference": gaps.mean(axis=1), "difference_se": errors}
    return pd.DataFrame(columns).assign(se_across=across)
