"""The other solutions of the equations, found by starting the iteration from seeded priors."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import checks
from .outcomes import Outcome, outcome, outcomes
from .progress import Progress, part
from .solver import solve, stability
from .symmetry import stabiliser
from .world import Floats, GridWorld, Integers

MAX_STARTS = 2000
# Two solutions are one if their priors are this close, or their means are. The second covers
# worlds where some actions do the same thing, so that weight can be shared among them at will.
_SAME_PRIOR = 1e-3
_SAME_MEANS = 1e-7


@dataclass(frozen=True)
class Alternative:
    prior: tuple[float, ...]
    # What `solve` needs to return this solution: its prior, or None for the default, which an
    # iteration that is free to break symmetry would leave if it is unstable.
    initial_prior: tuple[float, ...] | None
    mean_free_energy: float
    saving: float  # the share by which that is lower than the default's
    stable: bool  # to any small push of the prior, including one that breaks symmetry
    copies: int  # how many images it has under the goal's symmetries, itself included
    hits: int  # how many of the seeded starts ended on one of them


@dataclass(frozen=True)
class Alternatives:
    solutions: tuple[Alternative, ...]  # the default, then the rest by rising mean free energy
    starts: int
    unsettled: int  # starts that gave no answer


def find_alternatives(
    world: GridWorld,
    goal: int,
    beta: float,
    *,
    starts: int = 48,
    seed: int = 0,
    progress: Progress | None = None,
    **settings: Any,
) -> Alternatives:
    """The distinct solutions, up to symmetry, that the search meets. There may be more."""
    starts = checks.whole_number("starts", starts, 1, MAX_STARTS)
    random = np.random.default_rng(checks.whole_number("seed", seed, 0, 2**63 - 1))
    default = solve(world, goal, beta, **settings)
    ends = []
    if default.agent.fixed_prior(world) is None and default.agent.measure != "relevant":
        # In turn: a small push of the default, any prior at all, and one that favours few actions.
        spread, push = np.resize([(1, 0.05), (1, 1), (0.3, 0.99)], (starts, 2)).T[:, :, None]
        draws = random.gamma(spread, size=(starts, len(world.actions))) + 1e-6
        priors = (1 - push) * default.prior + push * draws / draws.sum(axis=1, keepdims=True)
        cases, report = [(default.goal, beta)] * starts, part(progress, 0, 9, 10)
        ends = outcomes(world, cases, settings, report, initial_priors=priors, strict=False)

    turns = stabiliser(world, goal).actions
    kinds = [[outcome(default)]]
    for end in sorted((end for end in ends if end.solved), key=lambda end: end.free_energy):
        if kind := next((kind for kind in kinds if _same(kind[0], end, turns)), None):
            kind.append(end)
        else:
            kinds.append([end])

    found, usual = [], kinds[0][0].free_energy
    for number, (first, *others) in enumerate(kinds):
        part(progress, 9, 1, 10)(number / len(kinds))
        images = first.prior[turns]
        prior: Floats = max(images, key=lambda image: image.round(4).tolist())
        solution = solve(world, goal, beta, initial_prior=prior, **settings) if number else default
        unmoved = int((np.abs(images - first.prior).max(axis=1) < _SAME_PRIOR).sum())
        found.append(
            Alternative(
                prior=tuple(solution.prior.tolist()),
                initial_prior=tuple(solution.prior.tolist()) if number else None,
                mean_free_energy=first.free_energy,
                saving=1 - first.free_energy / usual if usual else 0.0,
                stable=stability(solution).stable,
                copies=len(turns) // unmoved,
                hits=len(others) + bool(number),
            )
        )
    part(progress)(1)
    return Alternatives(tuple(found), len(ends), sum(not end.solved for end in ends))


def _same(one: Outcome, other: Outcome, turns: Integers) -> bool:
    means = [(each.free_energy, each.information) for each in (one, other)]
    near = np.abs(one.prior[turns] - other.prior).max(axis=1).min() < _SAME_PRIOR
    return bool(near or np.allclose(means[0], means[1], rtol=_SAME_MEANS, atol=1e-12))
