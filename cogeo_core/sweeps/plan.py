"""A sweep's tasks. Each is solved alone, so its result depends on nothing else in the sweep."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Collection, Generator, Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from .. import checks
from ..export import provenance, settings_of, solution_bytes, space_bytes
from ..maps import Map
from ..solver import SOLVER_VERSION, Agent, solve, solve_all
from ..solver.all_goals import check_geometry
from ..world import World

MAX_TASKS = 1_000_000


@dataclass(frozen=True)
class Task:
    """One result, and its file in the sweep's folder. With no goal it is a whole geometry."""

    file: str
    name: str = field(compare=False)
    world: World = field(compare=False, repr=False)
    agent: Agent = field(compare=False)
    goal: int | None = field(compare=False)
    solver_version: int = field(default=SOLVER_VERSION, compare=False)


# Each task as it ends, with its file's bytes or its error.
Outcomes = Generator[tuple[Task, bytes | BaseException], None, None]


@dataclass(frozen=True)
class Plan:
    """The tasks, and the manifest that tells their folder from any other sweep's."""

    tasks: tuple[Task, ...]
    manifest: dict[str, Any]


def plan_sweep(
    maps: Iterable[Map],
    betas: Collection[float],
    goals: Collection[int | str] | str | None = None,
    **settings: Any,
) -> Plan:
    """Check every setting, and list the tasks. Order and repeats make no difference.

    Parameters
    ----------
    maps : iterable of Map
        The worlds, each with its name and perhaps a goal.
    betas : collection of float
    goals : collection of states, "all" or "geometry", optional
        "all" is a task for each free state, and "geometry" one task that holds all goals. By
        default, the goal that each map marks.
    **settings
        The keywords of `solve`.

    Returns
    -------
    Plan

    Examples
    --------
    >>> from cogeo_core import GridWorld
    >>> plan = plan_sweep([Map(GridWorld(3, 3), name="room")], betas=[1], goals=[0, 4])
    >>> [task.file for task in plan.tasks]
    ['1-room/beta-1.0_goal-0.npz', '1-room/beta-1.0_goal-4.npz']
    """
    agents = sorted({Agent(beta, **settings) for beta in betas}, key=lambda agent: agent.beta)
    chosen = sorted(
        set(maps), key=lambda each: (each.name, repr(settings_of(each.world)), each.goal or 0)
    )
    if not agents or not chosen:
        raise ValueError("a sweep needs at least one world and one beta")
    tasks: list[Task] = []
    worlds = {}
    for number, each in enumerate(chosen, 1):
        try:
            targets = _goals(each, agents[0], goals)
        except ValueError as error:
            raise ValueError(f"in the world {reprlib.repr(each.name)}, {error}") from None
        if len(tasks) + len(targets) * len(agents) > MAX_TASKS:
            raise ValueError(f"a sweep must have at most {MAX_TASKS:,} tasks; split this one")
        folder = f"{number}-{re.sub('[^A-Za-z0-9]+', '-', each.name)[:40].strip('-') or 'world'}"
        worlds[folder] = settings_of(each.world, name=each.name, goals=targets)
        for agent in agents:
            for goal in targets:
                what = "geometry" if goal is None else f"goal-{goal}"
                file = f"{folder}/beta-{agent.beta!r}_{what}.npz"
                tasks.append(Task(file, each.name, each.world, agent, goal))
    shared = agents[0].options
    described = {"betas": [agent.beta for agent in agents], "agent": shared, "worlds": worlds}
    return Plan(tuple(tasks), provenance("sweep") | described)


def compute(task: Task) -> bytes:
    """The content of a task's file."""
    if task.solver_version != SOLVER_VERSION:
        raise RuntimeError(
            f"this worker has solver version {SOLVER_VERSION}, and the sweep needs "
            f"{task.solver_version}; install the same cogeo on every worker"
        )
    if task.goal is None:
        return space_bytes(solve_all(task.world, **asdict(task.agent)), "npz", name=task.name)
    return solution_bytes(solve(task.world, task.goal, **asdict(task.agent)), "npz", name=task.name)


def _goals(
    chosen: Map, agent: Agent, goals: Collection[int | str] | str | None
) -> list[int | None]:
    world = chosen.world
    agent.fixed_prior(world)
    if goals is None:
        if chosen.goal is None:
            raise ValueError("no goal is marked, so goals must be given")
        return [world.check_state("goal", chosen.goal)]
    if isinstance(goals, str):
        if checks.one_of("goals", goals, ("all", "geometry")) == "all":
            return [*world.states.tolist()]
        check_geometry(world, agent)
        return [None]
    if not len(goals):
        raise checks.refuse("goals", goals, "at least one state")
    return [*sorted({world.check_state("goal", goal) for goal in goals})]
