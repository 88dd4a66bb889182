"""Solve worlds x betas x goals into a folder; run it again to resume."""

from __future__ import annotations

import argparse
import logging
import signal
from contextlib import ExitStack
from typing import Any, NoReturn

from . import options, output, world_options

MAX_BETAS = 10_000


def betas(text: str) -> list[float]:
    """A list with commas, or LOW:HIGH:COUNT for equal ratios."""
    if ":" not in text:
        return options.numbers(text)
    first, last, steps = text.split(":")
    low, high, count = float(first), float(last), int(steps)
    if not (low > 0 and high > 0 and 2 <= count <= MAX_BETAS):
        raise argparse.ArgumentTypeError(
            f"LOW:HIGH:COUNT needs ends above 0 and a count from 2 to {MAX_BETAS:,}, not {text!r}"
        )
    # Rounded, so that file names are short and the same on every machine.
    between = (low * (high / low) ** (step / (count - 1)) for step in range(1, count - 1))
    return [low, *(float(f"{beta:.6g}") for beta in between), high]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="FOLDER", help="new, empty, or this sweep's own")
    many: dict[str, Any] = {"nargs": "+", "action": "extend"}
    spacing = "values, or LOW:HIGH:COUNT for even steps on a log scale"
    add("--betas", "--beta", type=betas, **many, required=True, metavar="BETA", help=spacing)
    choose = parser.add_mutually_exclusive_group().add_argument
    which = "state numbers or names, or all (default: each map's own goal)"
    choose("--goals", "--goal", **many, metavar="STATE", help=which)
    choose("--geometry", action="store_true", help="one file of all goals for each world and beta")
    choose = parser.add_mutually_exclusive_group().add_argument
    choose("--workers", type=int, metavar="N", help="processes to use (default: all cores)")
    choose("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    output.add_quiet_option(parser)
    world_options.add_world_options(parser, several=True)
    options.add_agent_options(parser, beta=False)


def _terminate(number: int, frame: object) -> NoReturn:
    output.say("terminated; run the same command again to resume")
    raise SystemExit(128 + number)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from cogeo_core.sweeps import plan_sweep, run_sweep

    from .worlds import read_worlds

    worlds, settings = read_worlds(arguments), options.agent_settings(arguments)
    names = {name for each in worlds for name in each.world.names or ()}
    targets: list[int | str] | str | None = "geometry" if arguments.geometry else None
    if goals := arguments.goals:
        given = [int(goal) if goal.isdecimal() and goal not in names else goal for goal in goals]
        targets = "all" if "all" in map(str.lower, goals) else given
    rates = [beta for each in arguments.betas for beta in each]
    plan = plan_sweep(worlds, rates, targets, **settings)
    with ExitStack() as stack:
        # Batch systems and `kill` send SIGTERM, which by default would skip the summary.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, _terminate))
        # Dask logs tracebacks when a cluster closes; the error that follows says it in a line.
        logging.disable(logging.ERROR)
        stack.callback(logging.disable, logging.NOTSET)
        bar = None

        def progress(finished: int, total: int) -> None:
            nonlocal bar
            if bar is None:  # Made here, so that earlier work does not count towards the rate.
                bar = tqdm(total=total, initial=finished, unit="task", disable=arguments.quiet)
                stack.enter_context(bar)
            bar.update(finished - bar.n)

        where = {"workers": arguments.workers, "scheduler": arguments.scheduler}
        report = run_sweep(plan, arguments.output, progress=progress, **where)
    failed = len(report.failures)
    counts = f"{report.solved:,} solved, {report.kept:,} done before, {failed:,} failed"
    print(f"{counts}: {report.summary}")
    for task in [task for task in plan.tasks if task in report.failures][:1]:
        output.say(f"error: {failed:,} failed; the first, {task.file}: {report.failures[task]}")
    return 1 if failed else 0
