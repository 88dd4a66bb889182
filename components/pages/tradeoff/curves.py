"""Performance against information and the prior, over all β, and the current β marked on both."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core.drawing.quantities import bump_note, units
from cogeo_core.outcomes import Outcome, can_be_reached, outcome
from cogeo_core.solver import ConvergenceError, DivergenceError
from cogeo_core.tradeoff import Curve
from cogeo_core.world import GridWorld, World

from ... import compute
from ...compute import tradeoff
from ...figures.curves import goal_picker, rings, trade_off_figure
from ...figures.priors import beta_line, prior_figure
from ...ui.cards import card, formula, graph, reading
from ...ui.controls import button, entry, segments, switch, when
from ...ui.updates import Children, Layer, Plot, Updates
from ...view import View, keys
from ...view.places import nearest
from ...wording import amount, counted, label, named, unreachable
from .options import BOTH, GOALS, STEPS_AXIS, panels

_SQUARE = ("manhattan", "moore")
_SAMPLE = 64  # states among which the default goals are found


def controls() -> Component:
    picker = graph("goal-picker", "The world, with the goals that have a curve", "picker")
    usual = button("Back to the default three", sets={GOALS.key: None})
    parts = [
        entry(GOALS, "Curves for", "click below"),
        picker,
        when(GOALS, [""], usual, show=False),
        switch(BOTH, "Both neighbourhoods"),
    ]
    return html.Div(parts, className="stack goal-choice")


def curves_card() -> Component:
    about = [
        html.P(
            "Each point is the agent’s policy at one β, averaged over all starts. To the right "
            "it thinks more and walks less. A corner is cheap, since walls funnel the agent there."
        ),
        formula("( mean_{s} I(s),  mean_{s} V(s) )"),
        html.P(
            "Click a point to move to its β. A dotted line is a jump between solutions. With both "
            "neighbourhoods, Manhattan has solid markers and Moore open ones."
        ),
    ]
    return card(
        "trade-off",
        "Performance against information",
        graph("trade-off", "Performance against information as β varies"),
        reading("trade-off-reading"),
        reading("trade-off-gaps"),
        panel="curves",
        tools=segments(STEPS_AXIS, "Scale of performance"),
        about=about,
        terms=("trade-off", "value"),
    )


def prior_card() -> Component:
    about = [
        html.P(
            "The habit, or prior, is the agent’s average move. As thinking gets dear, it drops "
            "moves. Where a line breaks, the slightest change of β leads to another solution."
        ),
        formula("q(a) = Σ_{s} p(s) π(a|s)"),
        html.P("Moves that the goal’s symmetry keeps equal share a line. Click to move to a β."),
    ]
    return card(
        "prior-curve",
        html.H2("The habit (prior)", id="prior-curve-title"),
        graph("prior-curve", "The habit’s chance of each move against β"),
        reading("prior-curve-reading"),
        panel="prior_curve",
        about=about,
        terms=("prior",),
    )


def chosen_goals(view: View) -> tuple[int, ...]:
    """The link's goals that are states, or else the current one and two that differ from it."""
    world = view.world
    if (last := max(view[GOALS], default=0)) >= world.size:
        view.reject(GOALS, f"{GOALS.name} must be states from 0 to {world.size - 1}, not {last}.")
    goals = [goal for goal in view[GOALS] if world.free[goal]]
    return tuple(dict.fromkeys(goals or (view.goal, *_outer_and_central(world, view.goal))))


