"""Problems on one component that are solved side by side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..world import Floats, Integers
from .agent import Agent
from .component import Component, Goal
from .linalg.chain import too_large_to_factor
from .reach import reach
from .refinement import equal_actions

LN2 = float(np.log(2))


def is_linear(component: Component, agent: Agent) -> bool:
    """Whether to solve for exp(−F), which is linear if moves are certain and not discounted.

    Its entries span many orders of magnitude, so it takes elimination.
    """
    linear = not component.stochastic and agent.discount in (None, 1) and agent.has_distance
    return linear and not too_large_to_factor(component)


class Batch:
    """Problems that share an agent's settings. Each has its own goal and β.

    Inside the solver, costs and free energies are in nats: multiplied by `rate`, which is β ln 2.

    Attributes
    ----------
    fixed_prior : array of float, shape (action,), or None
        The prior if it is held fixed. For a default policy, its mean over the states.
    linear : bool
        See `is_linear`.
    reaches : array of bool, shape (problem, state)
        Whether the goal is in reach.
    distances : array of float, shape (problem, state)
        The fewest steps to the goal, and 0 where it is out of reach.
    acting : array of float, shape (problem, state)
        1 where the agent has a choice to make, and 0 at the goal and where that is out of reach.
    usable : array of bool, shape (problem, action, state)
        The actions that are allowed, have a positive prior and keep the goal in reach.
    surprise : array of float, broadcastable to (action, state)
        The nats that each step costs beside the policy's divergence from the prior.
    """

    def __init__(
        self, component: Component, agent: Agent, goals: Sequence[Goal], betas: Floats
    ) -> None:
        world = component.world
        self.component, self.agent = component, agent
        self.goals, self.betas, self.rate = goals, betas, betas * LN2
        self.action_count = len(world.actions)
        self.discount = 1.0 if agent.discount is None else agent.discount
        self.risk = agent.environment_beta if component.stochastic else 0.0
        self.linear = is_linear(component, agent)
        self.surprise = component.surprise if agent.measure == "to_go" else np.zeros(1)

        self.fixed_prior, self._default_policy = agent.fixed_prior(world), None
        if self.fixed_prior is not None and self.fixed_prior.ndim == 2:
            self._default_policy = component.gather(self.fixed_prior)[None]
            self.fixed_prior = self.fixed_prior[world.states].mean(axis=0)
        weights = np.ones(self.action_count) if self.fixed_prior is None else self.fixed_prior
        in_prior = self.by_state(weights[None])[0] > 0

        distances, self.usable = reach(component, goals, in_prior, self.discount < 1)
        self.reaches = np.isfinite(distances)
        self.distances = np.where(self.reaches, distances, 0.0)
        self.acting = (self.distances > 0).astype(float)

    def __len__(self) -> int:
        return len(self.goals)

    def describe(self, problem: int) -> str:
        """A problem's goal and β, for a message."""
        names = " or ".join(map(self.component.world.name, self.goals[problem][:5]))
        more = " or …" * (len(self.goals[problem]) > 5)
        return f"goal {names}{more} at beta {self.betas[problem]:g}"

    def risk_neutral(self, problems: Integers) -> Batch:
        """These problems for the same agent with no attitude to risk."""
        agent, goals = replace(self.agent, environment_beta=0.0), self._goals(problems)
        return Batch(self.component, agent, goals, self.betas[problems])

    def _goals(self, problems: Integers) -> list[Goal]:
        return [self.goals[problem] for problem in problems]

    def averaging(self, problems: Integers) -> Floats:
        """[problem, action, action]: the projection on to the priors that keep symmetry."""
        steps = self.distances[problems]
        usable = self.usable[problems] & (steps > 0)[:, None]
        equal = equal_actions(self.component, self._goals(problems), steps, usable, self.surprise)
        return np.asarray(equal / equal.sum(axis=2, keepdims=True))

    def by_state(self, prior: Floats) -> Floats:
        """[problem, action] → each state's prior, broadcastable to [problem, action, state]."""
        return prior[:, :, None] if self._default_policy is None else self._default_policy

    def step_costs(self) -> Floats:
        """[problem, action, state], in nats; infinite where the agent cannot use the action."""
        costs = self.rate[:, None, None] * self.component.expected_costs + self.surprise
        if not self.usable.all():
            costs[~self.usable & (self.acting[:, None] > 0)] = np.inf
        return costs
