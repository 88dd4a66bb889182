"""Simulated walks to a bound."""

from __future__ import annotations

from cogeo_core.thermodynamics import Diffusion, diffusion

from .jobs import cached


@cached
def simulated(drift: float, bound: float, noise: float, seed: int) -> Diffusion:
    return diffusion(drift, bound, noise, seed=seed)
