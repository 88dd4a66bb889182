"""Ellsberg's urns, Allais's gambles and diffusion to a bound."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from cogeo_core.drawing.colours import ROUTE
from cogeo_core.thermodynamics import Diffusion, Ellsberg, Lottery, LotteryCurve

from ..base import Figure, axis, chart
from .parts import (
    CHOSEN,
    OTHER,
    PRIOR,
    WASH,
    bars,
    beta_axis,
    beta_line,
    chance_axis,
    dots,
    line,
    rule,
    sets,
    squash,
)


def belief_chart(urns: Ellsberg) -> Figure:
    counts = np.arange(len(urns.red.prior))
    beliefs = (
        ("Prior", urns.red.prior, PRIOR),
        ("Betting on red", urns.red.probabilities, ROUTE),
        ("Betting on black", urns.black.probabilities, CHOSEN),
    )
    data = [line(name, counts, belief, colour) for name, belief, colour in beliefs]
    for trace in data:
        trace["line"]["shape"] = "hvh"
    up = chance_axis("belief") | {"tickformat": ".1~%"}
    return chart(data, axis("red balls in the unknown urn"), up, showlegend=True)


def urn_chart(urns: Ellsberg, curve: LotteryCurve, key: str) -> Figure:
    data = [
        line("Known urn", [-1, 1], [urns.known] * 2, PRIOR),
        beta_line("Unknown urn, either colour", curve.certainty_equivalent, CHOSEN, key),
        dots("", squash(urns.red.beta), urns.red.certainty_equivalent, CHOSEN),
    ]
    up = axis("worth of a bet that pays 1", range=[-0.03, 1.03])
    return chart(data, beta_axis("β of the belief"), up, showlegend=True)


def gamble_chart(
    gambles: Sequence[Lottery], curves: Sequence[LotteryCurve], threshold: float, key: str
) -> Figure:
    """The worth of a careful and a bold gamble. The careful one leads in the shaded part."""
    here, data = float(squash(gambles[0].beta)), []
    for name, colour, gamble, curve in zip(
        ("Careful", "Bold"), (CHOSEN, OTHER), gambles, curves, strict=True
    ):
        data += [
            beta_line(name, curve.certainty_equivalent, colour, key),
            dots("", here, gamble.certainty_equivalent, colour),
        ]
    shade = {"type": "rect", "x0": -1, "x1": float(squash(threshold)), "y0": 0, "y1": 1}
    label = {"text": "careful<br>leads", "textposition": "top center"}
    look = {"yref": "paper", "fillcolor": WASH, "line": {"width": 0}, "layer": "below"}
    shapes = [shade | look | {"label": label}, rule(x=here)]
    span = np.log10([0.01, 1.3 * gambles[0].utility.max()]).tolist()
    ticks = [0.01, 0.03, 0.1, 0.3, 1, 3, 10]
    up = axis("certainty equivalent, millions", type="log", range=span, tickvals=ticks)
    return chart(data, beta_axis("β, nats per million"), up, showlegend=True, shapes=shapes)


def path_chart(run: Diffusion) -> Figure:
    paths = np.pad(run.paths, ((0, 0), (0, 1)), constant_values=np.nan)  # a gap between walks
    times = np.broadcast_to(np.arange(paths.shape[1]) * run.step, paths.shape)
    drawn = np.roll(np.isfinite(paths), 1, axis=1) | np.isfinite(paths)
    upper, data = run.upper[: len(paths), None], []
    for side, colour in ((upper, CHOSEN), (~upper, OTHER)):
        walks = line("", times[side & drawn], paths[side & drawn].round(3), colour)
        data.append(walks | {"line": {"color": colour, "width": 1}, "opacity": 0.7})
    shapes = [rule(y=run.bound, text="choose A"), rule(y=-run.bound, text="choose B")]
    shapes[1]["label"]["yanchor"] = "top"
    up = axis("evidence for A", range=[-1.2 * run.bound, 1.2 * run.bound])
    return chart(data, axis("time", rangemode="tozero"), up, shapes=shapes)


def accuracy_chart(
    run: Diffusion, others: Sequence[Diffusion], formula: dict[float, float], key: str
) -> Figure:
    """The chance of A at each bound: by `formula`, and simulated, with two standard errors."""
    runs = [*others, run]
    simulated = dots("Simulated", [r.bound for r in runs], [r.share for r in runs], OTHER)
    simulated["marker"]["size"] = [7] * len(others) + [14]
    errors = {"array": [2 * r.standard_error for r in runs], "color": OTHER, "thickness": 1}
    data = [
        line("Bounded lottery", [*formula], [*formula.values()], CHOSEN) | sets(key, [*formula]),
        simulated | {"error_y": errors} | sets(key, [r.bound for r in runs]),
    ]
    up = chance_axis("chance of choosing A", range=[0, 1.03])
    return chart(data, axis("bound θ", rangemode="tozero"), up, showlegend=True)


def time_chart(run: Diffusion) -> Figure:
    edges = np.arange(0, run.times.max() + 10 * run.step, 10 * run.step)
    middles = (edges[1:] + edges[:-1]) / 2
    data = [
        bars(name, np.histogram(run.times[side], edges)[0], colour, middles)
        for name, side, colour in (("Chose A", run.upper, CHOSEN), ("Chose B", ~run.upper, OTHER))
    ]
    mean = rule(x=run.mean_time, text="mean")
    mean["label"] |= {"textposition": "end", "yanchor": "top"}
    layout = {"showlegend": True, "barmode": "stack", "bargap": 0.05, "shapes": [mean]}
    return chart(data, axis("time to decide"), axis("walks"), **layout)
