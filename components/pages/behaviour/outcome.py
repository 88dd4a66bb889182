"""What a round shows: the visitor's β in each condition, and their paths."""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np
from dash import html
from dash.development.base_component import Component
from pydantic import BaseModel, Field, NonNegativeInt

from cogeo_core.drawing.diagram import diagram
from cogeo_core.world import World

from ... import compute
from ...compute.behaviour.course import course
from ...compute.behaviour.estimates import Estimate
from ...compute.behaviour.playing import Played, Walks, fit_walks, walks_file
from ...compute.behaviour.uploads import Trail
from ...figures.estimates import intervals_figure
from ...figures.paths import paths_map
from ...ui.cards import card, formula, graph, reading
from ...ui.panels import action
from ...ui.updates import Children, Event, Plot, Updates
from ...view import View
from ...wording import counted, percent
from ..export.downloads import Order, offer
from .conditions import COLOURS, CONDITIONS, Condition, heading
from .options import parsed
from .readings import LIKELIHOOD, apart, headline, interval, stated

Numbers = Annotated[tuple[NonNegativeInt, ...], Field(max_length=1000)]


class Walk(BaseModel):
    condition: Condition
    goal: NonNegativeInt
    states: Numbers
    actions: Numbers


class Game(BaseModel):
    subject: str = Field(pattern=r"^[A-Z]{6}$")
    digest: str
    walks: list[Walk] = Field(min_length=1, max_length=1000)


def cards() -> list[Component]:
    meaning = (
        "A high β means that you looked before each move. A low β means that you leant on a "
        "habit, such as going straight on."
    )
    about_beta = [
        formula(LIKELIHOOD),
        html.P(
            "The lapse ε, the share of moves made at random, is fitted too. β also takes up "
            "slips of the finger and unused keys. It is no measure of ability."
        ),
    ]
    about_paths = html.P(
        "The arrows are the model’s policy for that goal at your β, or at its bound. A longer "
        "arrow is a likelier move. Each of your walks starts from a dot."
    )
    return [
        card(
            "your-beta",
            "Your β",
            html.P(meaning),
            html.Div(id="your-numbers", className="estimates"),
            graph("your-beta", "Your β in each condition, with its interval"),
            reading("your-beta-reading"),
            panel="your_fit",
            about=about_beta,
            terms=("beta", "likelihood", "lapse"),
        ),
        card(
            "your-paths",
            "Your paths, over the fitted policy",
            html.Div(id="your-maps", className="conditions"),
            panel="your_fit",
            about=about_paths,
            terms=("policy", "prior"),
        ),
    ]


@action
def your_fit(view: View, payload: Any) -> Updates:
    world, game = view.world, parsed(Game, payload)
    goals = tuple(course(world).goals.tolist())
    played = fit_walks(world, game.subject, _walks(world, game), goals)
    fitted = {each.label: each for each in played.estimates}
    estimates = {key: fitted[key] for key in CONDITIONS if key in fitted}
    chart = intervals_figure(
        [*estimates.values()],
        [CONDITIONS[key] for key in estimates],
        [*map(stated, estimates.values())],
        [COLOURS[key] for key in estimates],
    )
    betas = {key: each.drawn_at for key, each in estimates.items() if each.has_low or each.has_high}
    bounds = [key for key, each in estimates.items() if each.at_edge]
    return [
        Children("your-numbers", [_number(*each) for each in estimates.items()]),
        Plot("your-beta", chart),
        Children("your-beta-reading", _reading([*estimates.values()], played.left_out)),
        *_maps(world, game, played, goals),
        Event("fitted", {"betas": betas, "bounds": bounds}),
    ]


@offer("paths", "", "csv")
def paths_file(view: View, order: Order) -> bytes:
    game = parsed(Game, order.content)
    return walks_file(view.world, game.subject, _walks(view.world, game))


def _walks(world: World, game: Game) -> Walks:
    fits = game.digest == world.digest and all(
        len(walk.states) == len(walk.actions) + 1
        and max(walk.goal, *walk.states) < world.size
        and max(walk.actions, default=0) < len(world.actions)
        for walk in game.walks
    )
    if not fits:
        raise compute.Inapplicable("These walks were made in another world.")
    return tuple((each.condition, each.goal, each.states, each.actions) for each in game.walks)


def _number(condition: Condition, estimate: Estimate) -> Component:
    detail = f"{counted(estimate.steps, 'step')}, {percent(estimate.lapse)} random"
    lines = [html.P(line, className="reading") for line in (interval(estimate), detail)]
    return html.Div([heading(condition), html.B(headline(estimate)), *lines])


def _reading(estimates: list[Estimate], left_out: int) -> str:
    parts = []
    if len(estimates) == 2 and apart(*estimates):
        calm, hurried = estimates
        way = "lower" if hurried.beta < calm.beta else "higher"
        parts.append(f"Your β was {way} against the clock, and the intervals do not overlap.")
        parts.append("The later walks also had the benefit of practice.")
    elif len(estimates) == 2:
        parts.append("The intervals overlap, so they do not show that the clock changed your β.")
    if any(each.has_low and not each.has_high for each in estimates):
        parts.append("Shortest paths fit any high β, even with some moves at random.")
    parts.append("A few steps give a wide interval; another round adds more.")
    if left_out:
        parts.append(f"Left out, as they put the goal out of reach: {counted(left_out, 'step')}.")
    return " ".join(parts)


def _maps(world: World, game: Game, played: Played, goals: tuple[int, ...]) -> Updates:
    """A column for each condition, and in it a map for each goal that was walked to."""
    policies = dict(zip((each.label for each in played.estimates), played.policies, strict=True))
    columns, plots, drawn = [], Updates(), diagram(world)
    for condition in (key for key in CONDITIONS if key in policies):
        maps = []
        for index, goal in enumerate(goals):
            trails = [
                Trail(goal, np.array(walk.states), np.zeros(len(walk.states), dtype=bool))
                for walk in game.walks
                if (walk.condition, walk.goal) == (condition, goal)
            ]
            if trails:
                name, policy = f"your-{condition}-{index}", policies[condition][index]
                about = f"{CONDITIONS[condition]}, your paths to {world.name(goal)}"
                maps.append(graph(name, about, "plan"))
                plots.append(Plot(name, paths_map(world, trails, COLOURS[condition], policy)))
        style = {"--aspect": drawn.width / drawn.height}
        columns.append(html.Div([heading(condition), html.Div(maps)], style=style))
    return [Children("your-maps", columns), *plots]
