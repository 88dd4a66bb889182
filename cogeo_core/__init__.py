"""The cognitive geometry of agents that pay for information.

Names are imported on first use, so that `cogeo --help` need not wait for NumPy and SciPy.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

if TYPE_CHECKING:
    from ._public import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        if find_spec(f"{__name__}.{name}"):
            return import_module(f".{name}", __name__)
        if not name.startswith("_") or name == "__all__":
            public = import_module("._public", __name__)
            if hasattr(public, name):
                return getattr(public, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
