"""The agent's options that the commands share. The core checks their ranges."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cogeo_core.solver import Agent

DEFAULT_BETA = 0.3


def numbers(text: str) -> list[float]:
    return [float(part) for part in text.split(",")]


def add_agent_options(parser: argparse.ArgumentParser, *, beta: bool = True) -> None:
    add = parser.add_argument_group("agent").add_argument
    if beta:
        add("--beta", type=float, default=DEFAULT_BETA, help="0.001 to 1000 (default: %(default)s)")
    measures = "decision (default), inforl, discounted, mir, to_go or relevant"
    add("--measure", type=str.lower, default="decision", help=measures)
    add("--weighting", type=str.lower, help="live, pooled or uniform (default: the measure's own)")
    add("--discount", type=float, help="for discounted and mir (default: 0.95)")
    pessimism = "below 0 the agent expects the worst of a slip, above 0 the best (default: 0)"
    add("--environment-beta", type=float, default=0.0, metavar="BETA", help=pessimism)
    add(
        "--prior",
        type=numbers,
        metavar="A,B,...",
        help="hold it fixed; in the actions' order, for a grid clockwise from north",
    )


def agent_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords of `solve`, without beta."""
    keys = ("weighting", "measure", "discount", "environment_beta", "prior")
    return {key: getattr(arguments, key) for key in keys}


def read_agent(arguments: argparse.Namespace) -> Agent:
    from cogeo_core.solver import Agent

    return Agent(arguments.beta, **agent_settings(arguments))