def _outer_and_central(world: World, goal: int) -> tuple[int, int]:
    """A grid's corner and centre, or else the states farthest from the rest and nearest to it."""
    if isinstance(world, GridWorld):
        middle = (world.rows // 2, (world.cols - 1) // 2)
        return nearest(world, (0, world.cols - 1)), nearest(world, middle)
    sample = np.append(world.states[:: len(world.states) // _SAMPLE + 1], goal)
    totals = np.minimum(world.shortest_paths(sample)[:, world.states], world.size).sum(axis=1)
    # A state with the goal's own total is often its mirror image, with the same curve.
    others = np.flatnonzero(totals != totals[-1]) if np.ptp(totals) else np.arange(len(sample))
    return int(sample[others[totals[others].argmax()]]), int(
        sample[others[totals[others].argmin()]]
    )


def chosen_worlds(view: View) -> dict[World, str]:
    """The worlds that have curves, each with its neighbourhood if there are two."""
    world = view.world
    wanted = view[BOTH] and not view[keys.SOURCE] and not view[keys.SCRAMBLE]
    if wanted and isinstance(world, GridWorld) and world.neighbourhood in _SQUARE:
        return {replace(world, neighbourhood=name): name for name in _SQUARE}
    return {world: ""}


def _on(view: View, world: World) -> str:
    name = chosen_worlds(view)[world]
    return name and f" on the {name.capitalize()} grid"


@panels.panel
def picker(view: View) -> Updates:
    return [Plot("goal-picker", goal_picker(view.world, chosen_goals(view), GOALS.key))]


@panels.panel
def curves(view: View) -> Updates:
    agent, goals, shared = view.any_agent, chosen_goals(view), view.shares_prior
    found = {world: tradeoff.curves(world, agent, goals, shared) for world in chosen_worlds(view)}
    missing = sum(int(np.isnan(curve.value).sum()) for each in found.values() for curve in each)
    gaps = [
        f"No state can reach {named(world, goal, 'goal')}{_on(view, world)}, so it is left out."
        for world in found
        for goal in goals
        if not can_be_reached(world, goal)
    ]
    walled = (goal for goal in view[GOALS] if goal not in goals)
    kind = "a wall" if isinstance(view.world, GridWorld) else "no state"
    gaps += [f"Goal {goal} is {kind}, so it is left out." for goal in walled]
    if view[BOTH] and len(found) == 1:
        gaps.append("Two neighbourhoods are compared only on squares with unscrambled actions.")
    if agent.measure == "to_go":
        gaps.append("Every step costs bits here, so detours are dear at any β and little changes.")
    if missing:
        gaps.append(f"Left out: {counted(missing, 'point')} with no settled, finite solution.")
    return [
        Layer("trade-off", "under", trade_off_figure(found, agent, view[STEPS_AXIS] == "log")),
        Children("trade-off-gaps", " ".join(gaps)),
    ]


@panels.panel
def prior_curve(view: View) -> Updates:
    goals = chosen_goals(view)
    goals = goals if view.goal in goals else (view.goal,)
    curve = tradeoff.curves(view.world, view.any_agent, goals, view.shares_prior)[
        goals.index(view.goal)
    ]
    whose = (
        "that all goals share"
        if view.shares_prior
        else f"for {named(view.world, view.goal, 'goal')}"
    )
    return [
        Layer("prior-curve", "under", prior_figure(view.world, curve)),
        Children("prior-curve-title", f"The habit (prior) {whose}"),
        Children("prior-curve-reading", _prior_reading(view.world, curve, view[keys.MEASURE])),
    ]


def _prior_reading(world: World, curve: Curve, measure: str) -> str:
    if not len(curve.betas):
        return unreachable(world, curve.goal)
    if measure == "inforl":
        return "InfoRL holds the habit uniform at every β, whatever the policy."
    solved = np.flatnonzero(np.isfinite(curve.value))
    if not len(solved):
        return "This goal has no settled, finite solution at any of these β."
    low, high = (int((curve.priors[end] > 5e-4).sum()) for end in solved[[0, -1]])
    text = (
        f"The habit has {counted(high, 'move')} at β = {curve.betas[solved[-1]]:g}, "
        f"and {low} at {curve.betas[solved[0]]:g}."
    )
    places = ", ".join(f"{beta:.3g}" for beta, _ in curve.jumps)
    return f"{text} It jumps at β = {places}." if places else f"{text} No jump was found."


@panels.panel
def current_beta(view: View) -> Updates:
    """Only this panel reads β, so a move of the slider leaves the curves as they are."""
    beta, goals = view[keys.BETA], chosen_goals(view)
    compute.check_geometry(view.world)  # past the limit there are no curves to mark
    points = {world: _points(view, world, goals) for world in chosen_worlds(view)}
    marked = rings([point for each in points.values() for point in each], view[STEPS_AXIS] == "log")
    return [
        Layer("trade-off", "over", {"data": [marked]}),
        Layer("prior-curve", "over", {"shapes": [beta_line(beta)]}),
        Children("trade-off-reading", _reading(view, points[view.world])),
    ]


def _points(view: View, world: World, goals: tuple[int, ...]) -> list[Outcome]:
    points = []
    for goal in filter(partial(can_be_reached, world), goals):
        with suppress(ConvergenceError, DivergenceError, compute.Inapplicable):
            agent = compute.shared_agent(world, view.own_agent, view.shares_prior)
            chosen = view.initial_prior if (world, goal) == (view.world, view.goal) else None
            points.append(outcome(compute.solution(world, agent, goal, chosen)))
    return points


def _reading(view: View, points: list[Outcome]) -> str:
    where = f"At β = {view[keys.BETA]:g}{_on(view, view.world)}"
    if not points:
        return f"{where} there is no settled, finite solution to mark."
    bits, steps = units(view.own_agent)
    parts = [
        f"{label(view.world, p.goal)}: {amount(p.information)} {bits}, {amount(-p.value)} {steps}"
        for p in points
    ]
    text = f"{where}, goal {'. Goal '.join(parts)}.{bump_note(view.world)}"
    if view.other_solution and any(point.goal == view.goal for point in points):
        text += (
            f" Goal {label(view.world, view.goal)}’s ring is the solution chosen in Explore. "
            "The curves and the budget follow the default one."
        )
    return text
