"""The policies of the paper's model and of its rivals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .. import checks, limits
from ..baselines import least_costs
from ..progress import Progress, part
from ..solver import MEASURES, solve_many
from ..world import Floats, World, check_world

MODELS = (*MEASURES, "linear", "shortest", "random")
RIVALS = ("decision", "inforl", "linear", "shortest", "random")  # compared by default
AGENT_SETTINGS = ("weighting", "discount", "environment_beta", "prior")
_NUMBERS_AT_ONCE = 4_000_000  # of policies held in memory


def check_model(model: str, settings: dict[str, Any]) -> None:
    checks.one_of("model", model, MODELS)
    for key in settings:
        checks.one_of("a setting of the model", key, AGENT_SETTINGS)
    if settings and model not in MEASURES:
        raise ValueError(f"the model {model} takes no {' or '.join(settings)}")


def policies(
    model: str,
    world: World,
    goals: Sequence[int],
    betas: Sequence[float],
    progress: Progress | None = None,
    **settings: Any,
) -> Iterator[Floats]:
    """[state, action] for each goal and, within it, each β."""
    if model in ("shortest", "random"):
        for goal in goals:
            regret = _regret(world, goal) if model == "shortest" else 0.0
            yield from (_over_allowed(world, np.exp2(-beta * regret)) for beta in betas)
        return
    if model == "linear":
        default = _over_allowed(world, leaving_chances(world) > 0)
        default[~world.allowed.any(axis=1)] = 1  # No choice is made at a dead end.
        settings = {"prior": default}
    else:
        settings = {**settings, "measure": model}
    pairs = [(goal, beta) for goal in goals for beta in betas]
    count = max(1, _NUMBERS_AT_ONCE // world.allowed.size)
    for first in range(0, len(pairs), count):
        targets, rates = zip(*pairs[first : first + count], strict=True)
        report = part(progress, first, len(targets), len(pairs))
        for solution in solve_many(world, targets, rates, progress=report, **settings):
            yield _over_allowed(world, solution.policy)


def model_policy(
    world: World,
    goal: object,
    beta: float,
    model: str = "decision",
    lapse: float = 0.0,
    **settings: Any,
) -> Floats:
    """A model's policy, with its lapses.

    Parameters
    ----------
    world : World
    goal : state
    beta : float
    model : str
        A measure of `solve`, or "linear", "shortest" or "random".
    lapse : float
        The share of choices that are uniform over the allowed actions.
    **settings
        For a measure: `weighting`, `discount`, `environment_beta` or `prior`.

    Returns
    -------
    array, shape (state, action)

    Examples
    --------
    >>> import cogeo_core as cg
    >>> model_policy(cg.GridWorld(1, 2, "manhattan"), goal=1, beta=1, model="shortest")[0]
    array([0.2, 0.4, 0.2, 0.2])
    """
    check_model(model, settings)
    beta = checks.number("beta", beta, limits.MIN_BETA, limits.MAX_BETA)
    lapse = checks.number("lapse", lapse, 0, 1)
    (policy,) = policies(
        model, world, [check_world(world).check_state("goal", goal)], [beta], **settings
    )
    return (1 - lapse) * policy + lapse * uniform_policy(world)


def uniform_policy(world: World) -> Floats:
    return _over_allowed(world, 1.0)


def leaving_chances(world: World) -> Floats:
    """[state, action]: the chance of ending in another state."""
    elsewhere = world.successors != np.arange(world.size)[:, None, None]
    return np.asarray((world.chances * elsewhere).sum(axis=2) * world.allowed)


def _over_allowed(world: World, weights: Any) -> Floats:
    """Weights as a policy over the allowed actions; uniform in a state that has no weight."""
    weights = np.where(world.allowed & (weights > 0), weights, 0.0)
    weights = np.where(weights.any(axis=1, keepdims=True), weights, world.allowed)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True).clip(1e-300))


def _regret(world: World, goal: int) -> Any:
    """[state, action]: how much more the best route costs after each action than after the best."""
    ahead = np.where(world.chances > 0, least_costs(world, goal)[world.successors], 0)
    costs = world.expected_costs + (world.chances * ahead).sum(axis=2)
    with np.errstate(invalid="ignore"):
        return costs - costs.min(axis=1, keepdims=True)
