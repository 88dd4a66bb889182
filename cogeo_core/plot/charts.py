"""Charts: the trade-off, a fit's likelihood profile, and the distances between all states."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import cycle
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator

from .. import checks, geometry, limits
from ..drawing import quantities
from ..drawing.colours import MUTED
from ..drawing.labels import shortened
from ..drawing.pairs import BASELINES, Matrix
from ..solver import Space
from ..tradeoff import Curve
from .artists import LITERAL, axes
from .pairs import draw_matrix

if TYPE_CHECKING:
    import pandas as pd

    from ..behaviour import Fit

Result = TypeVar("Result")

_MARKERS = "osD^*P"  # so that lines differ in grey too
_DASHES = ("-", "--", "-.", ":")
_PROFILE_DEPTH = 12  # nats below the maximum that are shown


def trade_off(curves: Curve | Iterable[Curve], ax: Axes | None = None) -> Axes:
    """Draw performance against information, with a dotted line across each jump.

    Parameters
    ----------
    curves : Curve, or iterable of Curve
        From `cogeo_core.tradeoff.trade_off`.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from cogeo_core import GridWorld, tradeoff
    >>> ax = trade_off(tradeoff.trade_off(GridWorld(3, 3), [0, 4], betas=[0.1, 1, 10]))
    >>> ax.get_legend_handles_labels()[1]
    ['Goal 0', 'Goal 4']
    """
    found = _several("curves", curves, Curve)
    ax = axes(ax)
    for curve, marker in zip(found, cycle(_MARKERS)):
        points = np.column_stack([curve.information, curve.value])
        breaks = np.flatnonzero(np.diff(curve.branches)) + 1
        look: dict[str, Any] = {"marker": marker, "markersize": 4, "markevery": 0.08}
        name = f"Goal {shortened(curve.name)}"
        (line,) = ax.plot(*np.insert(points, breaks, np.nan, axis=0).T, label=name, **look)
        for after in breaks:
            ax.plot(*points[after - 1 : after + 1].T, ":", color=line.get_color(), linewidth=1)
    ax.set(xlabel="Mean information (bits)", ylabel="Mean value (minus the cost)")
    _legend(ax)
    return ax


def fit(fits: Fit | Iterable[Fit] | pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Draw the profile likelihood of β, with each estimate and its 95 % interval.

    Each profile is drawn from its own maximum, so heights do not compare models.

    Parameters
    ----------
    fits : Fit, iterable of Fit, or DataFrame
        The table of `fit(by=…)` has no profiles, so each group gets a row with its interval.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.axes.Axes

    Raises
    ------
    ValueError
        For a fit of the random model, which has no β.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> fit(cg.fit(cg.simulate(cg.GridWorld(3, 3), goal=4, beta=1))).get_xscale()
    'log'
    """
    import pandas as pd

    from ..behaviour import Fit
    from ..behaviour.search import DROP

    if isinstance(fits, pd.DataFrame):
        return _intervals(fits, axes(ax))
    found = _several("fits", fits, Fit)
    if any(np.isnan(each.beta) for each in found):
        raise ValueError("the random model has no β, so it has no profile to draw")
    ax, ends = axes(ax), []
    for each, marker, dash in zip(found, cycle(_MARKERS), cycle(_DASHES)):
        profile = each.profile.sort_values("beta")
        betas = profile["beta"].to_numpy()
        drops = profile["log_likelihood"].to_numpy() - each.log_likelihood
        name = ", ".join([each.model, *(f"{key} {value}" for key, value in each.group.items())])
        (line,) = ax.plot(betas, drops, linestyle=dash, label=shortened(name, 40))
        ax.plot(each.beta, 0, marker=marker, color=line.get_color(), markersize=5)
        ax.plot(each.beta_interval, [-DROP] * 2, marker="|", color=line.get_color())
        near = np.flatnonzero(drops > -_PROFILE_DEPTH)
        ends += [*betas.take([near[0] - 1, near[-1] + 1], mode="clip"), *each.beta_interval]
    ax.axhline(-DROP, color=MUTED, linewidth=0.6, zorder=0)
    ax.set(xscale="log", xlim=(min(ends), max(ends)), ylim=(-_PROFILE_DEPTH, 1), xlabel=r"$\beta$")
    ax.set_ylabel("Log-likelihood less its maximum")
    _decimal_ticks(ax)
    if len(found) > 1:
        _legend(ax)
    return ax


def _intervals(table: pd.DataFrame, ax: Axes) -> Axes:
    """A row for each fit that has a β. An interval that is open runs off that side."""
    if not {"model", "beta", "beta_low", "beta_high"} <= set(table) or table["beta"].isna().all():
        raise ValueError("fits must be a table of fits with a β, from fit or compare_models")
    table = table.dropna(subset="beta")
    beta, low, high = table[["beta", "beta_low", "beta_high"]].to_numpy(float).T
    keys = [*table.columns[: list(table).index("model")]]
    keys += ["model"] * (table["model"].nunique() > 1 or not keys)
    rows, known = np.arange(len(table)), np.concatenate([beta, low, high])
    known = known[(known > limits.MIN_BETA) & (known < limits.MAX_BETA)]
    (dots,) = ax.plot(beta, rows, "o", markersize=4)
    ax.hlines(rows, low, high, color=dots.get_color())
    names = [", ".join(map(str, row)) for row in table[keys].itertuples(index=False)]
    every = len(rows) // 40 + 1
    ax.set_yticks(rows[::every], [shortened(name, 40) for name in names[::every]], **LITERAL)
    ax.set_ylabel(", ".join(map(str, keys)), **LITERAL)
    ax.set(xscale="log", xlabel=r"$\beta$", ylim=(len(rows) - 0.5, -0.5))
    if len(known):
        ax.set_xlim(known.min() / 1.5, known.max() * 1.5)
    _decimal_ticks(ax)
    return ax


def _decimal_ticks(ax: Axes) -> None:
    """Label a logarithmic x axis as 0.2 and not 2e-01, at a few round values in any range."""
    low, high = ax.get_xlim()
    ax.xaxis.set(major_formatter="{x:g}", minor_formatter="")
    if high < 100 * low:
        ax.xaxis.set_major_locator(MaxNLocator(4) if high < 6 * low else LogLocator(subs=(1, 2, 5)))


def distances(space: Space, distance: str = "free_energy", ax: Axes | None = None) -> Axes:
    """Draw the cost from every state (a row) to every goal (a column).

    Parameters
    ----------
    space : Space
    distance : str
        "free_energy", "information", "steps", "shortest_path", "commute_time" or "successor".
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import cogeo_core as cg
    >>> distances(cg.solve_all(cg.GridWorld(3, 3), beta=1)).get_ylabel()
    'Start'
    """
    checks.one_of("distance", distance, geometry.DISTANCES)
    (space,) = _several("space", space, Space)
    world, states = space.world, space.world.states
    quantity = BASELINES.get(distance) or quantities.quantity(distance, space.agent, world)
    values = geometry.distances(space, distance)[np.ix_(states, states)]
    return draw_matrix(axes(ax), Matrix(world, states, values, quantity))


def _several(name: str, given: Any, kind: type[Result]) -> list[Result]:
    found = list(given) if isinstance(given, Iterable) else [given]
    if not found or not all(isinstance(each, kind) for each in found):
        raise checks.refuse(name, given, f"a {kind.__name__}")
    return found


def _legend(ax: Axes) -> None:
    for text in ax.legend(frameon=False).get_texts():
        text.set(**LITERAL)
