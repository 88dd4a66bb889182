"""The view: everything that a link says, read through one schema."""

from .settings import SCHEMA, Setting
from .state import View

__all__ = ["SCHEMA", "Setting", "View"]
