"""The core's results, cached. Worker processes import this package, so it stays clear of Dash."""

from .goals import Inapplicable, check_geometry, shape, sharing, solution, space, stability

__all__ = ["Inapplicable", "check_geometry", "shape", "sharing", "solution", "space", "stability"]
