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
from .world import Floats, Integers, World

MAX_STARTS = 2000
# Two solutions are one if their priors are this close, or their means are. The second covers
# worlds where some actions do the same thing, so that weight can be shared among them at will.
_SAME_PRIOR = 1e-3
_SAME_MEANS = 1e-7


@dataclass(frozen=True)
class Alternative:
    """One solution of the equations, standing for all its symmetric copies.

    Attributes
    ----------
    prior : tuple of float
        Of the copies, the one with most weight on the first actions.
    initial_prior : tuple of float, or None
        What `solve` needs to return it. None for the default, which an iteration that is free to
        break symmetry would leave if it is unstable.
    mean_free_energy, saving : float
        The mean over the starts, and the share by which that is lower than the default's.
    stable : bool
        Whether every small change to the prior dies away, even one that breaks symmetry.
    copies : int
        Its images under the goal's known symmetries, itself included.
    hits : int
        How many of the seeded starts ended on one of them.
    """

    prior: tuple[float, ...]
    initial_prior: tuple[float, ...] | None
    mean_free_energy: float
    saving: float
    stable: bool
    copies: int
    hits: int


@dataclass(frozen=True)
class Alternatives:
    """The solutions that a search found.

    Attributes
    ----------
    solutions : tuple of Alternative
        The default, then the rest by rising mean free energy.
    starts, unsettled : int
        How many starts were tried, and how many did not converge.
    """

    solutions: tuple[Alternative, ...]
    starts: int
    unsettled: int


def find_alternatives(
    world: World,
    goal: object,
    beta: float,
    *,
    starts: int = 48,
    seed: int = 0,
    progress: Progress | None = None,
    **settings: Any,
) -> Alternatives:
    """Search for other solutions, by starting the iteration from seeded priors. It may miss some.

    Parameters
    ----------
    world : World
    goal : state, or list of states
        As for `solve`.
    beta : float
    starts : int
        Up to 2,000.
    seed : int
    progress : callable, optional
        Called with the fraction done. An exception from it cancels the work.
    **settings
        The keywords of `solve`, such as `measure` and `weighting`.

    Returns
    -------
    Alternatives
        The default alone, if the prior is fixed or the measure is "relevant".

    Examples
    --------
    >>> import cogeo_core as cg
    >>> default, other = find_alternatives(cg.GridWorld(7, 7), goal=24, beta=0.01).solutions
    >>> default.stable, other.stable, round(other.saving, 2)
    (False, True, 0.09)
    """
    starts = checks.whole_number("starts", starts, 1, MAX_STARTS)
    random = np.random.default_rng(checks.whole_number("seed", seed, 0, 2**63 - 1))
    default = solve(world, goal, beta, **settings)
    ends = []
    if default.agent.fixed_prior(world) is None and default.agent.measure != "relevant":
        # In turn: the default slightly perturbed, any prior, and one that favours few actions.
        spread, perturbation = np.resize([(1, 0.05), (1, 1), (0.3, 0.99)], (starts, 2)).T[
            :, :, None
        ]
        draws = random.gamma(spread, size=(starts, len(world.actions))) + 1e-6
        priors = (1 - perturbation) * default.prior + perturbation * draws / draws.sum(
            axis=1, keepdims=True
        )
        cases, report = [(default.goals, beta)] * starts, part(progress, 0, 9, 10)
        ends = outcomes(world, cases, settings, report, initial_priors=priors, strict=False)

    symmetries = stabiliser(world, goal).actions
    groups = [[outcome(default)]]
    for end in sorted((end for end in ends if end.solved), key=lambda end: end.free_energy):
        if group := next((group for group in groups if _same(group[0], end, symmetries)), None):
            group.append(end)
        else:
            groups.append([end])

    found, usual = [], groups[0][0].free_energy
    for number, (first, *others) in enumerate(groups):
        part(progress, 9, 1, 10)(number / len(groups))
        images = first.prior[symmetries]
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
                copies=len(symmetries) // unmoved,
                hits=len(others) + bool(number),
            )
        )
    part(progress)(1)
    return Alternatives(tuple(found), len(ends), sum(not end.solved for end in ends))


def _same(one: Outcome, other: Outcome, symmetries: Integers) -> bool:
    means = [(each.free_energy, each.information) for each in (one, other)]
    near = np.abs(one.prior[symmetries] - other.prior).max(axis=1).min() < _SAME_PRIOR
    return bool(near or np.allclose(means[0], means[1], rtol=_SAME_MEANS, atol=1e-12))
