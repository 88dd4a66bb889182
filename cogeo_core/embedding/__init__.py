"""A space of goals as a shape in two or three dimensions."""

from ..betas import sweep_betas
from .alignment import align_frames
from .frames import Sweep, sweep
from .methods import METHODS
from .quality import Shepard, shepard
from .shape import Shape, embed

__all__ = [
    "METHODS",
    "Shape",
    "Shepard",
    "Sweep",
    "align_frames",
    "embed",
    "shepard",
    "sweep",
    "sweep_betas",
]
