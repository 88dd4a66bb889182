"""Thermodynamics: small experiments on Ortega and Braun's theory, one on screen at a time."""

from __future__ import annotations

from functools import cache
from typing import Any

from dash import html
from dash.development.base_component import Component

from ...ui.cards import formula
from ...ui.controls import Widget, segments
from ...ui.panels import Page, Panels
from ...ui.updates import Children, Updates
from ...view import View
from ...view.settings import choice
from . import allais, bit, diffusion, ellsberg, lottery, risk, satisficing, trees
from .sheet import EntryError

EXPERIMENTS = {
    "bit": bit.EXPERIMENT,
    "lottery": lottery.EXPERIMENT,
    "satisficing": satisficing.EXPERIMENT,
    "tree": trees.EXPERIMENT,
    "risk": risk.EXPERIMENT,
    "ellsberg": ellsberg.EXPERIMENT,
    "allais": allais.EXPERIMENT,
    "diffusion": diffusion.EXPERIMENT,
}
EXPERIMENT = choice("experiment", {name: e.title for name, e in EXPERIMENTS.items()}, "lottery")
_SOURCE = (
    "Source: Ortega and Braun (2012), “Thermodynamics as a theory of decision-making with "
    "information processing costs”. The theorems are numbered as in that paper."
)

panels = Panels(cached=True)


def layout() -> Component:
    watch: dict[str, Any] = {"data-panel": "lab"}
    body = html.Div([html.Div(id="lab"), Widget("Status", panel="lab")], className="lab", **watch)
    return html.Div([html.Div(segments(EXPERIMENT, "Experiment"), className="lab-tabs"), body])


@cache
def _experiment_layout(name: str) -> Component:
    experiment = EXPERIMENTS[name]
    units = html.P(experiment.units, className="reading lab-units")
    story = html.Div(
        [html.P(experiment.story), *map(formula, experiment.formulas)], className="lab-story"
    )
    cards = html.Div([story, *experiment.cards()], className=f"cards lab-cards lab-{name}")
    source = html.P(_SOURCE, className="reading")
    side = html.Aside([*experiment.controls(), units, source], className="sidebar")
    return html.Div([side, cards], className="workspace", key=name)


@panels.panel
def lab(view: View) -> Updates:
    """The experiment's layout, which the browser redraws only if it is new, and its results."""
    name = view[EXPERIMENT]
    try:
        updates = EXPERIMENTS[name].run(view)
    except EntryError as error:
        updates = error.updates
    return [Children("lab", _experiment_layout(name)), *updates]


PAGE = Page("thermodynamics", "Thermodynamics", layout, panels)
