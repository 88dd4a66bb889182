"""Solve one goal, or several goals, β and initial priors in one batch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..progress import Progress, part
from ..world import Floats, Integers, World, check_world
from .agent import Agent, distribution
from .component import Component
from .prior.fixed_point import Settled
from .prior.linear_model import FLOOR
from .results import Solution
from .schedule import Job, run


def solve(
    world: World,
    goal: object,
    beta: float,
    *,
    weighting: str | None = None,
    measure: str = "decision",
    discount: float | None = None,
    environment_beta: float = 0.0,
    prior: ArrayLike | None = None,
    initial_prior: ArrayLike | None = None,
) -> Solution:
    """The free energy, policy and prior of an agent that heads for a goal.

    The answer is the limit of q ← T(q) from the uniform prior, with the goal's symmetries kept.
    `help(cogeo_core.solver)` gives the equations.

    Parameters
    ----------
    world : World
    goal : state, or list of states
        A state is a number, a name, or on a grid a tuple (row, col). With a list, set or array,
        the agent stops at whichever it reaches first.
    beta : float
        β, from 0.001 to 1,000. A bit of information costs 1/β.
    weighting : {"live", "pooled", "uniform"}, optional
        The distribution of states over which the policy is averaged into the prior. By default the
        measure's own, or else "live".
    measure : {"decision", "inforl", "discounted", "mir", "to_go", "relevant"}
        What counts as information. The default is the paper's Decision Information.
    discount : float, optional
        γ, for "discounted" and "mir" only. By default 0.95.
    environment_beta : float
        The attitude to risk: negative for a pessimist, and positive for an optimist.
    prior : array of float, shape (action,) or (state, action), optional
        A prior to hold fixed, or a default policy: one prior for each state.
    initial_prior : array of float, shape (action,), optional
        Where the iteration starts. Symmetry is then free to break.

    Returns
    -------
    Solution

    Raises
    ------
    ValueError
        If an argument is out of range, or two do not go together.
    DivergenceError
        If a pessimist's cost is infinite, or the goal is over 10¹¹ steps away on average.
    ConvergenceError
        If no solution is found.

    Examples
    --------
    >>> from cogeo_core import GridWorld
    >>> world = GridWorld(3, 3, "manhattan")
    >>> solution = solve(world, goal=(0, 2), beta=1)
    >>> solution.prior.round(2)  # N, E, S, W
    array([0.5, 0.5, 0. , 0. ])
    >>> solution.free_energy.round(2).reshape(3, 3)
    array([[3.17, 1.58, 0.  ],
           [3.85, 2.58, 1.58],
           [4.85, 3.85, 3.17]])
    >>> solve(world, goal=[0, 8], beta=100).value.round(2).reshape(3, 3)
    array([[ 0., -1., -2.],
           [-1., -2., -1.],
           [-2., -1.,  0.]])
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
    world: World,
    goals: Sequence[object] | Integers,
    betas: Sequence[float],
    *,
    initial_priors: Sequence[ArrayLike] | Floats | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> list[Solution]:
    """`solve` for each entry of some lists, much faster than one at a time.

    Parameters
    ----------
    world : World
    goals, betas, initial_priors : sequence
        `solve`'s arguments for each problem. A list of one serves every problem.
    progress : callable, optional
        Called often, from the calling thread, with the fraction done. If it raises, the work stops.
    **settings
        The other keywords of `solve`.

    Returns
    -------
    list of Solution

    Raises
    ------
    ValueError, DivergenceError, ConvergenceError
        As `solve` would for any of the problems.

    Examples
    --------
    The dearer information is, the less of it is used:

    >>> from cogeo_core import GridWorld
    >>> solutions = solve_many(GridWorld(5, 5), goals=[12], betas=[10, 1, 0.1])
    >>> [round(float(each.information[0]), 1) for each in solutions]
    [5.3, 3.2, 0.6]
    """
    world = check_world(world)
    lengths = [len(each) for each in (goals, betas, initial_priors) if each is not None]
    if len(set(lengths) - {1}) > 1:
        raise checks.refuse("the lengths of goals, betas and initial_priors", lengths, "equal or 1")
    count = max(lengths) if min(lengths) else 0
    targets = [world.check_states("goal", goal) for goal in goals] * (
        count if len(goals) == 1 else 1
    )
    shared = Agent(1.0, **settings)
    agents = [replace(shared, beta=beta) for beta in betas] * (count if len(betas) == 1 else 1)
    starts = None if initial_priors is None else _starts(world, shared, initial_priors, count)

    by_component = defaultdict(list)
    for place, goal in enumerate(targets):
        by_component[frozenset(world.weak_components[list(goal)].tolist())].append(place)
    solutions: dict[int, Solution] = {}
    for here in map(np.array, by_component.values()):

        def collect(places: Integers, found: Settled, here: Integers = here) -> None:
            owners = [agents[place] for place in here[places]]
            solutions.update(zip(here[places].tolist(), _solutions(found, owners), strict=True))

        job = Job(
            Component(world, world.linked_to(targets[here[0]])),
            shared,
            [targets[place] for place in here],
            np.array([agents[place].beta for place in here]),
            None if starts is None else starts[here],
        )
        run(job, collect, part(progress, len(solutions), len(here), count))
    return [solutions[place] for place in range(count)]


def _starts(
    world: World, agent: Agent, initial_priors: Sequence[ArrayLike] | Floats, count: int
) -> Floats:
    if agent.fixed_prior(world) is not None or agent.measure == "relevant":
        raise ValueError("initial_prior must be left out with prior, inforl or relevant")
    actions = len(world.actions)
    given = np.array([distribution("initial_prior", each, actions) for each in initial_priors])
    return np.broadcast_to(np.maximum(given, FLOOR).reshape(-1, actions), (count, actions))


def _solutions(found: Settled, agents: list[Agent]) -> list[Solution]:
    response = found.response.take(found.rows)
    batch, component = response.batch, response.batch.component
    live, priors = response.weights("live"), response.reported_prior()
    free_energy, information, value = response.quantities()
    policies = np.where(response.acting[:, None] > 0, response.ratio, 1) * batch.by_state(priors)
    policies /= policies.sum(axis=1, keepdims=True)
    world = component.world
    fixed = batch.agent.fixed_prior(world)
    default = None if fixed is None or fixed.ndim == 1 else fixed[world.states]
    return [
        Solution(
            world=world,
            agent=agent,
            goals=batch.goals[response.problems[row]],
            free_energy=component.spread(free_energy[row], np.inf),
            information=component.spread(information[row], np.inf),
            value=component.spread(value[row], -np.inf),
            live=component.spread(live[row], 0.0),
            policy=component.spread(policies[row].T, priors[row] if default is None else default),
            prior=priors[row].copy(),
            residual=float(found.residuals[row]),
            iterations=found.iterations,
        )
        for row, agent in enumerate(agents)
    ]
