"""The other solutions for the goal, any of which the maps can show."""

from __future__ import annotations

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core.alternatives import Alternative, Alternatives
from cogeo_core.outcomes import can_be_reached, outcome

from ...compute.tradeoff import alternatives
from ...ui.controls import button, entry
from ...ui.updates import Children, Updates
from ...view import View, keys
from ...wording import named, percent, unreachable
from .options import SEED
from .tiles import tile

_SCOPE = (
    "The default is the symmetric solution, reached from an even habit, and is not always the "
    "lowest. The one you choose is used for this goal’s maps and start, until the goal, world or "
    "agent changes. The geometry and infodesics always use the default solutions."
)


def solutions(view: View) -> Updates:
    title = f"Solutions for {named(view.world, view.goal, 'goal')}"
    if not can_be_reached(view.world, view.goal):
        return [
            Children("closer-title", title),
            Children("closer", html.P(unreachable(view.world, view.goal), className="reading")),
        ]
    if not view.adapts_prior:
        note = "The habit is held fixed, so there is just one solution."
        if view[keys.MEASURE] == "relevant":
            note = "Relevant Information has no search for other solutions."
        return [
            Children("closer-title", title),
            Children("closer", html.P(note, className="reading")),
        ]
    found = alternatives(view.world, view.agent, view.goal, view[SEED])
    current = outcome(view.solution).free_energy
    shown = int(np.argmin([abs(each.mean_free_energy - current) for each in found.solutions]))
    if not np.isclose(found.solutions[shown].mean_free_energy, current):
        shown = -1  # a link may start from a prior that this search did not meet
    tiles = [
        _tile(view, n, each, n == shown, found.starts) for n, each in enumerate(found.solutions)
    ]
    return [
        Children("closer-title", title),
        Children(
            "closer",
            [
                html.P(_summary(found), id="solutions-reading", className="reading"),
                html.Div(tiles, className="tiles"),
                html.P(_SCOPE, className="reading"),
                html.Div(entry(SEED, "Seed of the search"), className="toolbar"),
            ],
        ),
    ]


def _summary(found: Alternatives) -> str:
    count = len(found.solutions)
    text = "just one solution" if count == 1 else f"{count} solutions, up to symmetry"
    text = f"{found.starts} searches, each from a random habit, found {text}. There may be more."
    if found.unsettled:
        text += f" {found.unsettled} of them did not settle."
    return text


def _tile(view: View, number: int, solution: Alternative, shown: bool, searches: int) -> Component:
    cost = f"Mean F {solution.mean_free_energy:#.4g}".rstrip(".")
    if number:
        cost += f", {percent(abs(solution.saving))} {'lower' if solution.saving > 0 else 'higher'}"
    facts = "Stable" if solution.stable else "Unstable"
    if solution.copies > 1:
        facts += f"; one of {solution.copies} mirror images"
    reached = f"{solution.hits} of {searches} searches"
    # Four figures keep the link short, and the iteration makes up the rest.
    start = [float(f"{chance:.4g}") for chance in solution.initial_prior or ()]
    choose = button(
        "On the maps" if shown else "Show on the maps",
        sets={keys.INITIAL_PRIOR.key: start},
        disabled=shown,
    )
    return tile(
        f"Solution {number + 1}" if number else "The default",
        view.world,
        solution.prior,
        html.B(cost),
        html.P(f"{facts}. {reached} ended here.", className="reading"),
        choose,
        shown=shown,
    )
