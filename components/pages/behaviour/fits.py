"""Bring data's results: the likelihood, each group's β, the models, and the visits."""

from __future__ import annotations

from typing import Any

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.colours import ACCENT
from cogeo_core.drawing.diagram import diagram

from ...compute.behaviour import analysis
from ...compute.behaviour.estimates import Estimate
from ...figures.estimates import ROOM_FOR_NAMES, intervals_figure, likelihood_figure, models_figure
from ...figures.maps import grid_map
from ...figures.paths import VISITS
from ...ui.cards import card, formula, graph, reading
from ...ui.controls import Widget
from ...ui.panels import action
from ...ui.updates import Children, Plot, Prop, Updates
from ...view import View
from ...wording import counted, percent
from .data import Request
from .options import parsed
from .readings import LIKELIHOOD, MODEL_NAMES, apart, margins, stated, verdict

_ABOUT_LIKELIHOOD = [
    html.P(
        "How well one β explains all the steps, with the best lapse ε at each β. The shaded 95 % "
        "interval ends where the curve is 1.92 nats below its top."
    ),
    formula(LIKELIHOOD),
    html.P(
        "Without recorded actions, each step is summed over those that could have made it. The "
        "interval takes steps to be independent, and does not cover differences between subjects."
    ),
]
_ABOUT_GROUPS = html.P(
    "Each group is fitted alone, with its own lapse. A bar is a 95 % interval, and an arrow is an "
    "open end: the paths set only a bound. β takes up every source of error that looks like the "
    "model’s, and it rises as people learn."
)
_ABOUT_MODELS = [
    html.P(
        "Each model is fitted to four fifths of a subject’s trials and scored on the rest, in "
        "turn. InfoRL has no habit; linear RL has a fixed one that avoids bumps; and the noisy "
        "shortest path makes errors that pay no heed to information."
    ),
    html.P(
        "A win shows that a model predicts better than these rivals, in this world. It does not "
        "show that people pay for information."
    ),
]
_ABOUT_VISITS = html.P(
    "The steps taken from each state, over all goals: in the files, and by the model with one β "
    "and lapse for everyone, from the same starts. Where they differ, the model misses something."
)


def cards() -> list[Component]:
    visits = [
        html.Div([html.H3(title), graph(f"{title.lower()}-visits", f"{title} visits", "map")])
        for title in ("Observed", "Predicted")
    ]
    groups = graph("group-betas", "Each group’s β, with its interval")
    return [
        card(
            "likelihood",
            "Likelihood against β",
            graph("likelihood", "The log-likelihood of all the paths against β"),
            reading("likelihood-reading"),
            panel="data_pooled",
            tools=Widget("SaveTable", id="pooled-file", name="fit"),
            about=_ABOUT_LIKELIHOOD,
            terms=("likelihood", "lapse"),
        ),
        card(
            "group-betas",
            "β for each",
            html.Div(groups, id="group-rows"),
            reading("group-betas-reading"),
            panel="data_groups",
            tools=[Widget("FitBy"), Widget("SaveTable", id="groups-file", name="fits")],
            about=_ABOUT_GROUPS,
            terms=("beta",),
        ),
        card(
            "models",
            "The models",
            graph("models", "Each model’s held-out score, less the best one’s"),
            html.P(id="models-verdict"),
            reading("models-reading"),
            panel="data_models",
            tools=Widget("SaveTable", id="models-file", name="models"),
            about=_ABOUT_MODELS,
            terms=("held-out",),
        ),
        card(
            "visits",
            "Visits",
            html.Div(visits, id="visit-maps", className="conditions"),
            reading("visits-reading"),
            panel="data_pooled",
            about=_ABOUT_VISITS,
        ),
    ]


@action
def data_pooled(view: View, payload: Any) -> Updates:
    world, drawn = view.world, diagram(view.world)
    found = analysis.pooled(world, parsed(Request, payload).dataset(view.world))
    estimate, counts = found.estimate, {"observed": found.observed, "predicted": found.predicted}
    span = 0.0, float(np.nanmax([*counts.values()]))
    maps = {
        name: grid_map(world, values, VISITS, labels="none", click=False, marks=False, span=span)
        for name, values in counts.items()
    }
    observed, predicted = np.nan_to_num([*counts.values()])
    shared = np.minimum(observed / observed.sum(), predicted / predicted.sum()).sum()
    text = f"All paths together: {stated(estimate)}, with a lapse of {percent(estimate.lapse)}."
    totals = f"{observed.sum():,.0f} steps were taken, and the fit predicts {predicted.sum():,.0f}."
    return [
        Plot("likelihood", likelihood_figure(estimate)),
        Children("likelihood-reading", text),
        Prop("pooled-file", "text", found.file.decode()),
        Prop("visit-maps", "style", {"--aspect": drawn.width / drawn.height}),
        *(Plot(f"{name}-visits", figure) for name, figure in maps.items()),
        Children("visits-reading", f"{totals} As shares, the maps overlap by {percent(shared)}."),
    ]


@action
def data_groups(view: View, payload: Any) -> Updates:
    request = parsed(Request, payload)
    estimates, file = analysis.grouped(view.world, request.dataset(view.world), request.by)
    if len(estimates) > ROOM_FOR_NAMES:
        estimates = tuple(sorted(estimates, key=lambda each: each.beta))
    labels = [each.label or "All" for each in estimates]
    figure = intervals_figure(estimates, labels, [*map(stated, estimates)], [ACCENT] * len(labels))
    return [
        Prop("group-rows", "style", {"--rows": len(estimates)}),
        Plot("group-betas", figure),
        Children("group-betas-reading", _groups_reading(estimates, labels, request.by)),
        Prop("groups-file", "text", file.decode()),
    ]


def _groups_reading(estimates: tuple[Estimate, ...], labels: list[str], by: str) -> str:
    if len(estimates) <= 2:
        each = [f"{label}: {stated(one)}." for label, one in zip(labels, estimates, strict=True)]
        if len(estimates) == 2:
            each.append(f"The intervals {'do not ' * apart(*estimates)}overlap.")
            each += ["They leave out the differences between subjects."] * (by != "subject")
        return " ".join(each)
    unbounded = sum(not (each.has_low and each.has_high) for each in estimates)
    steps = counted(int(np.median([each.steps for each in estimates])), "step")
    text = f"{len(estimates):,} fits, of typically {steps} each, with 95 % intervals."
    text += " They are in order of β; point at one for its name." * (len(labels) > ROOM_FOR_NAMES)
    return text + f" In {unbounded:,}, an arrow shows that the interval is open." * bool(unbounded)


@action
def data_models(view: View, payload: Any) -> Updates:
    found = analysis.compared(view.world, parsed(Request, payload).dataset(view.world))
    names, own = [MODEL_NAMES[model] for model in found.models], found.models.index("decision")
    text = (
        "Scores on held-out trials; further right is better. "
        f"Bars are 95 % intervals across {found.units:,} {found.across}."
    )
    return [
        Plot("models", models_figure(names, found.difference, margins(found), own)),
        Children("models-verdict", verdict(found)),
        Children("models-reading", text),
        Prop("models-file", "text", found.file.decode()),
    ]
