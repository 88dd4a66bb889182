"""Problems on one component that are solved side by side. Each is a problem of the batch."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..world import Floats, Integers
from .agent import Agent
from .component import Component

LN2 = float(np.log(2))


class Batch:
    """Problems share an agent's settings, but each has its own goal and β.

    Inside the solver, costs and free energies are in nats: multiplied by `rate`, which is β ln 2.
    """

    def __init__(self, component: Component, agent: Agent, goals: Integers, betas: Floats) -> None:
        world = component.world
        self.component, self.agent = component, agent
        self.goals, self.betas, self.rate = goals, betas, betas * LN2
        self.action_count = len(world.actions)
        self.discount = 1.0 if agent.discount is None else agent.discount
        self.risk = agent.environment_beta if world.slip else 0.0
        self.fixed_prior = agent.fixed_prior(world)
        # Without slip or discount, exp(−F) obeys a linear equation.
        self.linear = not world.slip and self.discount == 1 and agent.measure != "relevant"
        self.usable = np.ones(len(world.actions), dtype=bool)
        if self.linear and self.fixed_prior is not None:
            self.usable = self.fixed_prior > 0
        distances = component.distances(component.index[goals], self.usable)
        self.reaches = np.isfinite(distances)
        self.distances = np.where(self.reaches, distances, 0.0)
        # [problem, state]: 1 where the agent has a choice to make, and 0 elsewhere.
        self.acting = (self.distances > 0).astype(float)
        self.expected_costs = self.by_action(component.costs)
        self.fees = component.surprise if agent.measure == "to_go" else np.zeros(1)

    def __len__(self) -> int:
        return len(self.goals)

    def describe(self, problem: int) -> str:
        """A problem's goal and β, for a message."""
        return f"goal {self.goals[problem]} at beta {self.betas[problem]:g}"

    def risk_neutral(self, problems: Integers) -> Batch:
        """These problems for the same agent with no attitude to risk."""
        agent = replace(self.agent, environment_beta=0.0)
        return Batch(self.component, agent, self.goals[problems], self.betas[problems])

    def averaging(self, problems: Integers) -> Floats:
        """[problem, action, action]: the projection on to the priors that keep symmetry."""
        return self.component.averaging(self.goals[problems])

    def by_action(self, by_move: Floats) -> Floats:
        """[..., move, state] → [..., action, state]: the mean over the moves an action may make.

        The chances are symmetric, so this also turns a policy into the chances of the moves.
        """
        world = self.component.world
        return world.move_chances @ by_move if world.slip else by_move

    def step_costs(self) -> Floats:
        """[problem, action, state], in nats; infinite for an action that gives up the goal."""
        costs = self.rate[:, None, None] * self.expected_costs + self.fees
        if not self.usable.all():
            costs[~self.reaches[:, self.component.successors] & (self.acting[:, None] > 0)] = np.inf
        return costs
