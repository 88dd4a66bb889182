"""The core's results, cached. Worker processes import this package, so it stays clear of Dash."""

from .goals import shape, solution, space

__all__ = ["shape", "solution", "space"]
