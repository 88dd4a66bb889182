"""A command's result as a PDF, SVG or PNG."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cogeo_core import plot
from cogeo_core.display import goal_names
from cogeo_core.embedding import Shape
from cogeo_core.maps import Map
from cogeo_core.plot.files import figure_bytes
from cogeo_core.routes import Route
from cogeo_core.solver import Solution, Space

if TYPE_CHECKING:
    import pandas as pd

    from cogeo_core.behaviour import Fit


def policy_picture(solution: Solution, chosen: Map, quantity: str, format: str) -> bytes:
    title = f"Goal {goal_names(solution.world, solution.goals)}, β = {solution.agent.beta:g}"
    return figure_bytes(
        lambda ax: plot.policy(solution, quantity, ax, start=chosen.start), format, title
    )


def shape_picture(space: Space, shape: Shape, routes: Sequence[Route], format: str) -> bytes:
    """The embedding, with the best of the routes. A world's names are written where they fit."""
    world, best = space.world, routes[0] if routes else None
    title = f"β = {space.agent.beta:g}, stress {shape.stress:.3f}"
    return figure_bytes(
        lambda ax: plot.shape(world, shape, ax, route=best, labels=bool(world.names)), format, title
    )


def fit_picture(fits: Fit | pd.DataFrame, format: str) -> bytes:
    """One fit's profile, or the interval of each in a table."""
    return figure_bytes(lambda ax: plot.fit(fits, ax), format)
