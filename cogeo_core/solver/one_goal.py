"""Solve one goal, or several goals, β and starting priors in one batch."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..progress import Progress, part
from ..world import Floats, GridWorld, Integers
from .agent import Agent, distribution
from .component import Component
from .prior.fixed_point import Settled
from .prior.linear_model import FLOOR
from .results import Solution
from .schedule import Job, run


def solve(
    world: GridWorld,
    goal: int,
    beta: float,
    *,
    weighting: str | None = None,
    measure: str = "decision",
    discount: float | None = None,
    environment_beta: float = 0.0,
    prior: ArrayLike | None = None,
    initial_prior: ArrayLike | None = None,
) -> Solution:
    """The free energy, policy and prior of an agent that heads for `goal`.

    The answer is the limit of q ← T(q) from the uniform prior, with the goal's symmetries kept.
    `initial_prior` starts elsewhere and lets symmetry break; `prior` holds the prior fixed.
    Raises DivergenceError if the cost is infinite, and ConvergenceError if there is no limit.
    """
    return solve_many(
        world,
        [goal],
        [beta],
        initial_priors=None if initial_prior is None else [initial_prior],
        weighting=weighting,
        measure=measure,
        discount=discount,
        environment_beta=environment_beta,
        prior=prior,
    )[0]


def solve_many(
    world: GridWorld,
    goals: Sequence[int],
    betas: Sequence[float],
    *,
    initial_priors: Sequence[ArrayLike] | Floats | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> list[Solution]:
    """`solve` for goals[i], betas[i] and initial_priors[i], much faster than one at a time.

    A list of one serves every i. `settings` are the other keywords of `solve`.
    """
    lengths = [len(each) for each in (goals, betas, initial_priors) if each is not None]
    if len(set(lengths) - {1}) > 1:
        raise checks.refuse("the lengths of goals, betas and initial_priors", lengths, "equal or 1")
    count = max(lengths) if min(lengths) else 0
    targets = np.broadcast_to([world.check_state("goal", goal) for goal in goals], count).astype(
        np.intp
    )
    shared = Agent(1.0, **settings)
    agents = [replace(shared, beta=beta) for beta in betas] * (count if len(betas) == 1 else 1)
    rates = np.array([agent.beta for agent in agents])
    starts = None
    if initial_priors is not None:
        if shared.fixed_prior(world) is not None or shared.measure == "relevant":
            raise ValueError("initial_prior must be left out with prior, inforl or relevant")
        actions = len(world.actions)
        given = np.array([distribution("initial_prior", each, actions) for each in initial_priors])
        starts = np.broadcast_to(np.maximum(given, FLOOR).reshape(-1, actions), (count, actions))

    solutions: dict[int, Solution] = {}
    for label in sorted(set(world.components[targets].tolist())):
        here = np.flatnonzero(world.components[targets] == label)

        def collect(places: Integers, found: Settled, here: Integers = here) -> None:
            owners = [agents[place] for place in here[places]]
            solutions.update(zip(here[places].tolist(), _solutions(found, owners), strict=True))

        own_starts = None if starts is None else starts[here]
        job = Job(Component(world, label), shared, targets[here], rates[here], own_starts)
        run(job, collect, part(progress, len(solutions), len(here), count))
    return [solutions[place] for place in range(count)]


def _solutions(found: Settled, agents: list[Agent]) -> list[Solution]:
    response = found.response.take(found.rows)
    batch = response.batch
    component, live, priors = batch.component, response.weights("live"), response.reported_prior()
    free_energy, information, value = response.accounts()
    policies = np.where(response.acting[:, None] > 0, response.ratio, 1) * priors[:, :, None]
    policies /= policies.sum(axis=1, keepdims=True)
    return [
        Solution(
            world=component.world,
            agent=agent,
            goal=int(batch.goals[response.problems[row]]),
            free_energy=component.spread(free_energy[row], np.inf),
            information=component.spread(information[row], np.inf),
            value=component.spread(value[row], -np.inf),
            live=component.spread(live[row], 0.0),
            policy=component.spread(policies[row].T, priors[row]),
            prior=priors[row].copy(),
            residual=float(found.residuals[row]),
            iterations=found.iterations,
        )
        for row, agent in enumerate(agents)
    ]
