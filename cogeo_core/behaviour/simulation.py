"""Paths sampled from a model, to check that a fit recovers it and to plan an experiment."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from .. import checks, limits
from ..world import Floats, Integers, World, check_world
from .models import model_policy
from .paths import BUMPS, Paths
from .reading import read_paths


def simulate(
    world: World,
    goal: object,
    beta: float,
    *,
    trials: int = 25,
    subjects: int = 1,
    start: object = None,
    model: str = "decision",
    lapse: float = 0.0,
    bumps: str = "recorded",
    max_steps: int = 1000,
    seed: int = 0,
    **settings: Any,
) -> Paths:
    """Sample paths from a model.

    Parameters
    ----------
    world : World
    goal : state, or list of states
        Each subject's trials take the goals of a list in turn, from the lowest number.
    beta, model, lapse, **settings
        As for `model_policy`.
    trials, subjects : int
        How many trials each subject does, and how many subjects there are.
    start : state, or list of states, optional
        Each trial starts from one of these at random; by default any state that leads to its goal.
    bumps : {"recorded", "hidden"}
        Whether steps that stay put are kept.
    max_steps : int
        A trial that has not arrived by then is left unfinished.
    seed : int

    Returns
    -------
    Paths
        With the columns `subject`, `trial`, `goal` and `state`. `to_frame()` gives the table.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> corridor = cg.GridWorld(1, 3, "manhattan")
    >>> simulate(corridor, goal=2, beta=100, trials=1, start=0).to_frame().state.tolist()
    [0, 1, 2]
    """
    goals = check_world(world).check_states("goal", goal)
    trials = checks.whole_number("trials", trials, 1, limits.MAX_TABLE_ROWS // 2)
    subjects = checks.whole_number("subjects", subjects, 1, limits.MAX_TABLE_ROWS // 2 // trials)
    max_steps = checks.whole_number("max_steps", max_steps, 1, limits.MAX_TABLE_ROWS)
    checks.one_of("bumps", bumps, BUMPS)
    random = np.random.default_rng(checks.whole_number("seed", seed, 0, limits.MAX_SEED))
    starts = world.states if start is None else np.array(world.check_states("start", start))
    subject, trial = np.divmod(np.arange(subjects * trials), trials)
    targets, parts, room = np.array(goals)[trial % len(goals)], [], limits.MAX_TABLE_ROWS
    for target in goals[:trials]:
        distances = world.shortest_paths([target])[0, starts]
        if not len(choices := starts[(distances > 0) & np.isfinite(distances)]):
            raise ValueError(f"no start leads to the goal {world.name(target)}")
        walkers = np.flatnonzero(targets == target)
        policy = model_policy(world, target, beta, model, lapse, **settings)
        parts.append((walkers, here := random.choice(choices, len(walkers))))
        room -= len(walkers)
        for _ in range(max_steps):
            action = _draw(random, policy[here])
            there = world.successors[here, action, _draw(random, world.chances[here, action])]
            kept = (there != here) | (bumps == "recorded")
            parts.append((walkers[kept], there[kept]))
            if (room := room - int(kept.sum())) < 0:
                raise ValueError(f"the paths pass the limit of {limits.MAX_TABLE_ROWS:,} rows")
            going = (there != target) & world.allowed[there].any(axis=1)
            if not len(walkers := walkers[going]):
                break
            here = there[going]
    walker, state = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(walker, kind="stable")
    walker, names = walker[order], pd.Index(world.names or range(world.size))
    table = {"subject": subject[walker] + 1, "trial": trial[walker] + 1}
    table |= {"goal": names[targets[walker]], "state": names[state[order]]}
    return read_paths(pd.DataFrame(table), world, bumps=bumps)


def _draw(random: np.random.Generator, chances: Floats) -> Integers:
    """One index from each row."""
    bounds = chances.cumsum(axis=1)
    return np.asarray((bounds[:, :-1] <= random.random((len(bounds), 1)) * bounds[:, -1:]).sum(1))
