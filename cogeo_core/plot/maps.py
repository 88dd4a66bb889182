"""Maps of any world: a policy, a value for each state, or a route."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from numpy.typing import ArrayLike

from .. import checks
from ..drawing.colours import ROUTE
from ..drawing.maps import Mark, StateMap
from ..drawing.quantities import Quantity
from ..routes import Route, check_route
from ..solver import Solution
from ..world import World, check_world
from .artists import axes
from .map_layers import draw_map
from .values import per_state

LABELS = ("auto", "states", "values", "none")


def policy(
    solution: Solution,
    quantity: str = "free_energy",
    ax: Axes | None = None,
    *,
    start: object = None,
    labels: str = "auto",
    limits: tuple[float, float] | None = None,
    cmap: str | Colormap | None = None,
    colorbar: bool = True,
) -> Axes:
    """Draw a solution's policy as arrows, over the states coloured by a quantity.

    A star marks the goal, and states that cannot reach it are hatched.

    Parameters
    ----------
    solution : Solution
    quantity : {"free_energy", "information", "steps", "live"}
    ax : matplotlib.axes.Axes, optional
    start : state, optional
        A state to mark.
    labels : {"auto", "states", "values", "none"}
        "auto" names the nodes of a small graph, and leaves a grid's cells to their arrows.
    limits : (float, float), optional
        The ends of the colour scale, for panels that share one.
    cmap : str or Colormap, optional
    colorbar : bool

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import cogeo_core as cg
    >>> ax = policy(cg.solve(cg.GridWorld(5, 5), goal=6, beta=1), "information")
    >>> ax.figure.axes[1].get_xlabel()
    'Decision Information (bits)'
    """
    if not isinstance(solution, Solution):
        raise checks.refuse("solution", solution, "a Solution, from solve")
    shown = _labelled(replace(StateMap.of(solution, quantity), span=_span(limits)), labels)
    starts = [] if start is None else [solution.world.check_state("start", start)]
    return draw_map(axes(ax), shown, [Mark(starts, "#fff")], cmap, colorbar)


def state_values(
    world: World,
    values: ArrayLike | Mapping[Any, float],
    ax: Axes | None = None,
    *,
    name: str = "",
    goal: object = None,
    labels: str = "auto",
    limits: tuple[float, float] | None = None,
    cmap: str | Colormap | None = None,
    colorbar: bool = True,
) -> Axes:
    """Draw a world with its states coloured by any values, such as visits or pivot counts.

    Parameters
    ----------
    world : World
    values : array, dict or Series
        One for each state number, or one for each free state, as in a data frame's column. A dict,
        or a Series with an index of its own, has states as its keys, and may leave some out.
    ax : matplotlib.axes.Axes, optional
    name : str
        The colour bar's label.
    goal : state or list of states, optional
    labels, limits, cmap, colorbar
        As for `policy`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from cogeo_core.presets import metro
    >>> ax = state_values(metro(), metro().graph.sum(axis=1), name="Degree")
    """
    numbers, quantity = per_state(check_world(world), values, name)
    goals = () if goal is None else world.check_states("goal", goal)
    shown = _labelled(StateMap(world, numbers, quantity, goals, span=_span(limits)), labels)
    return draw_map(axes(ax), shown, (), cmap, colorbar)


def route(
    over: World | Solution,
    route: Route | Iterable[int | str],
    ax: Axes | None = None,
    *,
    quantity: str = "free_energy",
    labels: str = "auto",
) -> Axes:
    """Draw a route: its start, subgoals and goal, with a straight line for each leg.

    Parameters
    ----------
    over : World or Solution
        A solution's policy is drawn under the route.
    route : Route, or sequence of states
    ax : matplotlib.axes.Axes, optional
    quantity, labels
        As for `policy`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import cogeo_core as cg
    >>> [text.get_text() for text in route(cg.GridWorld(7, 7), [0, 8, 1]).texts]
    ['0', '8']
    """
    world = over.world if isinstance(over, Solution) else check_world(over)
    stops = check_route(world, route.states if isinstance(route, Route) else route)
    shown = StateMap(world, np.full(world.size, np.nan), Quantity("", "", "tempo"), stops[-1:])
    if isinstance(over, Solution):
        shown = StateMap.of(over, quantity)
    badges = [state for state in stops[1:] if state not in shown.goals]
    marks = [Mark(stops, ROUTE, line=True), Mark(stops[:1], "#fff"), Mark(badges, ROUTE)]
    return draw_map(axes(ax), _labelled(shown, labels), marks, None, isinstance(over, Solution))


def _span(limits: Sequence[float] | None) -> tuple[float, float] | None:
    if limits is None:
        return None
    if np.shape(limits) != (2,) or not -np.inf < limits[0] < limits[1] < np.inf:
        raise checks.refuse("limits", limits, "two finite numbers, the lower first")
    return float(limits[0]), float(limits[1])


def _labelled(shown: StateMap, labels: str) -> StateMap:
    world, drawn = shown.world, shown.diagram
    if checks.one_of("labels", labels, LABELS) == "values":
        texts = [f"{value:z.3g}" if np.isfinite(value) else "" for value in shown.values]
        return replace(shown, texts=texts, names=True)
    if world.names is not None:
        return replace(shown, names=labels != "none")
    numbered = labels == "states" or (labels == "auto" and drawn.edges and drawn.side <= 12)
    return replace(shown, texts=list(map(str, range(world.size))) if numbered else None)
