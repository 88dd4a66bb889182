"""What the students of a simulated class do. Each has a seed of their own."""

import asyncio
import inspect
import random
import time
from collections.abc import Iterator
from typing import Any

from cogeo_core.presets import TASKS
from cogeo_core.world import GridWorld
from components.compute.behaviour.course import course
from components.pages.common.sidebar import BETA_STOPS

from .tabs import Query, Tab

PANELS = ("maps", "state", "routes", "embedding")
GRAPHS = ("hanoi3", "hanoi4", "communities", "metro")
STATES = {name: TASKS[name].build().size for name in GRAPHS}


def views(seed: int) -> Iterator[Query]:
    """A user's views in turn: β changes half of the time, else the goal, start, size or moves."""
    chance, query = random.Random(seed), dict[str, str]()
    while True:
        yield query
        (key,) = chance.choices(
            ["beta", "goal", "start", "rows", "neighbourhood"], [10, 4, 3, 2, 1]
        )
        query = dict(query)
        if key == "beta":
            query[key] = str(chance.choice(BETA_STOPS))
        elif key == "rows":
            side = str(chance.randint(5, 15))
            query |= {"rows": side, "cols": side, "goal": "1", "start": "0"}
        elif key == "neighbourhood":
            query[key] = "moore" if query.get(key) == "manhattan" else "manhattan"
        else:
            query[key] = str(chance.randrange(int(query.get("rows", 11)) ** 2))


def graph_views(seed: int) -> Iterator[Query]:
    """The same on graphs, with another graph in place of another size."""
    chance, query, key = random.Random(seed), Query(), "world"
    while True:
        if key == "world":
            query = {"world": chance.choice(GRAPHS), "beta": query.get("beta", "0.3")}
        elif key == "beta":
            query = query | {key: str(chance.choice(BETA_STOPS))}
        else:
            query = query | {key: str(chance.randrange(STATES[query["world"]]))}
        yield query
        (key,) = chance.choices(["beta", "goal", "start", "world"], [10, 4, 3, 3])


async def explore(tab: Tab, queries: Iterator[Query], seed: int, until: float) -> None:
    """Show a new view about every 2 s."""
    chance = random.Random(seed)
    await asyncio.sleep(chance.uniform(0, 2))
    while time.perf_counter() < until:
        tab.show(next(queries))
        await asyncio.sleep(chance.uniform(1.5, 2.5))


def game(seed: int) -> dict[str, Any]:
    """A round on the default grid, in which a move is random one time in four."""
    chance, walks, world = random.Random(seed), [], GridWorld(11, 11)
    plan = inspect.unwrap(course)(world)  # not through the user's cache
    for condition in ("leisure", "clock"):
        for goal, starts in zip(plan.goals.tolist(), plan.starts.tolist(), strict=True):
            (steps,), ends = world.shortest_paths([goal]), world.successors[:, :, 0]
            for start in starts[:2]:
                states, actions = [start], []
                while states[-1] != goal:
                    best = int(steps[ends[states[-1]]].argmin())
                    actions.append(chance.randrange(8) if chance.random() < 0.25 else best)
                    states.append(int(ends[states[-1], actions[-1]]))
                walks.append(
                    {"condition": condition, "goal": goal, "states": states, "actions": actions}
                )
    return {"subject": "BCDFGH", "digest": world.digest, "walks": walks}


async def play(tab: Tab, seed: int, until: float) -> None:
    """Open the board and finish a round. The moves themselves make no request."""
    chance, played = random.Random(seed), game(seed)
    tab.show({})
    await asyncio.sleep(chance.uniform(0, (until - time.perf_counter()) / 2))
    await tab.act("your_fit", played)
    betas = {condition: chance.uniform(0.1, 3) for condition in ("leisure", "clock")}
    await tab.act("your_geometry", {"betas": betas})
