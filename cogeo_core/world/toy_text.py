"""A world from the transition table of a Gymnasium toy-text environment."""

from __future__ import annotations

from typing import Any

import numpy as np

from .. import checks
from .arrays import tabulate
from .base import Floats, World
from .validation import check_size

# Gymnasium numbers its actions, and names them only in its documentation.
_ACTIONS = {
    "FrozenLakeEnv": ("left", "down", "right", "up"),
    "CliffWalkingEnv": ("up", "right", "down", "left"),
    "TaxiEnv": ("south", "north", "east", "west", "pick up", "drop off"),
}


def from_gymnasium(env: Any) -> World:
    """See `World.from_gymnasium`."""
    env = getattr(env, "unwrapped", env)
    if not hasattr(env, "P"):
        allowed = "an environment with a transition table P, such as FrozenLake or Taxi"
        raise checks.refuse("env", env, allowed)
    shape = len(env.P), len(env.P[0])
    check_size(*shape)
    listed = [
        (state, action, *outcome)
        for state in range(shape[0])
        for action in range(shape[1])
        for outcome in env.P[state][action]
    ]
    starts = np.flatnonzero(getattr(env, "initial_state_distrib", [1]))
    terminal = {end for _, _, chance, end, _, terminated in listed if terminated and chance > 0}
    rows = [
        (state, action, end, chance, -reward if reward < 0 else 1)
        for state, action, chance, end, reward, _ in listed
        if state not in terminal
    ]
    rows += [(state, action, starts[0], 1, 1) for state in terminal for action in range(shape[1])]
    successors, chances, costs = tabulate(shape, *map(np.array, zip(*rows, strict=True)))
    kind = type(env).__name__
    return World(
        successors, chances, costs, actions=_ACTIONS.get(kind), positions=_positions(env, kind)
    )


def _positions(env: Any, kind: str) -> Floats | None:
    if kind not in _ACTIONS:
        return None
    states = np.arange(len(env.P))
    if kind == "TaxiEnv":  # a small map for each place of the passenger and each destination
        row, col, passenger, destination = np.array([[*env.decode(s)] for s in states]).T
        row, col = row + 6 * passenger, col + 6 * destination
    else:
        row, col = np.divmod(states, env.ncol if kind == "FrozenLakeEnv" else env.shape[1])
    return np.column_stack([col, -row]).astype(float)
