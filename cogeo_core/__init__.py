"""The cognitive geometry of agents that pay for information."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_MODULES = {
    "world": ("GridWorld",),
    "solver": ("solve", "solve_all", "Solution", "Space", "ConvergenceError", "DivergenceError"),
    "embedding": ("embed", "Shape"),
    "routes": ("infodesics", "Route"),
    "maps": ("load_world", "load_map", "save_world"),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(name)
