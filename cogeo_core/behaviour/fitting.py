"""The likelihood of paths under a model, and the β and lapse that maximise it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, overload

import numpy as np
import pandas as pd

from .. import checks, limits
from ..display import picture
from ..export import provenance
from ..progress import Progress
from .groups import Columns, group_steps
from .likelihood import Likelihood, Transitions
from .paths import Paths
from .search import Estimate, estimate


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A model fitted to one group of paths.

    Attributes
    ----------
    model : str
    beta : float
        The maximum-likelihood estimate; NaN for the random model, which has none.
    beta_interval : (float, float)
        The 95 % profile-likelihood interval. An end at 0.001 or 1,000 is open.
    bound : {"lower", "upper"} or None
        Set if `beta` is that edge of the range, so that only the interval's other end is known.
    lapse : float
    log_likelihood : float
        The total, in nats.
    steps : int
    profile : DataFrame
        `log_likelihood` and `lapse` at each `beta` tried.
    group : dict
        The group's value in each column of `by`.
    settings : dict
        What made the fit.
    """

    model: str
    beta: float
    beta_interval: tuple[float, float]
    bound: str | None
    lapse: float
    log_likelihood: float
    steps: int
    profile: pd.DataFrame
    group: dict[str, Any]
    settings: dict[str, Any]

    def to_frame(self) -> pd.DataFrame:
        """The fit as a table of one row."""
        return fits_table([self])

    def __repr__(self) -> str:
        low, high = self.beta_interval
        beta = f"β = {self.beta:.3g} ({low:.3g} to {high:.3g})"
        if self.bound:
            beta = f"β ≥ {low:.3g}" if self.bound == "upper" else f"β ≤ {high:.3g}"
        fitted = "" if self.model == "random" else f"{beta}, lapse {self.lapse:.3g}, "
        each = self.log_likelihood / self.steps
        return f"<Fit of {self.model}: {fitted}{each:.4f} nats a step over {self.steps:,} steps>"

    def _repr_png_(self) -> bytes | None:
        if self.model == "random":
            return None
        return picture(self, lambda plot, ax: plot.fit(self, ax))


def log_likelihood(
    paths: Paths, beta: float, model: str = "decision", lapse: float = 0.0, **settings: Any
) -> float:
    """The total log-likelihood of the paths, in nats.

    Parameters
    ----------
    paths : Paths
    beta, model, lapse, **settings
        As for `model_policy`.

    Returns
    -------
    float
        Minus infinity if the model never takes a recorded step, which a lapse prevents.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> table = pd.DataFrame({"trial": 1, "goal": 1, "state": [0, 1]})
    >>> paths = cg.read_paths(table, cg.GridWorld(1, 2, "manhattan"), bumps="recorded")
    >>> round(log_likelihood(paths, beta=1, model="random"), 4)  # ln 1/4
    -1.3863
    """
    beta = checks.number("beta", beta, limits.MIN_BETA, limits.MAX_BETA)
    transitions = Transitions(paths)
    counts = transitions.count(np.zeros(paths.steps, dtype=np.intp))
    likelihood = Likelihood(transitions, model, settings)
    return float(likelihood.of_groups(beta, counts, checks.number("lapse", lapse, 0, 1))[0][0])


@overload
def fit(
    paths: Paths,
    model: str = ...,
    *,
    by: None = ...,
    lapse: float | None = ...,
    progress: Progress | None = ...,
    **settings: Any,
) -> Fit: ...
@overload
def fit(
    paths: Paths,
    model: str = ...,
    *,
    by: str | list[str],
    lapse: float | None = ...,
    progress: Progress | None = ...,
    **settings: Any,
) -> pd.DataFrame: ...
def fit(
    paths: Paths,
    model: str = "decision",
    *,
    by: Columns = None,
    lapse: float | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Fit | pd.DataFrame:
    """Fit β and a lapse by maximum likelihood.

    Parameters
    ----------
    paths : Paths
    model : str
        A measure of `solve`, or "linear", "shortest" or "random".
    by : str or list of str, optional
        Columns whose groups are each fitted alone. They share their solves.
    lapse : float, optional
        Holds the lapse at this value. By default it is fitted.
    progress : callable, optional
        Called with the fraction done. An exception from it cancels the work.
    **settings
        For a measure: `weighting`, `discount`, `environment_beta` or `prior`.

    Returns
    -------
    Fit, or DataFrame
        With `by`, a table with a row for each group. Its `attrs` hold the settings.

    Raises
    ------
    ValueError
        If `lapse` is 0 and the model gives a recorded step no chance at any β.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> paths = cg.simulate(cg.GridWorld(5, 5, "manhattan"), goal=12, beta=0.5, trials=200)
    >>> low, high = fit(paths).beta_interval
    >>> low < 0.5 < high
    True
    """
    fits = fit_groups(paths, model, by=by, lapse=lapse, progress=progress, **settings)
    return fits[0] if by is None else fits_table(fits)


def fit_groups(
    paths: Paths,
    model: str = "decision",
    *,
    by: Columns = None,
    lapse: float | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> list[Fit]:
    """As `fit`, but a `Fit` for each group, with its profile."""
    lapse = None if lapse is None else checks.number("lapse", lapse, 0, 1)
    likelihood = Likelihood(transitions := Transitions(paths), model, settings)
    group, labels = group_steps(paths, by)
    estimates = estimate(likelihood, transitions.count(group), lapse, progress=progress)
    if any(each.log_likelihood == -np.inf for each in estimates):
        raise ValueError(
            f"the model {model} gives some recorded step no chance at any β, so fit the lapse"
        )
    return as_fits(model, estimates, group, labels, recorded_settings(paths, lapse, settings))


def recorded_settings(
    paths: Paths, lapse: float | None, settings: dict[str, Any]
) -> dict[str, Any]:
    return {
        "bumps": paths.bumps,
        "lapse_fitted": lapse is None,
        **settings,
        "left_out": len(paths.left_out),
        "world_digests": [world.digest[:12] for world in paths.worlds.values()],
        **provenance("fit"),
    }


def as_fits(
    model: str,
    estimates: list[Estimate],
    group: Any,
    labels: pd.DataFrame,
    settings: dict[str, Any],
) -> list[Fit]:
    groups = labels.to_dict("records") or [{}]
    return [
        Fit(
            model,
            each.beta,
            each.interval,
            each.bound,
            each.lapse,
            each.log_likelihood,
            steps,
            pd.DataFrame(each.profile, columns=["beta", "log_likelihood", "lapse"]),
            {str(key): value for key, value in label.items()},
            settings,
        )
        for each, steps, label in zip(estimates, np.bincount(group).tolist(), groups, strict=True)
    ]


def fits_table(fits: list[Fit]) -> pd.DataFrame:
    """A row for each fit. A grouping column named like a result gets the prefix `group_`."""
    table = pd.DataFrame(
        {
            "model": each.model,
            "beta": each.beta,
            "beta_low": each.beta_interval[0],
            "beta_high": each.beta_interval[1],
            "bound": each.bound,
            "lapse": each.lapse,
            "log_likelihood": each.log_likelihood,
            "steps": each.steps,
            "bumps": each.settings["bumps"],
        }
        for each in fits
    )
    groups = pd.DataFrame([each.group for each in fits])
    table = groups.rename(columns={key: f"group_{key}" for key in table}).join(table)
    table.attrs.update(fits[0].settings.items())
    return table
