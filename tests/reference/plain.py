"""The plain iteration q ← T(q) for every measure, dense and slow, sharing no code with the solver.

Arrays cover the states that can reach the goal, in state-number order. Of a grid, that must be the
largest connected part, with none of the options that the oracle's `dynamics` lacks.
"""

from typing import NamedTuple

import numpy as np

from cogeo_core.world import GridWorld

from . import oracle

LN2 = np.log(2.0)
WEIGHTING = {"discounted": "uniform", "mir": "pooled", "to_go": "uniform", "relevant": "uniform"}


class Answer(NamedTuple):
    free_energy: np.ndarray
    information: np.ndarray
    value: np.ndarray
    live: np.ndarray
    policy: np.ndarray
    prior: np.ndarray


def dynamics(world):
    """The oracle's dynamics for a GridWorld's settings, with the smaller pieces walled off."""
    walls = set(
        np.flatnonzero(world.components != np.bincount(world.components[world.states]).argmax())
    )
    return oracle.dynamics(
        world.rows, world.cols, world.neighbourhood, walls, world.wrap, world.slip, world.bump_cost
    )


def dynamics_in_reach(world, goals, usable=True):
    """The oracle's dynamics for any world, over the states that reach a goal with certainty."""
    transition = np.zeros((world.size, len(world.actions), world.size))
    states, actions, _ = np.indices(world.successors.shape)
    np.add.at(transition, (states, actions, world.successors), world.chances)
    kept, last = np.ones(world.size, dtype=bool), None
    while not np.array_equal(kept, last):
        safe = world.allowed & usable & ~transition[:, :, ~kept].any(axis=2)
        links = (safe[:, :, None] & (transition > 0)).any(axis=1)
        last, kept = kept, np.isin(np.arange(world.size), goals)
        for _ in range(world.size):
            kept |= links[:, kept].any(axis=1)
    cost = np.where(safe, world.expected_costs, np.inf)
    cost[goals] = 0
    return oracle.Dynamics(np.flatnonzero(kept).tolist(), transition[kept][:, :, kept], cost[kept])


def log_sum(weights, exponents):
    """ln Σ weights · exp(exponents) over the last axis, and each term's share of the sum."""
    with np.errstate(divide="ignore"):
        logits = np.log(weights) + exponents
    peak = logits.max(axis=-1, keepdims=True)
    terms = np.exp(logits - peak)
    total = terms.sum(axis=-1, keepdims=True)
    return (peak + np.log(total))[..., 0], terms / total


