"""Finite decision problems: `World`, which is made of arrays, and the ways to build one."""

from .base import Floats, Integers, Mask, World, check_world
from .grid import ACTIONS, COMPASS, STATE_CLASSES, GridWorld

__all__ = [
    "ACTIONS",
    "COMPASS",
    "STATE_CLASSES",
    "Floats",
    "GridWorld",
    "Integers",
    "Mask",
    "World",
    "check_world",
]
