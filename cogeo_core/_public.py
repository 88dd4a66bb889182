"""The names that `cogeo_core` offers at its top level."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .embedding import Shape, embed
from .maps import load_map, load_world, save_world
from .routes import Route, infodesics
from .solver import ConvergenceError, DivergenceError, Solution, Space, solve, solve_all
from .world import GridWorld, World

if TYPE_CHECKING:
    from .behaviour import (
        Fit,
        Paths,
        compare_judgements,
        compare_models,
        fit,
        log_likelihood,
        read_paths,
        simulate,
    )
else:

    def __getattr__(name: str) -> Any:
        """The names that need pandas are imported only when they are asked for."""
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module(".behaviour", __package__), name)


__all__ = [
    "ConvergenceError",
    "DivergenceError",
    "Fit",
    "GridWorld",
    "Paths",
    "Route",
    "Shape",
    "Solution",
    "Space",
    "World",
    "compare_judgements",
    "compare_models",
    "embed",
    "fit",
    "infodesics",
    "load_map",
    "load_world",
    "log_likelihood",
    "read_paths",
    "save_world",
    "simulate",
    "solve",
    "solve_all",
]
