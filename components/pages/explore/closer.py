"""The “Look closer” card, which shows one chosen detail of a route or a solution."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from ...ui.cards import card, formula
from ...ui.controls import when
from ...ui.updates import Children, Updates
from ...view import View
from .legs import legs
from .options import CLOSER, panels
from .solutions import solutions
from .switching import switching
from .walkers import walkers
from .waypoints import waypoints

DETAILS = {
    "legs": legs,
    "waypoints": waypoints,
    "walkers": walkers,
    "switching": switching,
    "solutions": solutions,
}

# For each detail: what it shows, and a formula.
_ABOUT = {
    "legs": (
        "Each leg is a trip of its own, with its own policy and habit. The table splits its free "
        "energy into what the moves cost and what the thinking costs.",
        "F = −V + I ⁄ β",
    ),
    "waypoints": (
        "The first map gives the gap of the trip from s to g by way of each state m. The second "
        "marks the value geodesics: the paths of least cost, which an agent would take if "
        "information were free. A state on one need not be a good waypoint once bits have a price.",
        "gap = ( F_{m}(s) + F_{g}(m) − F_{g}(s) ) ⁄ F_{g}(s)",
    ),
    "walkers": (
        "Each walker draws every move at random from the policy: the direct one, or each leg’s in "
        "turn. The colours are computed exactly, and not from these walkers. Another seed draws "
        "other walks.",
        "a ∼ π(a|s)",
    ),
    "switching": (
        "s is the start, m a waypoint and g the goal. F is the free energy of reaching the state "
        "in its subscript, and q is that state’s habit. The switching cost C is how much more the "
        "leg to m costs if the agent must keep the goal’s habit. With C added, no detour beats "
        "going direct.",
        "C = F_{m}(s | q_{g}) − F_{m}(s)",
    ),
    "solutions": (
        "A solution is a policy that is best for its habit, and a habit that is that policy’s "
        "average move. A goal may have several. A stable one returns after any small change, and "
        "mirror images count as one.",
        "q(a) = Σ_{s} p(s) π(a|s)",
    ),
}


def layout() -> Component:
    title = html.H2("Look closer", id="closer-title")
    about = [
        when(CLOSER, [key], html.P(text), formula(rule)) for key, (text, rule) in _ABOUT.items()
    ]
    terms = ("prior", "waypoint", "gap", "switching-cost")
    box = card("closer", title, html.Div(id="closer"), panel="closer", about=about, terms=terms)
    return when(CLOSER, ["none"], box, show=False)


@panels.panel
def closer(view: View) -> Updates:
    key = view[CLOSER]
    return DETAILS[key](view) if key in DETAILS else [Children("closer", None)]
