"""The numbers that a placeholder can name. docs/lessons.md lists them for teachers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cogeo_core import checks, geometry
from cogeo_core.outcomes import outcome
from cogeo_core.passage import exact_passage
from cogeo_core.routes import PricedRoute, price_route
from cogeo_core.solver import Space
from cogeo_core.world import Floats

from ... import compute
from ...compute.geometry import pivots
from ...view import View, keys
from ...wording import amount, percent, saving
from ..thermodynamics.lottery import read_lottery


@dataclass(frozen=True)
class Number:
    compute: Callable[..., float]  # from a view, and the text of each argument that it `needs`
    write: Callable[[float], str] = amount
    needs: tuple[str, ...] = ()


def _figures(value: float) -> str:
    return f"{value:z#.3g}".replace("-", "−")


def _space(view: View) -> Space:
    return compute.space(view.world, view.agent)


def _route(view: View) -> PricedRoute:
    return price_route(_space(view), (view.start, *view.via, view.goal))


def _move(view: View, move: str) -> int:
    return _index("move", move, view.world.actions)


def _index(kind: str, name: str, names: Sequence[str]) -> int:
    """A placeholder writes `_` for a space in a name."""
    written = [each.replace(" ", "_") for each in names]
    return written.index(checks.one_of(kind, name, written))


def _passing(view: View, text: str) -> float:
    state = view.world.check_state("state", int(text) if text.isdecimal() else text)
    return float(exact_passage(view.solution, view.start).visit_shares[state])


def _one_way(view: View) -> float:
    costs = _space(view).free_energy
    return float(costs[view.start, view.goal] - costs[view.goal, view.start])


def _stress(view: View) -> float:
    return compute.shape(view.world, view.agent, int(view[keys.DIMENSIONS])).stress


def pivot_counts(view: View) -> Floats:
    return pivots(view.world, view.agent, view[keys.EPSILON]).counts


def _chosen(view: View, name: str) -> float:
    choice, labels, _ = read_lottery(view)
    return float(choice.probabilities[_index("outcome", name, labels)])


def _own_score(view: View) -> float:
    choice, _, own = read_lottery(view)
    return choice.trial(own).score


NUMBERS: dict[str, Number] = {
    # The trip from the start to the goal.
    "free_energy": Number(lambda view: view.solution.free_energy[view.start]),
    "steps": Number(lambda view: -view.solution.value[view.start]),
    "bits": Number(lambda view: view.solution.information[view.start]),
    "thinking": Number(lambda view: view.solution.information[view.start] / view.agent.beta),
    "chance": Number(
        lambda view, move: view.solution.policy[view.start, _move(view, move)], percent, ("move",)
    ),
    "habit": Number(lambda view, move: view.solution.prior[_move(view, move)], percent, ("move",)),
    "live": Number(lambda view: view.solution.live[view.start], percent),
    "passing": Number(_passing, percent, ("state",)),
    # Means over all starts.
    "mean_free_energy": Number(lambda view: outcome(view.solution).free_energy),
    "mean_steps": Number(lambda view: -outcome(view.solution).value),
    "mean_bits": Number(lambda view: outcome(view.solution).information),
    # The route through the waypoints.
    "route_free_energy": Number(lambda view: _route(view).cost),
    "route_steps": Number(lambda view: _route(view).steps),
    "route_bits": Number(lambda view: _route(view).information),
    "gap": Number(lambda view: _route(view).gap, _figures),
    "saving": Number(lambda view: _route(view).gap, saving),
    # All goals.
    "distance": Number(lambda view: geometry.symmetrised(_space(view))[view.start, view.goal]),
    "difference": Number(_one_way, _figures),
    "asymmetry": Number(
        lambda view: geometry.asymmetry(_space(view))[view.start, view.goal], percent
    ),
    "overall_asymmetry": Number(lambda view: geometry.asymmetry_norm(_space(view)), _figures),
    "stress": Number(_stress, "{:.3f}".format),
    "pivots": Number(lambda view: pivot_counts(view)[view.start], "{:,.0f}".format),
    # The bounded lottery.
    "chosen": Number(_chosen, percent, ("outcome",)),
    "utility": Number(lambda view: read_lottery(view)[0].expected_utility),
    "nats": Number(lambda view: read_lottery(view)[0].information),
    "worth": Number(lambda view: read_lottery(view)[0].certainty_equivalent),
    "own_score": Number(_own_score),
}
