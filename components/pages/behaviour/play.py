"""Play's card, and the board that the browser needs to run a round with no further request."""

from __future__ import annotations

from collections import Counter
from typing import Any

from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.arrows import directions
from cogeo_core.drawing.diagram import diagram
from cogeo_core.world import GridWorld, World

from ...compute.behaviour.course import STARTS, Course, course
from ...figures.base import listed
from ...figures.paths import floor_plan
from ...ui.cards import card
from ...ui.controls import Widget
from ...ui.updates import Prop, Updates
from ...view import View
from .conditions import CONDITIONS
from .options import CLOCK_FIRST, SOURCE, panels

_SECONDS, _SECONDS_A_STEP = 1.3, 0.3  # the clock's allowance: to look, and for the shortest route
_SLOWER = 2  # for moves that have no direction, or go astray


def layout(results: list[Component]) -> Component:
    about = [
        html.P(
            "Archer et al. end by proposing an experiment on people. This is a small one: each "
            "move that you make is a choice, and β is the value at which the model makes your "
            "choices likeliest."
        ),
        html.P(
            "Everyone gets the same walks in the same world, so a class can download its paths "
            "and compare them under Bring data. To tell haste from practice, give half of "
            "the class the link with clock_first=1."
        ),
    ]
    game = Widget("Play", id="play", conditions=CONDITIONS)
    box = card("play", "Measure your own β", game, panel="board", about=about, terms=("beta",))
    return html.Div([box, Widget("PlayResults", results)], className="cards playing")


@panels.panel
def board(view: View) -> Updates:
    if view[SOURCE] != "play":
        return []
    world, walks = view.world, course(view.world)
    drawn = diagram(world)
    states = {
        state: {"at": at, "name": world.name(state), "outcomes": _outcomes(world, state)}
        for state, at in zip(
            walks.region.tolist(), listed(drawn.centres[walks.region], 3), strict=True
        )
    }
    shown: dict[str, Any] = {
        "digest": world.digest,
        "kind": drawn.kind,
        "size": [drawn.width, drawn.height],
        "outline": listed(drawn.outline, 3),
        "picture": floor_plan(world),
        "actions": world.actions,
        "states": states,
        "rounds": _rounds(world, walks, view[CLOCK_FIRST]),
        "traps": {
            goal: walks.region[trapped].tolist()
            for goal, trapped in zip(walks.goals.tolist(), walks.trapped, strict=True)
        },
        "warnings": _warnings(world),
    }
    if isinstance(world, GridWorld):
        shown["directions"] = listed(directions(world), 3)
        for state, about in states.items() if world.labels else ():
            about["moves"] = world.action_moves[state].tolist()
    return [Prop("play", "board", shown)]


def _outcomes(world: World, state: int) -> list[list[tuple[int, float]]]:
    """For each action, its successors and their chances. A forbidden action has none."""
    found = []
    for action, allowed in enumerate(world.allowed[state]):
        chances: Counter[int] = Counter()
        ends = world.successors[state, action].tolist()
        for end, chance in zip(ends, world.chances[state, action].tolist(), strict=True):
            chances[end] += chance * bool(allowed)
        found.append([(end, float(f"{p:.6g}")) for end, p in chances.most_common() if p])
    return found


def _rounds(world: World, walks: Course, clock_first: bool) -> list[list[dict[str, Any]]]:
    """Each round's walks. Both conditions have the same ones, in another order."""
    plain = isinstance(world, GridWorld) and not (world.stochastic or world.labels)
    pace = _SECONDS_A_STEP * (1 if plain else _SLOWER)

    def walk(condition: str, goal: int, start: int) -> dict[str, Any]:
        fewest = int(walks.fewest[goal, start])
        seconds = round(_SECONDS + pace * fewest, 1) if condition == "clock" else None
        ends = {"goal": int(walks.goals[goal]), "start": int(walks.starts[goal, start])}
        return ends | {"condition": condition, "fewest": fewest, "seconds": seconds}

    rounds, (earlier, later) = [], list(CONDITIONS)[:: -1 if clock_first else 1]
    for first in range(0, STARTS, 2):
        pairs = [(goal, start) for start in (first, first + 1) for goal in range(len(walks.goals))]
        rounds.append(
            [walk(earlier, *pair) for pair in pairs]
            + [walk(later, *pair) for pair in pairs[-2::-1] + pairs[-1:]]
        )
    return rounds


def _warnings(world: World) -> list[str]:
    """What the model knows of this world, and a player cannot see."""
    grid = world if isinstance(world, GridWorld) else None
    costs = world.expected_costs[world.allowed & world.free[:, None]]
    facts = {
        "A move may go astray here.": world.stochastic,
        "Opposite edges are joined.": grid and grid.wrap,
        "In some cells, the keys make other moves.": grid and grid.labels,
        "Some moves cost more than others.": costs.max() > costs.min() + 1e-9,
    }
    return [fact for fact, holds in facts.items() if holds]
