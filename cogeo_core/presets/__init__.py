"""Ready-made worlds: patterns of walls for a grid of any size, and tasks from the literature."""

from ..limits import MAX_SEED
from .grids import MIN_SIDE, PRESETS, preset
from .tasks import TASKS, Task, archer_rooms, cliff, communities, hanoi, heading, labyrinth, metro

__all__ = [
    "MAX_SEED",
    "MIN_SIDE",
    "PRESETS",
    "TASKS",
    "Task",
    "archer_rooms",
    "cliff",
    "communities",
    "hanoi",
    "heading",
    "labyrinth",
    "metro",
    "preset",
]
