"""Time the solver against the paper's Algorithm 1, and against its own targets.

    python -m benchmarks.solver [--sample N]

The solver's times are the best of several uncached runs, on every core. The baseline is timed on
N evenly spread goals and scaled to all of them; `--sample 0` times them all, which is slow.
"""

from __future__ import annotations

import argparse
import multiprocessing
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import gymnasium
import numpy as np

from cogeo_core import presets
from cogeo_core.embedding import embed
from cogeo_core.solver import solve, solve_all, solve_many
from cogeo_core.world import GridWorld, World
from tests.reference import oracle


def six_walls(side: int, **settings: Any) -> GridWorld:
    """A grid with six walls at random, and so no symmetry."""
    walls = np.random.default_rng(0).choice(side * side, 6, replace=False)
    return GridWorld(side, side, walls=walls.tolist(), **settings)


OPEN = GridWorld(11, 11)
WALLED = GridWorld(12, 12, walls=(3, 14, 15, 27, 40, 52, 53, 54, 77, 89, 100, 101, 118, 130))
RACES = [
    ("11×11", OPEN, 100, 200),
    ("11×11", OPEN, 0.1, 2500),
    ("12×12 with walls", WALLED, 100, 200),
    ("12×12 with walls", WALLED, 1, 150),
    ("12×12 with walls", WALLED, 0.1, 2500),
    ("21×21 with six walls", six_walls(21), 100, 200),
    ("21×21 with six walls", six_walls(21), 1, 2000),
    ("25×25", GridWorld(25, 25), 30, 1500),
]
BETAS = (100, 1, 0.1)


def best_time(work: Callable[[], object], budget: float = 0.4) -> float:
    """The least time of three runs or more, but of fewer if they take seconds."""
    times: list[float] = []
    while sum(times) < (1.5 if len(times) < 3 else budget):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def fresh(world: World) -> World:
    """A copy with none of the tables that a world keeps, as a first call meets it."""
    if isinstance(world, GridWorld):
        return replace(world)
    return World(world.successors, world.chances, world.costs, positions=world.positions)


def all_goals_time(world: World, beta: float, **settings: Any) -> float:
    return best_time(lambda: solve_all(fresh(world), beta, **settings))


def one_goal_time(world: World, goal: int, beta: float) -> float:
    return best_time(lambda: solve(fresh(world), goal, beta))


def baseline_time(world: GridWorld, beta: float, sample: int) -> tuple[float, int]:
    """Algorithm 1's time for all goals, and how many goals that is scaled from."""
    dynamics = oracle.dynamics(world.rows, world.cols, world.neighbourhood, world.walls)
    count = len(dynamics.states)
    # Multiples of the golden ratio spread evenly without lining up with rows or diagonals.
    order = np.argsort(np.arange(count) * (5**0.5 - 1) / 2 % 1)
    goals = world.states[order[: sample or count]]
    start = time.perf_counter()
    for goal in goals:
        oracle.algorithm_1(dynamics, int(goal), beta)
    return (time.perf_counter() - start) * count / len(goals), len(goals)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def races(sample: int) -> None:
    heading("All goals, Moore", "β", "Algorithm 1", "Goals timed", "cogeo", "Times", "Target", "")
    for name, world, beta, target in RACES:
        ours = all_goals_time(world, beta)
        theirs, timed = baseline_time(world, beta, sample)
        share, ratio = f"{timed} of {len(world.states)}", theirs / ours
        times = f"{theirs:.1f} s", share, f"{ours * 1e3:.1f} ms", f"{ratio:,.0f}"
        row(name, beta, *times, f"{target:,}", verdict(ratio >= target))


def fixed_prior() -> None:
    heading("All goals, fixed prior", "One dense inverse", "cogeo", "Times as long", "Target", "")
    world, count = six_walls(29), len(six_walls(29).states)
    matrix = np.eye(count) - np.random.default_rng(0).random((count, count)) / count
    inverse = best_time(partial(np.linalg.inv, matrix))
    ours = all_goals_time(world, 1, measure="inforl")
    times = f"{inverse * 1e3:.0f} ms", f"{ours * 1e3:.0f} ms", f"{ours / inverse:.1f}"
    row("29×29 with six walls, β = 1", *times, 3, verdict(ours <= 3 * inverse))


