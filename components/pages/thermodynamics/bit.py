"""The cost of a bit: one molecule in a box."""

from __future__ import annotations

from typing import Any

from dash import html
from dash.development.base_component import Component

from cogeo_core.thermodynamics import compression

from ...figures.thermodynamics.box import SMALLEST, pressure_chart, work_chart
from ...ui.controls import slider
from ...ui.updates import Children, Plot, Prop, Updates
from ...view import View
from ...view.settings import number
from ...wording import amount, counted, percent
from .experiment import Experiment, result

FRACTION = number("box_fraction", 0.5, SMALLEST, 1, label="The fraction of the box")
KELVIN = number("box_kelvin", 300, 1, 1000, label="The temperature")
_FRACTIONS = sorted({*(0.5**bits for bits in range(7)), *(step / 20 for step in range(1, 20))})


def controls() -> list[Component]:
    ends = ("A small part", "The whole box")
    return [
        slider(
            FRACTION, "Fraction of the box, p", _FRACTIONS, name="fraction", ends=ends, box=True
        ),
        slider(KELVIN, "Temperature, kelvin", (4, 77, *range(100, 1001, 50)), box=True),
    ]


def cards() -> list[Component]:
    ticks = [
        html.Span(counted(bits, "bit"), style={"left": f"{0.5**bits:.1%}"}) for bits in (1, 2, 4)
    ]
    label: dict[str, Any] = {"aria-label": "A molecule, held by a piston in one part of a box"}
    parts = [html.Div(html.I(), className="chamber"), html.Div(className="piston"), *ticks]
    return [
        result(
            "box",
            "One molecule, one piston",
            "The box sits in a heat bath, so the molecule keeps its temperature as the piston "
            "moves in. Afterwards you know more about where it is.",
            "information = −log_{2} p bits = −ln p nats",
            html.Div(parts, id="box", className="molecule-box", role="img", **label),
            terms=("bits-and-nats",),
        ),
        result(
            "box-work",
            "Work against volume",
            "Each halving fixes one more bit, and takes the same work as the one before. Click "
            "the curve to move the piston.",
            "W = −kT ln p",
            terms=("bits-and-nats",),
        ),
        result(
            "box-pressure",
            "Where the work goes",
            "The molecule strikes the piston more often as its room shrinks. The shaded area "
            "under the pressure is the work.",
            "W = ∫ kT ⁄ V′ dV′, from pV to V",
            terms=(),
        ),
    ]


def run(view: View) -> Updates:
    now = compression(view[FRACTION], view[KELVIN])
    bit = compression(0.5, now.temperature)
    return [
        Prop("box", "style", {"--fraction": now.fraction}),
        Children(
            "box-reading",
            f"Holding the molecule in {percent(now.fraction)} of the box fixes "
            f"{amount(now.bits)} bits of its position, which is {amount(now.nats)} nats.",
        ),
        Plot("box-work", work_chart(now, FRACTION.key)),
        Children(
            "box-work-reading",
            f"That takes {amount(now.nats)} kT, or {_zeptojoules(now.work)}. At "
            f"{now.temperature:g} K every bit costs {_zeptojoules(bit.work)}.",
        ),
        Plot("box-pressure", pressure_chart(now)),
        Children(
            "box-pressure-reading",
            f"The pressure has risen to {amount(now.pressure)} times what it "
            f"was. The shaded area is {amount(now.nats)} kT.",
        ),
    ]


def _zeptojoules(joules: float) -> str:
    return f"{joules * 1e21:.3g} × 10⁻²¹ J"


EXPERIMENT = Experiment(
    "The cost of a bit",
    "To know where a molecule is, push it into one part of its box. The work this takes is in "
    "proportion to the information gained, whatever the size of the box. A decision narrows down "
    "possibilities in the same way, so it too has a price per bit, and 1/β stands where kT does.",
    ["W = −kT ln p = (kT ln 2) × bits"],
    controls,
    cards,
    run,
    "One nat is 1/ln 2 = 1.44 bits. This lab mostly counts nats; the other pages count bits.",
)
