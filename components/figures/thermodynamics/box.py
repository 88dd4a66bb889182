"""The work of compressing one molecule."""

from __future__ import annotations

import numpy as np

from cogeo_core.thermodynamics import Compression, compression

from ..base import Figure, axis, chart
from .parts import CHOSEN, OTHER, PRIOR, WASH, dots, line, rule, sets

SMALLEST = 1 / 64
_STEPS = [compression(float(f"{p:.3g}")) for p in np.geomspace(SMALLEST, 1, 61)]
_FRACTIONS = [step.fraction for step in _STEPS]
_ACROSS = axis("fraction of the volume, p", range=[0, 1.02])


def work_chart(now: Compression, key: str) -> Figure:
    work = line("Work", _FRACTIONS, [step.nats for step in _STEPS], CHOSEN)
    halvings = [
        rule(y=compression(0.5**bits).nats, text=f"{bits} bit{'s' * (bits > 1)}")
        for bits in range(1, 7)
    ]
    for halving in halvings:
        halving["label"] |= {"textposition": "end", "xanchor": "right"}
    data = [work | sets(key, _FRACTIONS), dots("", now.fraction, now.nats, OTHER)]
    up = axis("work in kT, which is nats", range=[0, 4.6], showgrid=False, hoverformat=".3f")
    return chart(data, _ACROSS, up, shapes=halvings)


def pressure_chart(now: Compression) -> Figure:
    swept = [now, *(step for step in _STEPS if step.fraction > now.fraction)]
    area = line("", [s.fraction for s in swept], [s.pressure for s in swept], CHOSEN)
    data = [
        line("Pressure", _FRACTIONS, [step.pressure for step in _STEPS], PRIOR),
        area | {"fill": "tozeroy", "fillcolor": WASH},
        dots("", now.fraction, now.pressure, OTHER),
    ]
    top = max(5, 1.1 * now.pressure)
    return chart(data, _ACROSS, axis("pressure, in kT / V", range=[0, top], hoverformat=".3f"))
