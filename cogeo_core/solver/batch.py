"""Problems on one piece that are solved side by side. Each is a member of the batch."""

from __future__ import annotations

import numpy as np

from ..world import Floats, Integers
from .agent import Agent
from .component import Piece

LN2 = float(np.log(2))


class Batch:
    """Members share an agent's settings, but each has its own goal and β.

    Inside the solver, costs and free energies are in nats: multiplied by `rate`, which is β ln 2.
    """

    def __init__(self, piece: Piece, agent: Agent, goals: Integers, betas: Floats) -> None:
        world = piece.world
        self.piece, self.agent = piece, agent
        self.goals, self.betas, self.rate = goals, betas, betas * LN2
        self.discount = 1.0 if agent.discount is None else agent.discount
        self.risk = agent.environment_beta if world.slip else 0.0
        self.fixed_prior = agent.fixed_prior(world)
        # Without slip or discount, exp(−F) obeys a linear equation.
        self.linear = not world.slip and self.discount == 1 and agent.measure != "relevant"
        self.usable = np.ones(len(world.actions), dtype=bool)
        if self.linear and self.fixed_prior is not None:
            self.usable = self.fixed_prior > 0
        distances = piece.distances(piece.index[goals], self.usable)
        self.reaches = np.isfinite(distances)
        self.distances = np.where(self.reaches, distances, 0.0)
        # [member, state]: 1 where the agent has a choice to make, and 0 elsewhere.
        self.acting = (self.distances > 0).astype(float)
        self.expected_costs = self.by_action(piece.costs)
        self.fees = piece.surprise if agent.measure == "to_go" else np.zeros(1)

    def __len__(self) -> int:
        return len(self.goals)

    def by_action(self, by_move: Floats) -> Floats:
        """[..., move, state] → [..., action, state]: the mean over the moves an action may make.

        The chances are symmetric, so this also turns a policy into the chances of the moves.
        """
        world = self.piece.world
        return world.move_chances @ by_move if world.slip else by_move

    def step_costs(self) -> Floats:
        """[member, action, state], in nats; infinite for an action that gives up the goal."""
        costs = self.rate[:, None, None] * self.expected_costs + self.fees
        if not self.usable.all():
            costs[~self.reaches[:, self.piece.successors] & (self.acting[:, None] > 0)] = np.inf
        return costs
