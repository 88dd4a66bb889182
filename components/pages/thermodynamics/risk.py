"""Risk on the grid: a short way between two walls, or a long way round them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.quantities import Quantity
from cogeo_core.passage import exact_passage
from cogeo_core.solver import Agent, DivergenceError
from cogeo_core.world import GridWorld

from ... import compute
from ...figures.maps import grid_map
from ...figures.marks import pinned_start
from ...figures.thermodynamics.parts import chance, signed
from ...ui.cards import graph
from ...ui.controls import link, slider
from ...ui.updates import Children, Plot, Updates
from ...view import View, keys
from ...view.settings import number
from ...view.worlds import world_query
from ...wording import amount
from .experiment import Experiment, result

BETA = number("risk_beta", -0.28, -5, 5, label="The environment’s β")
SLIP = number("risk_slip", 0.1, 0, 0.5, label="The chance of a slip")
BUMP_COST = number("risk_bump_cost", 10, 1, 50, label="The cost of a bump")

CORRIDOR = GridWorld(9, 11, "manhattan", walls=(*range(36, 41), *range(58, 63)))
START, MIDDLE, GOAL = 45, 49, 53
AGENT = Agent(beta=10)
SHARE = Quantity("Share of trips", "share of trips that pass through", "dense", share=True)


def controls() -> list[Component]:
    betas = [step / 50 for step in range(-25, 11)]
    ends = ("Pessimist", "Optimist")
    return [
        slider(BETA, "Environment’s β", betas, name="environment beta", ends=ends, box=True),
        slider(SLIP, "Chance of a slip", [step / 50 for step in range(16)]),
        slider(BUMP_COST, "Cost of a bump", span=(1, 20)),
        html.P(id="risk-link"),
    ]


def cards() -> list[Component]:
    key = "Arrows are the policy. Colours are the share of real trips that pass through a cell."
    return [
        result(
            "risk-neutral",
            "A risk-neutral agent",
            f"{key} This agent weighs each slip by its true chance.",
            "Q(s, a) = Σ_{s′} P(s′|s, a) [c + F(s′)]",
            graph("risk-neutral", "The trips of a risk-neutral agent", "map"),
            terms=("policy", "free-energy"),
        ),
        result(
            "risk-sensitive",
            "A risk-sensitive agent",
            f"{key} This agent walks the same floor, but plans as if slips leant towards the "
            "worst outcomes, or for β > 0 the best.",
            "P′(s′) ∝ P(s′|s, a) 2^{−β [c + F(s′)]}",
            graph("risk-sensitive", "The trips of a risk-sensitive agent", "map"),
            terms=("risk-sensitivity",),
        ),
    ]


def run(view: View) -> Updates:
    world = replace(CORRIDOR, slip=view[SLIP], bump_cost=view[BUMP_COST])
    agent = replace(AGENT, environment_beta=view[BETA])
    query = world_query(world) | {
        keys.BETA.key: agent.beta,
        keys.ENVIRONMENT_BETA.key: agent.environment_beta,
        keys.START.key: START,
        keys.GOAL.key: GOAL,
    }
    updates = [*_trips("risk-neutral", world, AGENT), *_trips("risk-sensitive", world, agent)]
    return [*updates, Children("risk-link", link("Open this world in Explore", "", query))]


def _trips(name: str, world: GridWorld, agent: Agent) -> Updates:
    try:
        solution = compute.solution(world, agent, GOAL)
    except DivergenceError:
        figure = grid_map(world, np.where(world.free, np.inf, np.nan), SHARE, goal=GOAL)
        figure["data"][0]["showscale"] = False
        words = (
            f"The cost is infinite at β = {signed(agent.environment_beta)}: this pessimist expects "
            "to slip for ever, so it has no plan. Bring β nearer to 0, or lower the slip or the "
            "cost of a bump."
        )
        reading: object = html.Strong(words, role="status", className="diverged")
    else:
        shares = exact_passage(solution, START).visit_shares
        figure = grid_map(world, shares, SHARE, goal=GOAL, policy=solution.policy)
        reading = (
            f"{chance(shares[MIDDLE])} of trips go between the walls. A trip really "
            f"costs {amount(-solution.value[START])} on average; the agent’s free energy, with "
            f"its thinking and its attitude to risk, is {amount(solution.free_energy[START])}."
        )
    return [Plot(name, pinned_start(figure, START, world)), Children(f"{name}-reading", reading)]


EXPERIMENT = Experiment(
    "Risk on the grid",
    "The floor is slippery, and bumping into a wall is dear. A pessimist plans as if the slips "
    "were aimed at it, so it gives up the short way between the walls for a long way in the open. "
    "Past some point it expects never to arrive, and the cost is infinite.",
    ["Q(s, a) = −(1/β) log_{2} Σ_{s′} P(s′|s, a) 2^{−β [c + F(s′)]}"],
    controls,
    cards,
    run,
    "Units here are the grid’s: costs in steps, which are minimised, and bits. A β of 1 here is "
    f"ln 2 = 0.69 in the rest of the lab. The agent’s own β is {AGENT.beta:g}.",
)
