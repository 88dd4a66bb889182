"""A molecule in a box (equation 1): compression to a fraction p takes the work −kT ln p."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass

from .. import checks

BOLTZMANN = 1.380649e-23  # joules a kelvin, exact in the SI


@dataclass(frozen=True)
class Compression:
    """The work and information of compressing one molecule.

    Attributes
    ----------
    fraction, temperature : float
        As given.
    nats, bits : float
        The information gained about its position. In nats, this is also the work in units of kT.
    work : float
        In joules.
    pressure : float
        As a multiple of the pressure before.
    """

    fraction: float
    temperature: float
    nats: float
    bits: float
    work: float
    pressure: float


def compression(fraction: float, temperature: float = 300.0) -> Compression:
    """Compress one molecule isothermally (Ortega and Braun 2012, equation 1).

    Parameters
    ----------
    fraction : float
        The share of the box that is left, above 0 and at most 1.
    temperature : float
        In kelvin.

    Returns
    -------
    Compression

    Examples
    --------
    >>> half = compression(0.5)
    >>> half.bits, f"{half.work:.2e}"
    (1.0, '2.87e-21')
    """
    fraction = checks.number("fraction", fraction, sys.float_info.min, 1)
    temperature = checks.number("temperature", temperature, 0, 1e12)
    nats = 0.0 - math.log(fraction)
    work = BOLTZMANN * temperature * nats
    return Compression(fraction, temperature, nats, nats / math.log(2), work, 1 / fraction)
