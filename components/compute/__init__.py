"""The core's results, cached. Worker processes import this package, so it must not import Dash."""

from .goals import Inapplicable, check_geometry, shape, shared_agent, solution, space, stability

__all__ = [
    "Inapplicable",
    "check_geometry",
    "shape",
    "shared_agent",
    "solution",
    "space",
    "stability",
]
