"""A space of goals as a shape in two or three dimensions."""

from ..betas import sweep_betas
from .alignment import align_frames
from .frames import Sweep, sweep
from .shape import Shape, Shepard, embed, shepard

__all__ = ["Shape", "Shepard", "Sweep", "align_frames", "embed", "shepard", "sweep", "sweep_betas"]
