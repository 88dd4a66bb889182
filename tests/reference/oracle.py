"""A slow, dense statement of the model in docs/model.md, to check and time the real solver.

Arrays here cover the free cells only, in state-number order, and the world must be connected.
Run this file to time the baseline on the paper's Figure 3 world.
"""

from __future__ import annotations

import time
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

LN2 = np.log(2.0)
MOVES = {  # (row, column) steps, clockwise from north
    "manhattan": [(-1, 0), (0, 1), (1, 0), (0, -1)],
    "moore": [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)],
}


class Dynamics(NamedTuple):
    states: list[int]  # state number of each free cell
    transition: Array  # [state, action, successor]
    cost: Array  # [state, action], expected cost of one step


class Answer(NamedTuple):
    free_energy: Array
    policy: Array
    prior: Array
    iterations: int


class Defects(NamedTuple):
    """How far a claimed solution is from being one; all three are 0 for an exact solution."""

    bellman: float  # largest error in the free-energy equation, relative to max F
    marginal: float  # largest gap between the prior and the policy's action marginal
    invasion: float  # fastest growth per iteration of an action that the prior has dropped


def dynamics(
    rows: int,
    cols: int,
    neighbourhood: str,
    walls: Collection[int] = (),
    wrap: bool = False,
    slip: float = 0.0,
    bump_cost: float = 1.0,
) -> Dynamics:
    moves = MOVES[neighbourhood]
    states = [state for state in range(rows * cols) if state not in walls]
    index = {divmod(state, cols): i for i, state in enumerate(states)}
    transition = np.zeros((len(states), len(moves), len(states)))
    cost = np.zeros((len(states), len(moves)))
    for (row, col), here in index.items():
        for made, (down, right) in enumerate(moves):
            target = (row + down, col + right)
            if wrap:
                target = (target[0] % rows, target[1] % cols)
            chance = np.full(len(moves), slip / (len(moves) - 1))  # by the action chosen
            chance[made] = 1 - slip
            transition[here, :, index.get(target, here)] += chance
            cost[here] += chance * (1.0 if target in index else bump_cost)
    return Dynamics(states, transition, cost)


def backup(world: Dynamics, beta: float, prior: Array, free_energy: Array) -> tuple[Array, Array]:
    """One soft Bellman step: the new free energy and ln(policy / prior)."""
    gain = -beta * LN2 * (world.cost + world.transition @ free_energy)
    with np.errstate(divide="ignore"):
        logits = np.log(prior) + gain
    peak = logits.max(axis=1, keepdims=True)
    log_partition = peak + np.log(np.exp(logits - peak).sum(axis=1, keepdims=True))
    return -log_partition[:, 0] / (beta * LN2), gain - log_partition


def state_weights(world: Dynamics, goal: int, policy: Array, weighting: str) -> Array:
    """The distribution over states under which the policy is averaged into the prior."""
    transient = np.array(world.states) != goal
    weights = np.ones(transient.sum())
    if weighting != "uniform":
        chain = np.einsum("sa,sat->st", policy, world.transition)[transient][:, transient]
        visits = np.linalg.inv(np.eye(len(chain)) - chain)
        if weighting == "live":
            visits /= visits.sum(axis=1, keepdims=True)
        weights = visits.sum(axis=0)
    spread = np.zeros(len(transient))
    spread[transient] = weights / weights.sum()
    return spread


def algorithm_1(
    world: Dynamics, goal: int, beta: float, weighting: str = "live", tolerance: float = 1e-5
) -> Answer:
    """The paper's double iteration, from the uniform policy. This is the speed baseline."""
    size, actions = world.cost.shape
    at_goal = world.states.index(goal)
    policy, free_energy = np.full((size, actions), 1 / actions), np.zeros(size)
    for iteration in range(1, 1_000_001):
        prior = state_weights(world, goal, policy, weighting) @ policy
        updated, log_ratio = backup(world, beta, prior, free_energy)
        policy = prior * np.exp(np.minimum(log_ratio, 700))
        updated[at_goal], policy[at_goal] = 0.0, prior
        change, free_energy = np.abs(updated - free_energy).max(), updated
        if change < tolerance:
            return Answer(free_energy, policy, prior, iteration)
    raise RuntimeError(f"no convergence for goal {goal} at beta {beta}")


def defects(
    world: Dynamics,
    goal: int,
    beta: float,
    prior: Array,
    free_energy: Array,
    weighting: str = "live",
) -> Defects:
    """Check a claimed prior and free energy without solving anything."""
    updated, log_ratio = backup(world, beta, prior, free_energy)
    updated[world.states.index(goal)] = 0.0
    ratio = np.exp(np.minimum(log_ratio, 700))
    growth = state_weights(world, goal, prior * ratio, weighting) @ ratio
    return Defects(
        bellman=float(np.abs(updated - free_energy).max() / free_energy.max()),
        marginal=float(np.abs(prior * growth - prior).max()),
        invasion=float(np.max(growth[prior < 1e-6] - 1, initial=0.0)),
    )


if __name__ == "__main__":
    figure_3 = dynamics(11, 11, "moore")
    sample = range(0, 121, 13)
    for beta in (100, 5, 0.3, 0.1):
        start = time.perf_counter()
        steps = [algorithm_1(figure_3, goal, beta).iterations for goal in sample]
        seconds = (time.perf_counter() - start) / len(sample) * 121
        print(f"beta {beta}: {np.mean(steps):.0f} iterations a goal, {seconds:.1f} s for all 121")
