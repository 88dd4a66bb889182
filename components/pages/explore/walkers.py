"""Walkers that follow the direct policy or a route's waypoints, over the share of paths."""

from __future__ import annotations

import math

import numpy as np
from dash import html

from cogeo_core.drawing.quantities import Quantity, unit_costs
from cogeo_core.passage import exact_passage
from cogeo_core.walks import sample_walks

from ... import compute
from ...figures.maps import grid_map, stage
from ...figures.marks import pinned_start
from ...ui.cards import graph, reading
from ...ui.controls import Widget, entry, segments
from ...ui.updates import Children, Plot, Prop, Updates
from ...view import View
from ...wording import amount, counted, path
from .options import FOLLOW, LABELS, SEED
from .routes import chosen_route

WALKERS, MAX_STEPS = 40, 1000
SHARE = Quantity("Share of paths", "share of paths that pass through", "dense", share=True)


def walkers(view: View) -> Updates:
    world = view.world
    stops: tuple[int, ...] = (view.start, view.goal)
    if view[FOLLOW] == "subgoals":
        route = chosen_route(view, compute.space(world, view.agent))
        stops = route.states if route else stops
    legs = (compute.solution(world, view.agent, goal) for goal in stops[1:])
    chain = list(legs) if len(stops) > 2 else [view.solution]
    title = f"Walkers: {path(world, stops)}"
    if any(math.isinf(leg.free_energy[view.start]) for leg in chain):
        return [
            Children("closer-title", title),
            Children("closer", html.P("This trip cannot be made.")),
        ]
    passage = exact_passage(chain, view.start)
    walks = sample_walks(chain, view.start, count=WALKERS, max_steps=MAX_STEPS, seed=view[SEED])
    summary = (
        f"A walk takes {amount(passage.length)} moves on average, and the colours are the exact "
        f"share of walks that pass through each state. These {WALKERS} took "
        f"{amount(walks.lengths.mean())} on average."
    )
    if not unit_costs(world):
        summary += " Each move or bump counts as one here, whatever it costs."
    if cut_off := int(walks.cut_off.sum()):
        summary += f" That counts {counted(cut_off, 'walk')} cut off at {MAX_STEPS:,} moves."
    side = [segments(FOLLOW, "Walkers follow"), entry(SEED, "Seed"), reading("walkers-reading")]
    player = Widget("Walkers", graph("walk-map", SHARE.name, "map"), id="walkers")
    figure = grid_map(world, passage.visit_shares, SHARE, goal=view.goal, labels=view[LABELS])
    if len(stops) == 2:  # the page's marks would add a route that these walkers do not take
        figure = pinned_start(figure, view.start, world, click=None)
    return [
        Children("closer-title", title),
        Children(
            "closer",
            html.Div([player, html.Div(side, className="stack")], className="side-by-side"),
        ),
        Plot("walk-map", figure),
        Children("walkers-reading", summary),
        Prop(
            "walkers",
            "walks",
            {
                **stage(world, np.unique(walks.states).tolist()),
                "paths": [
                    s[: n + 1].tolist() for s, n in zip(walks.states, walks.lengths, strict=True)
                ],
                "cutOff": walks.cut_off.tolist(),
            },
        ),
    ]
