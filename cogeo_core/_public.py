"""The names that `cogeo_core` offers at its top level."""

from .embedding import Shape, embed
from .maps import load_map, load_world, save_world
from .routes import Route, infodesics
from .solver import ConvergenceError, DivergenceError, Solution, Space, solve, solve_all
from .world import GridWorld, World

__all__ = [
    "ConvergenceError",
    "DivergenceError",
    "GridWorld",
    "Route",
    "Shape",
    "Solution",
    "Space",
    "World",
    "embed",
    "infodesics",
    "load_map",
    "load_world",
    "save_world",
    "solve",
    "solve_all",
]