class Problem:
    def __init__(
        self, world, goal, beta, weighting=None, measure="decision", discount=None,
        environment_beta=0.0,
    ):  # fmt: skip
        goals, self.grid = np.ravel(goal), isinstance(world, GridWorld)
        states, self.transition, cost = (
            dynamics(world) if self.grid else dynamics_in_reach(world, goals)
        )
        self.cost, self.barred = np.nan_to_num(cost, posinf=0), np.where(np.isinf(cost), np.inf, 0)
        self.states, self.world, self.beta, self.measure = states, world, beta, measure
        self.goal, self.acting = goal, ~np.isin(states, goals)
        self.weighting = weighting or WEIGHTING.get(measure, "live")
        self.discount = 1.0 if measure not in ("discounted", "mir") else 0.95
        self.discount = self.discount if discount is None else discount
        self.risk = environment_beta * LN2
        self.surprise = np.zeros_like(self.cost)
        if measure == "to_go":
            odds = np.where(self.transition > 0, self.transition * len(world.states), 1)
            self.surprise = (self.transition * np.log2(odds)).sum(axis=2)

    def visits(self, policy, transition=None):
        """(1 − γP)⁻¹, with the goal's row and column 0."""
        chain = np.einsum(
            "sa,sat->st", policy, self.transition if transition is None else transition
        )
        inner = np.ix_(self.acting, self.acting)
        visits = np.zeros_like(chain)
        visits[inner] = np.linalg.inv(np.eye(self.acting.sum()) - self.discount * chain[inner])
        return visits

    def backup(self, prior, free_energy):
        """One soft Bellman step: the new F, the policy, and the dynamics as the agent sees them."""
        ahead, seen = self.cost + self.discount * self.transition @ free_energy, self.transition
        if self.risk:
            world, spread = self.world, np.zeros(self.world.size)
            spread[self.states] = self.discount * free_energy
            outcomes = (np.nan_to_num(world.costs, posinf=0) + spread[world.successors])[
                self.states
            ]
            soft, tilted = log_sum(world.chances[self.states], -self.risk * outcomes)
            ends = world.successors[self.states][..., None] == self.states
            seen = np.einsum("sak,sakt->sat", tilted, ends)
            ahead = -soft / self.risk
        soft, policy = log_sum(prior, -LN2 * (self.beta * ahead + self.surprise + self.barred))
        return -soft / (self.beta * LN2) * self.acting, policy, seen

    def best_reply(self, prior, free_energy):
        for _ in range(20_000):
            updated, policy, seen = self.backup(prior, free_energy)
            if np.abs(updated - free_energy).max() < 1e-12 * updated.max():
                return updated, policy
            if self.risk < 0:  # Newton's method is not safe against an adversary.
                free_energy = updated
                continue
            free_energy = free_energy + self.visits(policy, seen) @ (updated - free_energy)
        raise RuntimeError("the policy did not settle")

    def one_decision(self, prior, policy):
        """Relevant Information's policy, improved once."""
        cost = self.visits(policy) @ (policy * self.cost).sum(axis=1)
        ahead = self.cost + self.barred + self.transition @ cost
        return log_sum(prior, -self.beta * LN2 * ahead)[1]

    def weights(self, policy, weighting):
        if weighting == "uniform":
            return self.acting / self.acting.sum()
        visits = self.visits(policy)[self.acting]
        if weighting == "live":
            visits /= visits.sum(axis=1, keepdims=True)
        return visits.sum(axis=0) / visits.sum()

    def answer(self, prior, free_energy, policy):
        visits = self.visits(policy)
        odds = np.divide(policy, prior, out=np.ones_like(policy), where=policy > 0)
        bits = (policy * (np.log2(odds) + self.surprise)).sum(axis=1) * self.acting
        information, value = visits @ bits, -visits @ (policy * self.cost).sum(axis=1)
        if self.measure == "relevant":
            information, free_energy = bits, bits / self.beta - value
        return Answer(free_energy, information, value, self.weights(policy, "live"), policy, prior)

    def symmetries(self):
        """[symmetry, action]: the turns and mirrors about the goal that keep the free cells."""
        if not self.grid:
            return np.arange(self.cost.shape[1])[None]
        world, moves = self.world, oracle.MOVES[self.world.neighbourhood]
        offsets = np.array(np.divmod(self.states, world.cols)).T - divmod(self.goal, world.cols)

        def cells(points):
            return set(map(tuple, points % (world.rows, world.cols) if world.wrap else points))

        mirrors = [np.diag([down, right]) for down in (1, -1) for right in (1, -1)]
        turns = [] if world.wrap and world.rows != world.cols else [m[::-1] for m in mirrors]
        kept = [m for m in mirrors + turns if cells(offsets @ m) == cells(offsets)]
        return np.array([[moves.index(tuple(move)) for move in moves @ m] for m in kept])

    def iterate(self, tolerance=1e-11, most=100_000):
        policy = np.full(self.cost.shape, 1 / self.cost.shape[1])
        prior, symmetries = policy[0], self.symmetries()
        policy = log_sum(prior, -self.barred)[1]
        free_energy = self.visits(policy) @ (self.cost + self.surprise / self.beta).mean(axis=1)
        for _ in range(most):
            last = policy
            if self.measure == "relevant":
                policy = self.one_decision(prior, policy)
            else:
                free_energy, policy = self.best_reply(prior, free_energy)
            marginal = (self.weights(policy, self.weighting) @ policy)[symmetries].mean(axis=0)
            marginal = prior if self.measure == "inforl" else np.maximum(marginal, 1e-30)
            if np.abs(policy - last).max() < tolerance and (marginal < prior * (1 + 1e-7)).all():
                return self.answer(prior, free_energy, policy)
            prior = marginal / marginal.sum()
        raise RuntimeError(f"no limit in {most} steps")