def options() -> None:
    heading("All goals: time over that without", *(f"β = {beta}" for beta in BETAS), "Target", "")
    cases: list[tuple[str, GridWorld, GridWorld, str, int]] = [
        (f"{name}, {key} = {value}", world, replace(world, **{key: value}), "decision", 4)  # type: ignore[arg-type]
        for name, world in (("11×11", OPEN), ("12×12 with walls", WALLED))
        for key, value in (("slip", 0.1), ("wrap", True))
    ]
    cases += [(f"11×11, {m}", OPEN, OPEN, m, 2) for m in ("inforl", "discounted", "mir", "to_go")]
    usual = {(w, beta): all_goals_time(w, beta) for w in (OPEN, WALLED) for beta in BETAS}
    for name, world, changed, measure, target in cases:
        ratios = [all_goals_time(changed, b, measure=measure) / usual[world, b] for b in BETAS]
        row(name, *(f"{ratio:.2f}" for ratio in ratios), target, verdict(max(ratios) <= target))


def one_goal() -> None:
    heading("One goal, Moore", "11×11", "35×35", "Growth", "Target", "")
    for beta in BETAS:
        small, large = (
            one_goal_time(GridWorld(side, side), side // 5 * side + side // 2, beta)
            for side in (11, 35)
        )
        times = f"{small * 1e3:.1f} ms", f"{large * 1e3:.1f} ms", f"{large / small:.1f}"
        row(f"β = {beta}", *times, 30, verdict(large <= 30 * small))
    goals, betas = [0, 27, 60] * 40, np.logspace(-2, 2, 40).repeat(3).tolist()
    curve = best_time(lambda: solve_many(OPEN, goals, betas))
    row("Three goals at 40 values of β", f"{curve * 1e3:.0f} ms", "", "", "", "")


def walled_grid(side: int, states: int) -> GridWorld:
    """A connected Moore grid with this many states, and walls at random."""
    orders = (np.random.default_rng(seed).permutation(side * side) for seed in range(100))
    grids = (GridWorld(side, side, walls=order[states:].tolist()) for order in orders)
    return next(grid for grid in grids if not grid.components.max())


def other_worlds() -> None:
    heading("Time over a walled grid's, with as many states", *(f"β = {beta}" for beta in BETAS))
    name = next(each for each in gymnasium.registry if each.startswith("Taxi"))
    taxi = World.from_gymnasium(gymnasium.make(name))
    cases: list[tuple[str, World, World, Callable[[World, float], float]]] = [
        (
            "Taxi, one goal",
            taxi,
            walled_grid(24, 500),
            lambda w, b: one_goal_time(w, w.states[85], b),
        ),
        ("Hanoi with 5 discs, all goals", presets.hanoi(5), walled_grid(17, 243), all_goals_time),
    ]
    for title, world, grid, timed in cases:
        row(title, *(f"{timed(world, beta) / timed(grid, beta):.2f}" for beta in BETAS))

    heading("Large worlds", "β = 30", "β = 0.3")
    maze = presets.preset("maze", 31, 31)
    for title, work in (
        ("All goals of 31×31 with six walls", partial(all_goals_time, six_walls(31))),
        ("All goals of a 31×31 maze", partial(all_goals_time, maze)),
        (
            "All goals of 21×21 hexagons with six walls",
            partial(all_goals_time, six_walls(21, neighbourhood="hex")),
        ),
        ("One goal of 128×128", partial(one_goal_time, GridWorld(128, 128), 5000)),
        ("The maze's embedding", lambda beta: best_time(partial(embed, solve_all(maze, beta)))),
    ):
        row(title, *(f"{work(beta):.2f} s" for beta in (30, 0.3)))

    heading("One goal of a random graph, β = 1", "Actions", "Outcomes", "Time")
    for shape in (2000, 4, 1), (2000, 8, 3), (20_000, 4, 1):
        rng = np.random.default_rng(0)
        world = World(rng.integers(shape[0], size=shape), 1 / shape[2], rng.uniform(0.5, 2, shape))
        seconds = one_goal_time(world, world.successors[0, 0, 0], 1)
        row(f"{shape[0]:,} states", *shape[1:], f"{seconds:.1f} s")


def footprint(side: int, every_goal: bool) -> tuple[float, float]:
    """Seconds, and this process's peak memory in MB."""
    import resource

    world, start = GridWorld(side, side), time.perf_counter()
    _ = solve_all(world, 1) if every_goal else solve(world, 5000, 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - start, peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def memory() -> None:
    heading("Moore, β = 1", "Time", "Peak memory", "Target", "")
    for side, every_goal, target in ((31, True, 500), (51, True, 1000), (256, False, 1000)):
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            seconds, peak = fresh.apply(footprint, (side, every_goal))
        name = f"{'All goals' if every_goal else 'One goal'} of {side}×{side}"
        row(name, f"{seconds:.1f} s", f"{peak:.0f} MB", f"{target} MB", verdict(peak <= target))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time the solver.")
    parser.add_argument("--sample", type=int, default=16, help="goals for the baseline; 0 for all")
    races(parser.parse_args().sample)
    fixed_prior()
    options()
    one_goal()
    other_worlds()
    if sys.platform != "win32":
        memory()
