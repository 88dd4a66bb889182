"""The molecule in a box (equation 1): pushing it into a fraction p of the box takes −kT ln p."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass

from .. import checks

BOLTZMANN = 1.380649e-23  # joules a kelvin, exact in the SI


@dataclass(frozen=True)
class Compression:
    fraction: float
    temperature: float  # in kelvin
    nats: float  # the information fixed, which is also the work in units of kT
    bits: float
    work: float  # in joules
    pressure: float  # as a multiple of the pressure before


def compression(fraction: float, temperature: float = 300.0) -> Compression:
    """Squeeze one molecule, at a constant temperature, into `fraction` of its box."""
    fraction = checks.number("fraction", fraction, sys.float_info.min, 1)
    temperature = checks.number("temperature", temperature, 0, 1e12)
    nats = 0.0 - math.log(fraction)
    work = BOLTZMANN * temperature * nats
    return Compression(fraction, temperature, nats, nats / math.log(2), work, 1 / fraction)
