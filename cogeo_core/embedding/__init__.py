"""A space of goals as a shape in two or three dimensions."""

from .alignment import align_frames
from .frames import Sweep, sweep, sweep_betas
from .shape import Shape, Shepard, embed, shepard

__all__ = ["Shape", "Shepard", "Sweep", "align_frames", "embed", "shepard", "sweep", "sweep_betas"]
